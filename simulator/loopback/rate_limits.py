"""Discord's rate limits, as far as they are known.

Only the global limit is documented. The others are figures that bot authors report from the response headers.
"""

import time
from collections import Counter
from typing import NamedTuple


class Limit(NamedTuple):
    count: int
    seconds: float


GLOBAL = Limit(50, 1)  # answers to interactions do not count
THREADS = Limit(50, 300)  # for each server
MESSAGES = Limit(5, 5)  # for each channel; new messages and edits count apart


class RateLimits:
    """Counts requests in fixed windows. `exceeded` counts, by route, those that were refused with a 429."""

    def __init__(self, discord, threads=THREADS):
        self._discord = discord
        self._routes = {
            "POST /channels/*/threads": threads,
            "POST /channels/*/messages": MESSAGES,
            "PATCH /channels/*/messages/*": MESSAGES,
        }
        self._windows = {}
        self.exceeded = Counter()

    def spend(self, route, arguments):
        """Returns the response's headers, and the body of a 429 or None."""
        left, wait = self._spend("global", GLOBAL)
        if left < 0:
            return {}, self._refuse(route, wait, everywhere=True)
        if not (limit := self._routes.get(route)):
            return {}, None
        place = arguments[0]
        if route.endswith("/threads"):
            place = self._discord.channels.get(int(place), {}).get("guild_id")
        left, wait = self._spend((route, place), limit)
        headers = {"Bucket": route, "Limit": limit.count, "Remaining": max(left, 0), "Reset-After": f"{wait:.3f}"}
        headers = {f"X-RateLimit-{name}": str(value) for name, value in headers.items()}
        return headers, self._refuse(route, wait, everywhere=False) if left < 0 else None

    def _spend(self, key, limit):
        now = time.monotonic()
        ends, used = self._windows.get(key, (0, 0))
        if now >= ends:
            ends, used = now + limit.seconds, 0
        self._windows[key] = ends, used + 1
        return limit.count - used - 1, ends - now

    def _refuse(self, route, wait, *, everywhere):
        self.exceeded[route] += 1
        return {"message": "You are being rate limited.", "retry_after": wait, "global": everywhere}
