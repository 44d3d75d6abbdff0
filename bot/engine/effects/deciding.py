"""Picking one of a few public options that an effect leaves open, such as which weapon is lost."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.state import Choice, Clause, State

AGREE = "agree"


@dataclass(frozen=True)
class Deciding:
    """The player whom the effect lands on decides."""

    question: str  # with the effect's {word}
    options: Callable[[State, Clause], dict[str, int]]  # each label with a piece, or 0
    does: Callable[[EventBuilder, Clause, int], object]
    optional: bool = False

    def begin(self, events: EventBuilder, clause: Clause) -> None:
        options = self.options(events.state, clause)
        if len(options) > 1 or (options and self.optional):
            events.ask(Choice("option", clause.seat, clause))
        elif options:
            self.does(events, clause, *options.values())

    def pick(self, events: EventBuilder, choice: Choice, option: str) -> None:
        picked = self.options(events.state, choice.cause)[option]
        events.ask(None)
        self.does(events, choice.cause, picked)
