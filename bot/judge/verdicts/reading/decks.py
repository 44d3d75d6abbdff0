"""A question about a deck, or about a Persona's Master Format attributes."""

from itertools import pairwise

from bot.catalog.catalog import Catalog
from bot.judge.verdicts.facts import Ask, Facts, NoVerdict, Versions
from bot.judge.verdicts.gridded import basic
from bot.judge.verdicts.reading.names import Title
from bot.judge.verdicts.reading.patterns import BREAKS, SMALL, drop, has, tagged, take
from bot.judge.verdicts.reading.tokens import Token
from bot.vocabulary import ATTRIBUTES

_LEAST_SIZE = 20  # A smaller figure counts copies, not the Endurance.
_OF_A_DECK = ("run", "deck", "copies", "points", "master-cards", "pre-game", "generic", "restriction-number", "afford")
_OF_A_DUEL = {"exert", "exhaust", "hit", "damage", "hand", "burn", "turn", "last-turn", "martial", "primal", "urgent"}
_OF_A_DUEL |= {
    "test",
    "icon",
    "ability",
    "in-play",
    "draw",
    "discard",
    "power-blow",
    "hidden",
    "phase",
    "flip",
    "state",
}
_HARMLESS = {*_OF_A_DECK, *SMALL, *BREAKS, "can", "legal", "illegal", "how-many", "what", "max", "min", "total", "card"}
_HARMLESS |= {"play", "want", "cost", "left", "power", "plain", "give", "same", "work", "start", "size", "both", "stop"}
_HARMLESS |= {"who", "whose", "say", "each", "hold", "take", "end", "agree", "attribute", "get", "extra", "again"}


def is_about_a_deck(tokens: list[Token]) -> bool:
    tags = {token.tag for token in tokens}
    if has(
        tokens,
        "can persona play|take|have a|num? copies? of? persona named",
        "num named card in|for persona",
        "persona with num persona named",
    ):
        return tags.isdisjoint(_OF_A_DUEL)
    if (has(tokens, "undefended|incoming|vs|take") and not has(tokens, "copies|deck|run")) or (
        has(tokens, "num points attack") and "cost" not in tags
    ):
        return False
    counted = any(one.tag == "num" and one.number > 1 and card.title for one, card in pairwise(tokens))
    if counted and tags.isdisjoint({*_OF_A_DUEL, "play", "vs", "stop", "incoming", "block", "then", "both", "take"}):
        return True
    basics = has(tokens, "have num square? attack|block", "num square? attack|block illegal") and has(
        tokens, "can|illegal"
    )
    if (
        basics
        and has(tokens, "attack:MC|square")
        and tags <= {*SMALL, *BREAKS, "i", "can", "num", "square", "attack", "block", "illegal"} - {"turn"}
    ):
        return True
    marked = not tags.isdisjoint((*_OF_A_DECK, "attribute", "cut")) or has(
        tokens,
        "max named",
        "named max",
        "how-many named can persona have",
        "num named card legal",
        "num:5|num:6|num:7|num:8 square? attack|block|named legal",
    )
    return marked and tags.isdisjoint(_OF_A_DUEL)


def read_deck_question(tokens: list[Token], facts: Facts, catalog: Catalog) -> None:
    sides, deck = facts.sides, facts.deck
    if sides["B"].persona and not sides["A"].persona:
        sides["A"].persona, sides["B"].persona = sides["B"].persona, None
    _read_attributes(tokens, facts)
    _name_basics(tokens, catalog)
    drop(tokens, "not|nothing|num:0 again? be? crystal", "not crystal", "not effect|kind|pre-game")
    drop(tokens, "not attribute effect", "not|num:0 points card", "not work power")
    drop(tokens, "nothing|not card? cost attribute?", "not attribute cost|card", "not again? card")
    for found in take(
        tokens, "not|num:0|cut want? run|play|have? n=named", "each plain card|attack|block? but|not n=named"
    ):
        deck.without += tuple(card for card in _cards(found.token("n")) if card.basic)
        if deck.without:
            drop(tokens, "not num:1", "cut", "not it", "place:0 deck")
    deck.spread = has(tokens, "total", "again|both named", "card copies named", "copies card named")
    _read_counts(tokens, facts)
    facts.ask = _ask(tokens, facts)
    if sides["B"].persona:
        raise NoVerdict("I cannot tell whose deck it is.")
    if unread := [token for token in tokens if token.tag not in _HARMLESS]:
        raise NoVerdict(f"I cannot tell what “{unread[0].text}” means here.")


def _cards(token: Token) -> Versions:
    assert token.title
    return token.title.cards


def _read_attributes(tokens: list[Token], facts: Facts) -> None:
    """A Generic Immortal's, as in "5/4/5/4/4", "str 9 tou 5 …" or "9 str 5 tou …"."""
    side = facts.sides["A"]
    for found in take(tokens, "n=figures", "a=num ,? b=num ,? c=num ,? d=num ,|and? e=num"):
        figures = found.value("n").split("/") if "n" in found else [found.value(name) for name in "abcde"]
        if len(figures) != len(ATTRIBUTES):
            raise NoVerdict("A Generic Immortal has five attributes.")
        side.attributes = dict(zip(ATTRIBUTES, map(int, figures), strict=True))
    first = next(
        (one for one, other in pairwise(tokens) if {one.tag, other.tag} == {"num", "attribute"}),
        None,
    )
    spending = has(tokens, "num attribute points|left", "cost num")
    if not spending:
        for found in take(tokens, "n=num a=attribute" if first and first.tag == "num" else "a=attribute n=num"):
            side.attributes[found.value("a")] = found.number()
    if side.attributes:
        for found in take(tokens, "n=num each num?"):
            side.attributes = dict.fromkeys(ATTRIBUTES, found.number()) | side.attributes
        facts.format = "master"
        if len(side.attributes) == len(ATTRIBUTES):
            drop(tokens, "total num", "num total")
        drop(tokens, "num:22")


