"""Handing what one effect came to, such as the cards picked or the gems found, to the rest of its card's text."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.mechanics.card_text import multiplied
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.effect import Effect
from bot.engine.model.state import OTHER, Clause, Seat

_COUNTS = ("card-picked", "gem", "rival-gem")
_CONDITIONS = ("picked", "gems", "won", "lost")


def awaits_result(effect: Effect) -> bool:
    return effect.per in _COUNTS or (effect.condition is not None and effect.condition.test in _CONDITIONS)


def same_card(clause: Clause, other: Clause) -> bool:
    return (clause.by, clause.source, clause.name) == (other.by, other.source, other.name)


def give_picks(events: EventBuilder, cause: Clause, count: int, name: str = "") -> None:
    """`name` is that of the first card picked, where both players know it."""

    def settled(clause: Clause) -> Clause | None:
        if clause.effect.what == "picked":
            if not name:
                return None
            clause = replace(clause, effect=replace(clause.effect, what=f'"{name}"'))
        return _settled(clause, {"card-picked": count}, {"picked": count > 0})

    found = (settled(clause) if same_card(clause, cause) else clause for clause in events.agenda)
    events.agenda = [clause for clause in found if clause]


def give_gems(events: EventBuilder, cause: Clause, gems: Mapping[Seat, int]) -> None:
    """One player's gems are a Check, and both players' are a Challenge, which nobody wins on a tie."""

    def settled(clause: Clause) -> Clause | None:
        own, rival = gems.get(clause.seat, 0), gems.get(OTHER[clause.seat], 0)
        condition = clause.effect.condition
        first, second = (rival, own) if condition and condition.about == "opponent" else (own, rival)
        facts = {"gems": first >= (condition.amount if condition else 0), "won": first > second, "lost": first < second}
        return _settled(clause, {"gem": own, "rival-gem": rival}, facts)

    found = (settled(clause) if same_card(clause, cause) else clause for clause in events.agenda)
    events.agenda = [clause for clause in found if clause]


def _settled(clause: Clause, counts: Mapping[str, int], facts: Mapping[str, bool]) -> Clause | None:
    """None where it comes to nothing."""
    if (condition := clause.effect.condition) and condition.test in facts:
        if facts[condition.test] == condition.negated:
            return None
        clause = replace(clause, effect=replace(clause.effect, condition=None))
    if (per := clause.effect.per) in counts:
        return multiplied(clause, counts[per]) if counts[per] else None
    return clause
