"""The result of a deck check."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.catalog.cards import CardRecord, DeckFact

_MAX_LISTED = 15


class Fault(NamedTuple):
    rule: str  # The id of a rule entry.
    message: str  # What is wrong, then the smallest fix.
    certain: bool = True  # False where something that we don't know leaves it open.
    unless: str = ""  # The card whose text may allow it.


class Points(NamedTuple):
    spent: int
    budget: int


class Report(NamedTuple):
    format: str
    persona: str
    cards: int
    faults: tuple[Fault, ...]  # The certain ones first.
    points: dict[str, Points]  # Empty outside the Master Format.
    notes: tuple[str, ...]  # Worth knowing, but no fault.
    unsettled: tuple[str, ...] = ()  # What a duel needs an answer to, even if every answer is legal.

    @property
    def obstacles(self) -> list[str]:
        """The reasons why the deck cannot be played."""
        return [*(fault.message for fault in self.faults if fault.certain), *self.unsettled]

    @property
    def legal(self) -> bool | None:
        if any(fault.certain for fault in self.faults):
            return False
        return None if self.faults else True

    def as_json(self) -> dict[str, Any]:
        return {
            "legal": self.legal,
            "cards": self.cards,
            "faults": [{"rule": fault.rule, "message": fault.message} for fault in self.faults],
            "points": {attribute: points._asdict() for attribute, points in self.points.items()},
        }


def unless_changed(rule: str, message: str, card: str) -> Fault:
    """A fault. It is uncertain if `card` names a card whose text may allow what the rule forbids."""
    if card:
        return Fault(rule, f"{message} The text of {card} may allow it: read that card.", certain=False, unless=card)
    return Fault(rule, message)


def erratum_note(card: CardRecord, fact: DeckFact) -> str:
    """What to add to a fault that rests on this fact, if an erratum changed it. The printed card will not show it."""
    return f" An erratum changed {card.title}: {card.erratum}" if fact in card.erratum_changes else ""


def listed(names: Sequence[str], word: str = "and") -> str:
    if len(names) > _MAX_LISTED:
        names = [*names[: _MAX_LISTED - 1], f"{len(names) - _MAX_LISTED + 1} more"]
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)
