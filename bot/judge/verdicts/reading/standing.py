"""What holds all through a question: the format, a player's state, unnamed card text, and what is said not to be."""

from itertools import pairwise

from bot.catalog.cards import CardRecord
from bot.judge.verdicts.facts import Facts, NoVerdict
from bot.judge.verdicts.reading.patterns import BREAKS, clauses, drop, has, seat_of, swap, tagged, take
from bot.judge.verdicts.reading.tokens import Token
from bot.vocabulary import SQUARES

_OPTIONS = ("martial", "primal", "urgent")
_ABSENT = "kind|card|effect|crystal|named|power-blow|power-block|guard|pre-game|power"
_NOTHING_HAPPENS = (
    "not from hand", "who not want draw", "not defense play if", "not play? attribute? test", "in the num:5 card",
    "who can play but not want", "not extra exert", "who not want play $", "not want play a? card", "not card effect",
    "not plain? attack:MC $", "take? not damage take? $", "not card|effect say", "card not say",
    "nothing damage|cost attribute?",
)  # fmt: skip
_NOTHING_IS_PLAYED = (
    "not|nothing want? play from? whose? hand", "play nothing from? whose? hand?", "nothing who? want play",
    "not kind|card|effect or power effect?", "not power effect", "not play left", "not who play left? $",
)  # fmt: skip
_SOURCES = "source=hand|exert?"


def read_format(tokens: list[Token], facts: Facts) -> None:
    if outside := tagged(tokens, "outside"):
        raise NoVerdict(f"I work out only two-player duels and decks, and “{outside[0].text}” may change the answer.")
    formats = [found.value("n") for found in take(tokens, "n=format")]
    facts.options = tuple(option for option in _OPTIONS if tagged(tokens, option))
    if facts.options or tagged(tokens, "test", "attribute", "generic"):
        formats.append("master")
    if has(tokens, "test") and not facts.options:
        facts.options = ("primal",)
    facts.format = "master" if "master" in formats else formats[0] if formats else ""


def read_titles(tokens: list[Token]) -> None:
    """A title with its kind after it, or with one of its parts, is one card."""
    for named, following in zip(list(tokens), tokens[1:], strict=False):
        if named.title and following.tag == "kind" and any(_is_of(card, following.value) for card in named.title.cards):
            tokens.remove(following)
    titles = [(token, token.title) for token in tokens if token.title]
    for (first, whole), (second, part) in pairwise(titles):
        between = tokens[tokens.index(first) + 1 : tokens.index(second)] if first in tokens else [first]
        if all(token.tag in ("with", "the", ",", "from", "play") for token in between) and part.cards != whole.cards:
            if set(part.cards) < set(whole.cards):
                tokens.remove(first)
            elif set(whole.cards) < set(part.cards):
                tokens.remove(second)


def _is_of(card: CardRecord, kind: str) -> bool:
    return kind in (card.kind, "special", *card.traits) or (kind == "plot" and card.plot)


def read_grids(tokens: list[Token]) -> None:
    """An attack on several squares, as in "the whole right column" or "covers UL and UC"."""
    for found in take(tokens, "num:1 of n=line"):
        tokens.insert(found.place, Token("area", value=found.value("n")))
    if has(tokens, "lit who|whose block|stop"):
        raise NoVerdict("I cannot tell which squares those are.")
    drop(tokens, "num num lit", "num lit")
    for place, token in enumerate(tokens):
        run = _run_of_squares(tokens, place)
        before = tokens[max(0, place - 3) : place]
        several = len(tagged(run, "square")) > 1
        spans = (
            has(before, "attack stop|lit", "lit")
            or has(
                before,
                "attack hit both",
                "it hit",
                "attack on both",
                "attack hit" if has(tokens, "stop|work") and _one_attack(tokens) else "it hit",
            )
            or (has(before, "attack hit") and has(tokens[place + len(run) :][:1], "now"))
        )
        if token.tag == "line" or (several and (spans or tokens[place + len(run)].tag == "lit")):
            squares = {square for one in tagged(run, "square", "line") for square in one.value.split()}
            tokens[place : place + len(run)] = [Token("grid", value=" ".join(s for s in SQUARES if s in squares))]
    drop(tokens, *(["lit"] if has(tokens, "square|grid|area") else []), ">block|named what|it stop the? square|area")
    drop(tokens, "both >grid", ">attack stop|hit >grid", ">grid ,? grid")


