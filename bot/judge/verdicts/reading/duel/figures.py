"""The figures that a question states: Ability, the hand, damage taken, attacks, icons and modifiers."""

from itertools import pairwise

from bot.judge.verdicts.facts import Facts, NoVerdict
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, Found, clauses, drop, has, seat_at, swap, tagged, take
from bot.judge.verdicts.reading.tokens import Token

_ABOUT_A_MODIFIER = (
    "kind",
    "place",
    "work",
    "card",
    "effect",
    "give",
    "say",
    "again",
    "each",
    "total",
    "play",
    "damage",
    "extra",
    "in-play",
)
_COUNTED = "card|attack|block|damage|dodge|copies|icon|named|kind|square|plain|power-blow|defense|turns|hit|points"


def read_figures(tokens: list[Token], facts: Facts) -> None:
    """A figure whose place in the story matters stays as one token, for `story` to read."""
    for token in tagged(tokens, "points"):
        token.tag = "damage"
    drop(tokens, "stop >phase")
    _per_attack(tokens, facts)
    _modifiers(tokens)
    drop(tokens, ">draw >num and stop", "format num:1")
    for found in take(tokens, "play|drop from num to n=num", "lose from num to n=num"):
        tokens.insert(found.place, Token("ability-figure", "now", found.value("n")))
    for place, token in enumerate(tokens[1:-1], 1):
        opens = all(one.tag in ("who", "be", "have", "to") for one in tokens[:place]) and tokens[place + 1].tag in (
            ",",
            ".",
            "with",
            "and",
        )
        if token.tag == "num" and opens:  # "Was 10, …"
            token.tag, token.text = "ability-figure", "before" if tokens[place - 1].tag != "to" else "now"
    drop(
        tokens,
        "max ability? plain? num:15",
        "plain|start num:15 >$",
        "if it be num:15 >$",
        "plain num:15",
        "num:15 what max",
    )
    drop(tokens, "after damage >$")
    swap(tokens, "icons", "flip|find|get|have? n=num >attribute? icon", "flip|find|get|have n=num >attribute")
    for found in take(tokens, "flip|find|get|have? not >attribute? icon"):
        tokens.insert(found.place, Token("icons", value="0"))
    drop(tokens, ">icons and stop")
    if any(token.tag == "primal" for token in tokens):
        swap(tokens, "icons", "get|have|find|flip n=num $", "have? n=num primal damage")
        for found in take(tokens, "miss >attribute? icon"):
            tokens.insert(found.place, Token("icons", value="0"))
    swap(tokens, "cards-played", "play n=num card")
    swap(tokens, "endurance-count", "n=num card? left? deck", "deck n=num card left?")
    drop(tokens, "num:5 card >exert")
    swap(tokens, "healed", "heal n=num ability?")
    _damage_taken(tokens)
    _hands(tokens)
    _abilities(tokens)
    _opportunities(tokens, facts)
    if has(tokens, "modifier"):
        swap(
            tokens,
            "dealing",
            "damage n=num $",
            ">attack damage|,? n=num damage? $",
            ">attack have n=num $",
            "n=num >attack",
            "n=num damage $",
            ", n=num $",
        )
    swap(tokens, "dealing", "n=num damage >attack|sort|power-blow|square|plain", "n=num damage >hit")
    for found in take(tokens, "n=dealing"):
        nouns = tagged(tokens, "attack", "sort", "power-blow", "square")
        later = [noun for noun in nouns if tokens.index(noun) >= found.place][:1]
        place = tokens.index((later or nouns[-1:])[0]) if nouns else found.place
        tokens[place:place] = [Token("amount", value=found.value("n")), *([] if nouns else [Token("attack")])]


def _per_attack(tokens: list[Token], facts: Facts) -> None:
    """As in "draw a card whenever you play an attack (max 3)"."""
    starts = "draw n=num? card?", "card|effect say|can? draw n=num? card?"
    for found in take(tokens, *(f"{start} each|if play? attack ,? play? ,? max most=num" for start in starts[::-1])):
        facts.sides["A"].effects += (f"on attack me draw {found.number()} max {found.number('most')}",)


