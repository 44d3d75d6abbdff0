"""What a server's lobby lists, and the players who wait for a game.

A wait is an open challenge that is in no channel, so only the lobby can reach it.
"""

from typing import NamedTuple

from bot.engine import Rules
from bot.store.connection import Connection, all_rows
from bot.store.matches.encoding import pack, unpack

NOWHERE = 0

_WAITS = f"FROM matches WHERE status = 'offered' AND server_id = ? AND channel_id = {NOWHERE} AND made_at >= ?"


class Listed(NamedTuple):
    """Something that the lobby shows to whoever can read all of its channels."""

    id: int
    channels: tuple[int, ...]


class Waiting(NamedTuple):
    format: str
    clock: str
    players: int


async def live_matches(connection: Connection, server_id: int) -> list[Listed]:
    """Newest first, and with no practice duel."""
    query = (
        "SELECT id, channel_id FROM matches INDEXED BY matches_live"
        " WHERE server_id = ? AND status = 'playing' AND NOT private ORDER BY id DESC"
    )
    return [Listed(row[0], (row[1],)) for row in await all_rows(connection, query, server_id)]


async def challenges_for(connection: Connection, server_id: int, user_id: int) -> list[Listed]:
    """Those to the user, then those to anyone, then the user's own; each newest first."""
    query = (
        "SELECT id, channel_id, offered_in FROM matches INDEXED BY matches_server_offers"
        f" WHERE server_id = ?1 AND status = 'offered' AND channel_id > {NOWHERE}"
        " AND (b_id IS NULL OR ?2 IN (a_id, b_id)) ORDER BY a_id = ?2, b_id IS NULL, id DESC"
    )
    return [Listed(row[0], (row[1], row[2])) for row in await all_rows(connection, query, server_id, user_id)]


async def open_calls(connection: Connection, server_id: int) -> list[Listed]:
    """The matches with a call for a judge: first those on which none has acted, and then by the longest wait."""
    query = (
        "SELECT id, channel_id FROM judge_calls INDEXED BY judge_calls_due CROSS JOIN matches ON id = match_id"
        " WHERE due_at IS NOT NULL AND caller IS NOT NULL AND server_id = ? AND status = 'playing'"
        " ORDER BY answered, heard_at"
    )
    return [Listed(row[0], (row[1],)) for row in await all_rows(connection, query, server_id)]


async def waiting(connection: Connection, server_id: int, since: float) -> list[Waiting]:
    """How many wait for each format and clock, with the longest wait first."""
    query = f"SELECT rules, clock, count(*) {_WAITS} GROUP BY rules, clock ORDER BY min(id)"
    rows = await all_rows(connection, query, server_id, since)
    return [Waiting(unpack(row[0], Rules).format, row[1], row[2]) for row in rows]


async def waits_for(connection: Connection, server_id: int, since: float, rules: Rules, clock: str) -> list[int]:
    """The ids of the waits for those terms, oldest first."""
    query = f"SELECT id {_WAITS} AND rules = ? AND clock = ? ORDER BY id"
    return [row[0] for row in await all_rows(connection, query, server_id, since, pack(rules), clock)]


async def delete_wait(connection: Connection, server_id: int, user_id: int) -> bool:
    statement = (
        f"DELETE FROM matches WHERE a_id = ? AND status = 'offered' AND server_id = ? AND channel_id = {NOWHERE}"
    )
    return bool((await connection.execute(statement, (user_id, server_id))).rowcount)


async def delete_waits(connection: Connection, made_before: float) -> None:
    statement = f"DELETE FROM matches WHERE status = 'offered' AND channel_id = {NOWHERE} AND made_at < ?"
    await connection.execute(statement, (made_before,))
