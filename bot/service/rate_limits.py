"""How often one user may act."""

import math
from dataclasses import dataclass

from bot.errors import UserError


@dataclass(frozen=True)
class Rate:
    """A burst of `count`, which is earned back evenly over `seconds`."""

    name: str
    count: int
    seconds: float


ACTIONS = Rate("actions", 30, 15)
KEYSTROKES = Rate("keystrokes", 60, 10)


class RateLimits:
    def __init__(self) -> None:
        self._refilled_at: dict[tuple[Rate, int], float] = {}

    def spend(self, rate: Rate, user_id: int, now: float) -> None:
        """Raises UserError when the user has none left."""
        refilled_at = max(self._refilled_at.get((rate, user_id), now), now) + rate.seconds / rate.count
        wait = round(refilled_at - now - rate.seconds, 3)
        if wait > 0:
            raise UserError(f"That is too fast, so nothing was done. Try again in {math.ceil(wait)} s.")
        self._refilled_at[rate, user_id] = refilled_at

    def forget_idle(self, now: float) -> None:
        self._refilled_at = {key: moment for key, moment in self._refilled_at.items() if moment > now}
