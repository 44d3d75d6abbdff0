"""Whether every stored match still replays."""

from bot.errors import UserError
from bot.settings import Settings
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.integrity import is_emptied, stored_version
from bot.store.matches import entries, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.snapshots import unpack_state
from bot.store.migrations import latest_version

_MOST_NAMED = 10


async def check_matches(settings: Settings) -> str:
    """For `highlander doctor`, which must neither create a database nor upgrade one."""
    if not settings.database.exists():
        return "none yet."
    if is_emptied(settings.database):
        raise UserError("none can be read, as the database is empty.")
    if stored_version(settings.database) != latest_version():
        return "not checked until the next start has upgraded the database."
    async with Database.opened(settings.database) as database:
        ids = await database.read(rows.started_ids)
        broken = [str(match_id) for match_id in ids if not await database.read(_replays, match_id)]
    if broken:
        named = ", ".join(broken[:_MOST_NAMED]) + (", …" if len(broken) > _MOST_NAMED else "")
        raise UserError(
            f"{len(broken)} of {len(ids)} do not replay from their events (number {named}); the others are not"
            " affected. Restore a backup, or let the players finish or concede them."
        )
    return f"{len(ids)} stored, and each replays from its events."


async def _replays(connection: Connection, match_id: int) -> bool:
    found, history = await rows.by_id(connection, match_id), await entries.since(connection, match_id)
    if found is None:  # deleted since it was listed
        return True
    try:
        state = entries.state_after(history)
    except Unreadable:
        return False
    try:
        return len(history) == found.match.entries and unpack_state(found.snapshot) == state
    except Unreadable:
        return len(history) == found.match.entries  # the snapshot is only a cache
