"""Announcements that wait to be sent. Each is stored with the change that it reports, and removed once it is sent."""

from typing import NamedTuple

from bot.store.connection import Connection, all_rows
from bot.store.matches.encoding import Unreadable, pack, unpack
from bot.store.tournaments.records import Announcement


class Queued(NamedTuple):
    id: int
    queued_at: float
    failures: int
    announcement: Announcement | None  # None if it cannot be read


async def queue(connection: Connection, tournament_id: int, announcement: Announcement, now: float) -> None:
    statement = "INSERT INTO tournament_outbox (tournament_id, queued_at, due_at, announcement) VALUES (?1, ?2, ?2, ?3)"
    await connection.execute(statement, (tournament_id, now, pack(announcement)))


async def queued(connection: Connection, tournament_id: int) -> list[Queued]:
    query = "SELECT id, queued_at, failures, announcement FROM tournament_outbox WHERE tournament_id = ? ORDER BY id"
    return [Queued(row[0], row[1], row[2], _read(row[3])) for row in await all_rows(connection, query, tournament_id)]


async def due(connection: Connection, now: float) -> list[tuple[int, int]]:
    """Returns the id and server of each tournament with announcements, none of which is claimed or put off."""
    query = (
        "SELECT tournament_id, server_id FROM tournament_outbox JOIN tournaments ON tournaments.id = tournament_id"
        " GROUP BY tournament_id HAVING max(tournament_outbox.due_at) <= ?"
    )
    return [(row[0], row[1]) for row in await all_rows(connection, query, now)]


async def put_off(connection: Connection, tournament_id: int, until: float, *, failed: bool = False) -> None:
    statement = "UPDATE tournament_outbox SET due_at = ?, failures = failures + ? WHERE tournament_id = ?"
    await connection.execute(statement, (until, failed, tournament_id))


async def remove(connection: Connection, announcement_id: int) -> None:
    await connection.execute("DELETE FROM tournament_outbox WHERE id = ?", (announcement_id,))


def _read(stored: bytes) -> Announcement | None:
    try:
        announcement: Announcement = unpack(stored, Announcement)
    except Unreadable:
        return None
    return announcement