def _one_attack(tokens: list[Token]) -> bool:
    return [token.text.lower() for token in tagged(tokens, "attack")] == ["attack"]


def _run_of_squares(tokens: list[Token], start: int) -> list[Token]:
    end = start + 1
    for place in range(start + 1, len(tokens)):
        if tokens[place].tag == "square":
            end = place + 1
        elif tokens[place].tag not in (",", "and", "lit", "the"):
            break
    return tokens[start:end] if tokens[start].tag in ("square", "line") else []


def read_states(tokens: list[Token], facts: Facts) -> None:
    drop(tokens, "not state", "not again? weapon", "state:disarmed >state:broken")
    for found in take(tokens, "weapon? n=state weapon?"):
        victim = tokens[found.place] if tokens[found.place].tag == "who" and found.seat else None
        seat = "A" if found.token("n").text.lower().endswith(" me") else seat_of(victim) if victim else found.seat
        side = facts.sides[seat or "A"]
        side.states = (*side.states, found.value("n"))
    if any("disarmed" in side.states for side in facts.sides.values()):
        tokens[:] = [token for token in tokens if token.text.lower() != "disarm"]


def read_card_text(tokens: list[Token], facts: Facts) -> None:
    """Text that the question quotes, of a card that it does not name."""
    for found in take(tokens, "card|effect >as-if"):
        tokens.insert(found.place, Token("attack", "attacks"))  # The rule is the same for a defense.
        if tokens[found.place - 1].tag == "num":
            facts.sides["A"].attacks = tokens[found.place - 1].number
    for kind, mark in (("block", "unblockable"), ("dodge", "undodgeable")):
        swap(tokens, mark, f"cannot be {kind}")
    for found in take(tokens, ">unblockable or dodge"):
        tokens.insert(found.place, Token("undodgeable"))
    if tagged(tokens, "unblockable", "undodgeable"):
        drop(tokens, "card|effect say|play", "say")
    restrictions: tuple[str, ...] = (
        f"card|effect who? say|,? cannot play? n=block|dodge|defense|attack|kind {_SOURCES}",
    )
    restrictions += (f"card|effect? restricted play? n=block|dodge|defense|attack|kind {_SOURCES}",)
    for found in take(tokens, *restrictions):
        kind = found.value("n") or found.token("n").tag
        source = (
            {"hand": " from hand", "exert": " from exertion"}[found.token("source").tag] if "source" in found else ""
        )
        facts.sides["A"].effects += (f"while me restrict {kind}{source}",)


def read_denials(tokens: list[Token], facts: Facts) -> None:
    """Most of what is denied is absent anyway. The rest becomes a token for `story`."""
    swap(tokens, "keep", "not drop|discard guard|it?")
    if drop(tokens, "not card|effect say|it? hidden", "not power-blow >$"):
        facts.sides["A"].lacks += ("hidden",)
    drop(tokens, *_NOTHING_HAPPENS)
    for found in take(tokens, "not|num:0 again? attack|block|dodge|defense|card hand"):
        facts.sides[found.seat or "A"].no_spare = True
    drop(tokens, *_NOTHING_IS_PLAYED)
    swap(tokens, "undefended", "nothing defense|stop|block")
    swap(tokens, "unattacked", "not|nothing incoming? attack incoming? last-turn?")
    swap(tokens, "unexerted", "not want? play? exert power-blow|power-block?", "cannot exert")
    for found in take(tokens, f"not|nothing play? again? plain|extra? attribute? n={_ABSENT} play|in-play?"):
        side, denied = facts.sides[found.seat or "A"], found.token("n")
        side.lacks += tuple(card.name for card in denied.title.cards) if denied.title else (denied.tag,)
    for clause in clauses(tokens):
        if tagged(clause, "block", "guard", "dodge", "defense", "named") and has(clause, "not stop|work"):
            swap(tokens, "miss", "not stop|work")
    defend = "block|dodge|defense|stop"
    swap(tokens, "undefended", f"not|cannot want? play? {defend} or {defend}", f"not|cannot want? play? {defend} vs?")
    for place, token in enumerate(tokens[:-1]):
        if token.tag == "or" and tokens[place + 1].tag in BREAKS:
            tokens.remove(token)
