"""Numeric modifiers: summed, each within its own limit."""

from collections.abc import Iterable

from bot.engine.model.effect import Effect
from bot.engine.model.state import Clause


def share(base: int, modifier: Effect) -> int:
    """What one modifier adds. Its limit is judged against the base value alone."""
    if modifier.amount < 0 and modifier.low is not None:
        return max(modifier.amount, min(0, modifier.low - base))
    if modifier.amount > 0 and modifier.high is not None:
        return min(modifier.amount, max(0, modifier.high - base))
    return modifier.amount


def modified(base: int, modifiers: Iterable[Clause]) -> int:
    return max(0, base + sum([share(base, clause.effect) for clause in modifiers]))


def shown(base: int, label: str, modifiers: Iterable[Clause]) -> str:
    """The sum written out, as in `4 (Power Blow) -1 (Amanda)`."""
    terms = [f"{share(base, clause.effect):+} ({clause.name or 'card text'})" for clause in modifiers]
    return " ".join([f"{base} ({label})", *terms])


def term_count(working: str) -> int:
    """How many terms a sum from `shown` has. A card's name holds no round bracket."""
    return working.count("(")
