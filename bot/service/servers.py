"""A server's settings, and the removal of its data once the bot has left it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.store import privacy, servers
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.servers import ServerSettings
from bot.vocabulary import FORMATS

CLOCKS = {
    "none": "No clock",
    "1d": "1 day a move",
    "3d": "3 days a move",
    "7d": "7 days a move",
    "3d+12h": "A bank of 3 days, plus 12 hours a move",
    "7d+1d": "A bank of 7 days, plus 1 day a move",
}
# Long enough that a bot removed by mistake can be invited back with every match intact.
GRACE_DAYS = 30


async def server_settings(database: Database, server_id: int | None) -> ServerSettings:
    """The defaults, for a server that has set nothing and for a direct message."""
    return ServerSettings() if server_id is None else await database.read(servers.load_settings, server_id)


async def change_settings(database: Database, server_id: int, **changes: Any) -> ServerSettings:
    async with database.writing() as connection:
        settings = replace(await servers.load_settings(connection, server_id), **changes)
        if settings.format not in FORMATS:
            raise UserError(f"The format must be one of {', '.join(FORMATS)}.")
        if settings.clock not in CLOCKS:
            raise UserError(f"The clock must be one of {', '.join(CLOCKS)}.")
        if settings.judge_role_id == server_id:
            raise UserError("A judge can look at hands, so the judge role cannot be everyone. Pick a smaller role.")
        await servers.save_settings(connection, server_id, settings)
        return settings


async def note_joined(database: Database, server_id: int) -> None:
    await database.write(servers.mark_present, [server_id])


async def note_left(database: Database, server_id: int, now: float) -> None:
    await database.write(servers.mark_left, [server_id], now)


async def note_use(database: Database, server_id: int, now: float) -> None:
    """Starts the grace period again, for a server that uses the commands without the bot user."""
    async with database.writing() as connection:
        await servers.mark_present(connection, [server_id])
        await servers.mark_left(connection, [server_id], now)


async def note_membership(
    database: Database, member_of: Collection[int], in_view: Callable[[int], bool], now: float
) -> int:
    """Catches up on joins and leaves among the servers `in_view`. Returns how many were left unnoticed."""
    async with database.writing() as connection:
        known = await servers.present(connection)
        gone = list(filter(in_view, known.difference(member_of)))
        await servers.mark_present(connection, set(member_of) - known)
        await servers.mark_left(connection, gone, now)
        return len(gone)


async def remove_departed(database: Database, removable: Callable[[int], bool], now: float) -> int:
    """Removes the data of each server left over `GRACE_DAYS` ago, in a transaction each. Returns how many."""
    cutoff = now - GRACE_DAYS * 86400

    async def remove(connection: Connection, server_id: int) -> bool:
        still_gone = server_id in await servers.left_before(connection, cutoff)
        if still_gone:
            await privacy.forget_server(connection, server_id)
        return still_gone

    due = filter(removable, await database.read(servers.left_before, cutoff))
    return sum([await database.write(remove, server_id) for server_id in due])
