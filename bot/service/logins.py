"""Keeps a crash loop under Discord's 1,000 logins a day, past which it resets the token."""

import asyncio
import logging
from collections.abc import Callable

from bot.store import logins
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.errors import StorageError

log = logging.getLogger(__name__)

# A burst of 300, then one every 3 minutes: at most 780 in any 24 hours.
BURST = 300
INTERVAL = 180


async def seconds_until_login(connection: Connection, now: float, *, spend: bool) -> float:
    """Returns 0 if a login is allowed now, in which case `spend` counts it."""
    # The upper bound keeps a clock that was once set far ahead from locking the bot out.
    refilled_at = min(max(await logins.refilled_at(connection), now), now + BURST * INTERVAL)
    wait = max(0.0, refilled_at - now - (BURST - 1) * INTERVAL)
    await logins.set_refilled_at(connection, refilled_at + INTERVAL if spend and not wait else refilled_at)
    return wait


async def wait_for_login(database: Database, clock: Callable[[], float], *, spend: bool) -> None:
    try:
        while wait := await database.write(seconds_until_login, clock(), spend=spend):
            log.warning("Too many logins today: waiting %.0f s. Look above for why the bot keeps restarting.", wait)
            await asyncio.sleep(wait)
    except StorageError as error:
        # Rulings need no disk, and Discord's own count is checked at every start as well.
        log.warning("Could not count this login: %s", error)
