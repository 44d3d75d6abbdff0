"""The table of tournaments, and the log of each."""

from msgspec.structs import replace

from bot.store.connection import Connection, all_rows
from bot.store.tournaments.records import LogEntry, Tournament
from bot.store.tournaments.table import Table

_TOURNAMENTS = Table("tournaments", Tournament)
_LOG = Table("tournament_log", LogEntry)

update = _TOURNAMENTS.update
add_to_log = _LOG.add


async def add(connection: Connection, tournament: Tournament) -> Tournament:
    return replace(tournament, id=await _TOURNAMENTS.add(connection, tournament))


async def by_id(connection: Connection, tournament_id: int) -> Tournament | None:
    return await _TOURNAMENTS.first(connection, "id = ?", tournament_id)


async def open_in(connection: Connection, server_id: int) -> list[Tournament]:
    """Returns the server's tournaments that take sign-ups or are running, newest first."""
    where = "server_id = ? AND status IN ('signup', 'running') ORDER BY id DESC"
    return await _TOURNAMENTS.all(connection, where, server_id)


async def of_server(connection: Connection, server_id: int, most: int = -1) -> list[Tournament]:
    """Returns the open ones and then the rest, each newest first."""
    where = "server_id = ? ORDER BY status IN ('over', 'cancelled'), id DESC LIMIT ?"
    return await _TOURNAMENTS.all(connection, where, server_id, most)


async def organised_by(connection: Connection, user_id: int) -> list[Tournament]:
    return await _TOURNAMENTS.all(connection, "organiser_id = ? ORDER BY id", user_id)


async def due(connection: Connection, now: float) -> list[tuple[int, int]]:
    """Returns the id and server of each tournament that is due, the longest overdue first."""
    query = "SELECT id, server_id FROM tournaments WHERE due_at <= ? ORDER BY due_at"
    return [(row[0], row[1]) for row in await all_rows(connection, query, now)]


async def touch(connection: Connection, tournament_id: int, now: float) -> None:
    """Notes a change: its message is stale and, if it is open, it is due."""
    statement = (
        "UPDATE tournaments SET revision = revision + 1,"
        " due_at = iif(status IN ('signup', 'running'), min(coalesce(due_at, ?1), ?1), due_at) WHERE id = ?2"
    )
    await connection.execute(statement, (now, tournament_id))


async def put_off(connection: Connection, tournament_id: int, until: float | None, revision: int | None = None) -> None:
    """With `revision`, only if nothing has changed since that one."""
    statement = "UPDATE tournaments SET due_at = ? WHERE id = ? AND revision = coalesce(?, revision)"
    await connection.execute(statement, (until, tournament_id, revision))


async def stale(connection: Connection) -> list[Tournament]:
    """Returns those whose message is missing or out of date."""
    return await _TOURNAMENTS.all(connection, "shown != revision")


async def mark_shown(connection: Connection, tournament_id: int, revision: int, message_id: int | None) -> None:
    statement = "UPDATE tournaments SET shown = ?, message_id = ? WHERE id = ?"
    await connection.execute(statement, (revision, message_id, tournament_id))


async def lose_message(connection: Connection, server_id: int, message_id: int) -> None:
    statement = "UPDATE tournaments SET shown = 0, message_id = NULL WHERE server_id = ? AND message_id = ?"
    await connection.execute(statement, (server_id, message_id))


async def log_of(connection: Connection, tournament_id: int) -> list[LogEntry]:
    return await _LOG.all(connection, "tournament_id = ? ORDER BY id", tournament_id)


async def logged_by(connection: Connection, user_id: int) -> list[LogEntry]:
    return await _LOG.all(connection, "user_id = ? ORDER BY id", user_id)
