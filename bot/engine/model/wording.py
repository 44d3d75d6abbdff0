"""Words that the log's sentences share. `{A}` and `{B}` stand for the players."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.engine.model.state import Clause, Seat

NAME: dict[Seat, str] = {"A": "{A}", "B": "{B}"}


def listed(names: Iterable[str]) -> str:
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items()) or "nothing"


def because(clause: Clause) -> str:
    """The card that an effect is from, in brackets."""
    return f" ({clause.name})" if clause.name else ""


def chosen(options: Mapping[str, object]) -> list[str]:
    """The words whose value is true."""
    return [word for word, holds in options.items() if holds]
