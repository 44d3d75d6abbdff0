"""Keeps a crash loop under Discord's 1,000 logins a day, past which it resets the token."""

import asyncio
import logging
from collections.abc import Callable

from bot.store import logins
from bot.store.connection import Connection, StorageError
from bot.store.database import Database

log = logging.getLogger(__name__)

# A burst of 300, then one every 3 minutes: at most 780 in any 24 hours.
BURST = 300
INTERVAL = 180


def seconds_until_login(connection: Connection, now: float, *, spend: bool) -> float:
    """0 if a login is allowed now, in which case `spend` counts it."""
    # The upper bound keeps a clock that was once set far ahead from locking the bot out.
    whole_again = min(max(logins.whole_again(connection), now), now + BURST * INTERVAL)
    wait = max(0.0, whole_again - now - (BURST - 1) * INTERVAL)
    logins.set_whole_again(connection, whole_again + INTERVAL if spend and not wait else whole_again)
    return wait


async def wait_for_login(database: Database, clock: Callable[[], float], *, spend: bool) -> None:
    try:
        while wait := await database.write(seconds_until_login, clock(), spend=spend):
            log.warning("Too many logins today: waiting %.0f s. Look above for why the bot keeps restarting.", wait)
            await asyncio.sleep(wait)
    except StorageError as error:
        # Rulings need no disk, and Discord's own count is checked at every start as well.
        log.warning("Could not count this login: %s", error)
