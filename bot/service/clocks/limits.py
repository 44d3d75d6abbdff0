"""Time limits and their arithmetic. Every duration is in seconds."""

import re
from typing import NamedTuple

from bot.text import counted

HOUR = 3600
DAY = 24 * HOUR

_KEY = re.compile(r"([0-9]+[dh])(?:\+([0-9]+[dh]))?")


class Limit(NamedTuple):
    start: float
    increment: float | None  # None where each move has the whole of `start`

    def topped_up(self, left: float) -> float:
        """What a player has once the move is handed to them."""
        if self.increment is None:
            return self.start
        # Quick play must not build a bank so large that a player who then leaves can never lose on time.
        return min(left + self.increment, 2 * self.start)

    def to_answer(self, left: float) -> float:
        """What a player has to answer an effect by hand: at least one move's time, and none to bank."""
        return max(left, self.start if self.increment is None else self.increment)


def limit_of(key: str) -> Limit | None:
    """`3d` is three days a move, and `3d+12h` a bank and an increment. Anything else is no limit."""
    found = _KEY.fullmatch(key)
    return Limit(_seconds(found[1]), _seconds(found[2]) if found[2] else None) if found else None


def duration_text(seconds: float) -> str:
    """Returns a duration to the nearest minute, in its two largest units."""
    hours, minutes = divmod(round(seconds / 60), 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "day"), (hours, "hour"), (0 if days else minutes, "minute"))
    return " ".join(counted(count, unit) for count, unit in parts if count) or "under a minute"


def _seconds(part: str) -> int:
    return int(part[:-1]) * (DAY if part[-1] == "d" else HOUR)
