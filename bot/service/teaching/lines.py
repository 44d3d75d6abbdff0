"""A card's text as the bot applies it: one line for each effect, need and trait."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.service.teaching.kinds import KIND_TRAITS

ALL_BY_HAND = "Apply its text with /effect."
REST_BY_HAND = "Apply the rest of its text with /effect."


class Line(NamedTuple):
    part: Literal["effect", "need", "trait", "lasts"]
    phrase: str  # in the notation


def lines_of(card: CardRecord) -> list[Line]:
    return [
        *(Line("need", phrase) for phrase in card.needs),
        *(Line("trait", trait) for trait in card.traits if trait not in KIND_TRAITS),
        *(Line("effect", phrase) for phrase in card.effects),
        *(Line("lasts", lasts) for lasts in [card.lasts] if lasts),
    ]


def with_lines(card: CardRecord, lines: Iterable[Line]) -> CardRecord:
    return _rewritten(card, [*lines_of(card), *lines])


def with_line_changed(card: CardRecord, old: Line, new: Line | None) -> CardRecord:
    lines = (new if line == old else line for line in lines_of(card))
    return _rewritten(card, [line for line in lines if line])


def finished(card: CardRecord, *, whole: bool) -> CardRecord:
    """The card with its author's word on whether its lines are the whole of its text."""
    if whole:
        return replace(card, label="automatic", by_hand="")
    some = bool(lines_of(card))
    return replace(card, label="partial" if some else "manual", by_hand=REST_BY_HAND if some else ALL_BY_HAND)


def unfinished(card: CardRecord) -> CardRecord:
    """The card without its author's word, which does not hold for text that has changed since."""
    return replace(card, label="partial" if lines_of(card) else "manual", by_hand="")


def is_finished(card: CardRecord) -> bool:
    return card.label == "automatic" or bool(card.by_hand)


def _rewritten(card: CardRecord, lines: list[Line]) -> CardRecord:
    def phrases(part: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.phrase for line in lines if line.part == part))

    traits = (*(trait for trait in card.traits if trait in KIND_TRAITS), *phrases("trait"))
    lasts = ("", *phrases("lasts"))[-1]
    changed = replace(card, effects=phrases("effect"), needs=phrases("need"), traits=traits, lasts=lasts)
    return card if lines_of(changed) == lines_of(card) else unfinished(changed)
