"""Reading a length of time as an organiser types it."""

import re

from bot.errors import UserError
from bot.service.clocks.limits import DAY, HOUR
from bot.text import clip, one_line

_UNITS = {"minutes": 60, "mins": 60, "hours": HOUR, "hrs": HOUR, "days": DAY, "weeks": 7 * DAY}
_PART = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?) ?([a-z]+)(?:,? (?:and )?)?")


def seconds_in(typed: str) -> int:
    """Reads “30m”, “2 days” or “1 hour 30 minutes”. A bare number is refused, as its unit would be a guess."""
    text = one_line(typed).lower()
    parts = [
        (float(count), next((seconds for unit, seconds in _UNITS.items() if unit.startswith(word)), 0))
        for count, word in _PART.findall(text)
    ]
    if not parts or _PART.sub("", text) or not all(seconds for _, seconds in parts):
        raise UserError(
            f"I cannot read “{clip(one_line(typed), 40)}” as a length of time."
            " Give minutes, hours, days or weeks, as in “30 minutes” or “3 days”."
        )
    return round(sum(count * seconds for count, seconds in parts))
