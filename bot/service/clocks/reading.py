"""A clock as it stands at one moment."""

from typing import NamedTuple

from bot.engine import OTHER, Seat
from bot.service.clocks.limits import Limit
from bot.store.clocks import Clock


class ClockReading(NamedTuple):
    clock: Clock
    limit: Limit | None
    waited: float  # on this move, so far

    @property
    def allowed(self) -> float:
        """How long this move may take. One player's unanswered questions share the time for one answer."""
        clock, has = self.clock, self.clock.has(self.clock.seat)
        if clock.answering and self.limit:
            return max(0, self.limit.to_answer(has) - clock.asked(OTHER[clock.seat]))
        return has

    @property
    def remaining(self) -> float:
        return max(0, self.allowed - self.waited)

    def left(self, seat: Seat) -> float:
        """The seat's own time. A question uses nobody's, or the asker's if they have no time left for questions."""
        clock = self.clock
        running = (OTHER[clock.seat] if not self.allowed else None) if clock.answering else clock.seat
        return max(0, clock.has(seat) - (self.waited if seat == running else 0))

    @property
    def out_of_time(self) -> bool:
        return self.limit is not None and not self.remaining
