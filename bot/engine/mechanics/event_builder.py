"""Gathers the events of one accepted action, and the state that they lead to."""

from typing import Any, Literal

from msgspec.structs import replace

from bot.engine.model import chance
from bot.engine.model.events import Asked, Ended, Event, LastingChanged, Rolled, Said, StatusChanged, TurnChanged
from bot.engine.model.state import Choice, Clause, Outcome, Ref, Seat, State


class EventBuilder:
    __slots__ = ("agenda", "must_do", "recorded", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.recorded: list[Event] = []
        self.agenda = list(state.agenda)
        self.must_do = list(state.must_do)

    def emit(self, event: Event) -> None:
        self.state = event.after(self.state)
        self.recorded.append(event)

    def say(
        self,
        text: str,
        rule: str = "",
        *,
        to: Literal["all", "A", "B"] = "all",
        shows: bool = False,
        routine: bool = False,
    ) -> None:
        self.recorded.append(Said(text, rule, to, shows, (), routine))

    def show(self, text: str, cards: tuple[Ref, ...], to: Seat, *, shows: bool = False) -> None:
        """Tells one player what some hidden cards are, which lets that player read them."""
        self.recorded.append(Said(text, "", to, shows, cards))

    def turn(self, **changes: Any) -> None:
        self.emit(TurnChanged(replace(self.state.turn, **changes)))

    def tally(self, *done: str) -> None:
        self.turn(done=(*self.state.turn.done, *done))

    def status(self, seat: Seat, **changes: Any) -> None:
        self.emit(StatusChanged(seat, replace(self.state.player(seat).status, **changes)))

    def lasting(self, clauses: list[Clause]) -> None:
        if (lasting := tuple(clauses)) != self.state.lasting:
            self.emit(LastingChanged(lasting))

    def ask(self, choice: Choice | None) -> None:
        self.emit(Asked(choice))

    def at_once(self, clauses: list[Clause]) -> None:
        """Carry these out next, before anything that was already waiting."""
        self.agenda[:0] = clauses

    def roll(self, sides: int = 6) -> int:
        result = chance.roll(self.state.seed, self.state.chances, sides)
        self.emit(Rolled(sides, result))
        return result

    def end(self, winner: Seat | None, how: str, text: str, rule: str = "winning") -> None:
        self.say(text, rule)
        self.emit(Ended(Outcome(winner, how)))