def _name_basics(tokens: list[Token], catalog: Catalog) -> None:
    for found in take(tokens, "kind=attack|block >but|not >square >$"):  # "Every basic attack but middle left."
        tokens.insert(found.place + 2, found.token("kind"))
    for found in take(tokens, ">num n=dodge"):
        tokens.insert(found.place + 1, Token("named", "Dodge", title=Title("Dodge", catalog.named("Dodge"))))
    for found in take(tokens, "s=square plain? kind=attack|block", "kind=attack:MC"):
        card = basic(found.token("kind").tag, found.value("s") or "MC")
        if not card:
            raise NoVerdict("No basic card has that name.")
        tokens.insert(found.place, Token("named", card.title, title=Title(card.title, catalog.named(card.title))))


def _read_counts(tokens: list[Token], facts: Facts) -> None:
    deck = facts.deck
    extra = has(tokens, "extra|each|place|again copies? named") and has(tokens, "cost")
    with_persona = has(tokens, "power and|, num pre-game", "num pre-game and power")
    for found in take(tokens, "n=num pre-game"):
        deck.pre_game = found.number() + with_persona
    for found in take(tokens, "n=num master-cards"):
        deck.master_cards = found.number()
    for found in take(tokens, "cost n=num >attribute"):
        deck.spent = found.number()
    for found in take(
        tokens, "n=num card? copies? card=named", "card=named copies n=num", "n=place copies? card=named"
    ):
        deck.entries.append((found.number() + (found.token("n").tag == "place"), _cards(found.token("card"))))
    lone = [found.token("card") for found in take(tokens, "card=named")]
    for token in lone:
        if all(versions != _cards(token) for _, versions in deck.entries):
            deck.entries.append((1, _cards(token)))
    drop(tokens, "num:1 deck")
    for found in take(tokens, "n=num card", "deck n=num", "n=num deck"):
        if found.number() < _LEAST_SIZE:
            raise NoVerdict("I cannot tell which cards those are. Name them.")
        deck.size = found.number() if deck.size is None else deck.size
    if deck.size is not None:
        totals = [found.number() for found in take(tokens, "n=num total", "total n=num", "it n=num $", "play n=num $")]
        if any(total < deck.size for total in totals):
            raise NoVerdict("I cannot tell how many cards the Endurance has.")
    elif len(lone) == len(deck.entries) == 1:
        for found in take(tokens, "n=num"):
            deck.entries[0] = (found.number(), deck.entries[0][1])
    if extra and len(deck.entries) == 1 and deck.entries[0][1][0].basic:
        deck.entries[0] = (deck.entries[0][0] + 1, deck.entries[0][1])


def _ask(tokens: list[Token], facts: Facts) -> Ask:
    deck, side = facts.deck, facts.sides["A"]
    attributes = {token.value for token in tagged(tokens, "attribute")}
    what = next(iter(attributes)) if len(attributes) == 1 else ""
    terse = (
        tokens[-1].value == "?"
        and (deck.master_cards or deck.size or any(count > 1 for count, _ in deck.entries))
        and not has(tokens, "cost|points|attribute|do|be")
    )
    whether = (terse or has(tokens, "can|legal|illegal|afford|stop|work|end")) and not has(tokens, "how-many|what|max")
    if has(tokens, "what points of", "what the points"):
        raise NoVerdict("")
    if whether:
        if not (
            deck.entries or deck.without or side.attributes or {deck.size, deck.pre_game, deck.master_cards} != {None}
        ):
            raise NoVerdict("")
        only_cards = not (side.persona or deck.without) and all(count == 1 for count, _ in deck.entries)
        if deck.entries and (only_cards or has(tokens, "pre-game")):
            raise NoVerdict("")
        facts.format = "master" if has(tokens, "afford|points") else facts.format
        return Ask("deck", what=what, inverted=has(tokens, "illegal"))
    if (has(tokens, "do|be >who|it|pre-game") and not has(tokens, "how-many|what")) or len(attributes) > 1:
        raise NoVerdict("")
    if has(tokens, "be it attribute"):
        raise NoVerdict("")
    if has(tokens, "master-cards") and deck.master_cards is None and not deck.entries:
        return Ask("master cards")
    if has(tokens, "points|attribute|cost"):
        facts.format = "master"
        if deck.entries or deck.spent:
            if not has(tokens, "how-many|what") and not has(tokens[-3:], "cost|left|total|points"):
                raise NoVerdict("")
            return Ask("points left" if has(tokens, "left") else "cost", what=what)
        if not what or not (side.persona or side.attributes):
            raise NoVerdict("I need a Persona and an attribute for that." if what else "")
        return Ask("points" if has(tokens, "points|cost|run|total") else "attribute", what=what)
    if deck.size is not None and not deck.entries and drop(tokens, "more", "must"):
        drop(tokens, "must")
        return Ask("cards short")
    if len(deck.entries) == 1 and deck.entries[0][0] == 1 and has(tokens, "how-many|max|restriction-number"):
        return Ask("copies")
    if not deck.entries and deck.size is deck.pre_game is None:
        if has(tokens, "how-many|max pre-game", "pre-game max"):
            return Ask("pre-game cards")
        if has(tokens, "min") and not side.persona:
            deck.size = 0
            drop(tokens, "must")
            return Ask("cards short")
    raise NoVerdict("")