def _modifiers(tokens: list[Token]) -> None:
    for tag, sign in (("more", "+"), ("less", "-")):
        patterns = (
            f"n=num damage|card? {tag}",
            f"{tag} >whose? >attack|square|exert|hand|hand-limit? damage|size? n=num",
            f"{tag} >square >attack n=num",
        )
        for found in take(tokens, *patterns):
            tokens.insert(found.place, Token("signed", value=sign + found.value("n")))
    for found in take(tokens, ">card|effect it? take n=num from"):
        tokens.insert(found.place + 1, Token("signed", value="-" + found.value("n")))
    drop(tokens, ">extra num:1 damage >attack")
    for found in take(tokens, "n=num extra damage", "extra n=num damage"):
        tokens.insert(found.place, Token("signed", value="+" + found.value("n")))
    for place, token in enumerate(tokens[:-1]):
        if token.tag == "play" and token.text.lower().startswith("add") and tokens[place + 1].tag == "num":
            tokens[place + 1] = Token("signed", value="+" + tokens[place + 1].value)
    if not tagged(tokens, "signed"):
        return
    drop(tokens, "not min|max")
    for found in take(tokens, ">s=signed damage? ,|but? limit=min|max n=num"):
        found.token("s").value += f" {found.token('limit').tag} {found.number()}"
    for found in take(
        tokens, "n=num again? card|effect in-play? it? >each", "n=num again? >signed >damage? >effect|card"
    ):
        if not (modifier := next((token for token in tokens[found.place :] if token.tag == "signed"), None)):
            raise NoVerdict("")
        tokens[tokens.index(modifier) : tokens.index(modifier)] = [
            Token("signed", value=modifier.value) for _ in range(found.number() - 1)
        ]
    for clause in clauses(tokens):
        if signed := tagged(clause, "signed"):
            if tagged(clause, "hand", "hand-limit") and len(signed) == 1:
                signed[0].tag, signed[0].value = "modifier", f"hand-size {signed[0].value}"
                tokens[:] = [
                    token
                    for token in tokens
                    if token not in tagged(clause, *_ABOUT_A_MODIFIER, "hand", "hand-limit", "max")
                ]
                continue
            if tagged(clause, "ability", "hand", "hand-limit"):
                raise NoVerdict("I cannot tell what that modifier applies to. Step through it with /whatif.")
            size = bool(tagged(clause, "size", "exert")) or (has(tokens, "exert") and not has(tokens, "attack|square"))
            spent = tagged(clause, *_ABOUT_A_MODIFIER, "size", "exert") + [
                t for t in tagged(clause, "num") if t.number == 1
            ]
            spent += [t for t in tagged(clause, "attack") if t.text.lower() in ("attacks", "atks")]
            spent += [t for t, after in pairwise(clause) if t.tag == "attack" and after.tag == "damage" and not t.value]
            asking = next((place for place, token in enumerate(clause) if token.tag == "how-many"), len(clause))
            tokens[:] = [token for token in tokens if token not in spent or token in clause[asking:]]
            for token in signed:
                token.tag, token.value = "modifier", f"{'exertion-size' if size else 'attack-damage'} {token.value}"


def _damage_taken(tokens: list[Token]) -> None:
    patterns = ("take n=num damage? $", "lose n=num ability? $", "hit n=num damage $", "hit for n=num $")
    for found in take(tokens, *patterns, "take n=num damage? >last-turn"):
        if has(tokens[max(0, found.place - 3) : found.place], "do|can who"):
            raise NoVerdict("")
        tokens.insert(found.place, Token("suffered", value=found.value("n")))


def _hands(tokens: list[Token]) -> None:
    drop(tokens, ">keep|hold >num >card left? hand", "num:1 from >hand")
    swap(tokens, "ability-figure", "ability n=num >hand|, >num")
    swap(tokens, "hand-count", "hold n=num card? left?", "n=num card? left? hand", "hand left? n=num card?")
    if has(tokens, "draw|discard|keep|hand-limit"):
        swap(
            tokens,
            "hand-count",
            "n=num card >,? >num >ability",
            "n=num card >ability|ability-figure",
            "have|with|, n=num card left? $",
            "keep n=num card",
            "n=num card left",
        )
        for found in take(tokens, ">ability|and|ability-figure n=num card $"):
            tokens.insert(found.place + 1, Token("hand-count", value=found.value("n")))


def _abilities(tokens: list[Token]) -> None:
    for found in take(tokens, "whose? damage play|left >who? n=num", "ability drop|left n=num", "drop n=num ability?"):
        _ability(tokens, found, "now")
    for found in take(tokens, "start ability? n=num ability?"):
        _ability(tokens, found, "before")
    for found in take(tokens, "n=num ability", "ability n=num", "lit n=num $"):
        _ability(tokens, found, "")
    for place, token in enumerate(tokens[1:-1], 1):
        if (
            token.tag == "num"
            and tokens[place - 1].tag == "on"
            and not has(tokens[place : place + 2], f"num {_COUNTED}")
        ):
            tense = "before" if any(one.text.lower() == "was" for one in tokens[max(0, place - 3) : place]) else ""
            token.tag, token.text = "ability-figure", tense


def _ability(tokens: list[Token], found: Found, tense: str) -> None:
    end = found.place
    while tokens[end].tag in SMALL - {"with"} and tokens[end].tag not in BREAKS and tense == "now":
        end += 1
    was = any(one.text.lower() in ("was", "had") for one in tokens[max(0, found.place - 3) : found.place + 2])
    tokens.insert(end, Token("ability-figure", tense or ("before" if was else ""), found.value("n")))


def _opportunities(tokens: list[Token], facts: Facts) -> None:
    def give(found: Found, attacks: int) -> None:
        facts.sides[found.seat or "A"].attacks = attacks

    for found in take(
        tokens,
        "lose whose? primary|attack turn? to card? effect|card",
        "lose whose? primary $",
        "lose attack $",
        "lose whose? attack $",
    ):
        give(found, 0)
    for found in take(tokens, "have primary", "only have num:1 attack", "have only num:1 attack", "not extra attack"):
        give(found, 1)
    for count, noun in pairwise(list(tokens)):
        if count.tag == "num" and "opp" in noun.text.lower() and noun.tag == "attack":
            facts.sides[seat_at(tokens, tokens.index(count)) or "A"].attacks = count.number
            tokens[:] = [token for token in tokens if token not in (count, noun)]
    asked = "can|do who? have|get"
    if not has(tokens, f"{asked} num|extra|place"):
        for found in take(tokens, "have|get n=num attack $", "have|get n=num attack >turn"):
            if has(tokens[found.place : found.place + 3], "on who", "incoming"):
                tokens[found.place : found.place] = [found.token("n"), Token("attack")]
            else:
                give(found, found.number())
        for found in take(tokens, "have|get|and|with n=num? extra|place:1|again attack effect|card? $"):
            give(found, 1 + found.number())
