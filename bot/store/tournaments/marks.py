"""What lets an open tournament recognise someone who deleted their data, so that deleting lifts no limit on them."""

import hmac
import secrets
from typing import NamedTuple

from bot.store.connection import Connection, all_rows
from bot.store.tournaments import conflicts, entrants, rows


class Mark(NamedTuple):
    tournament_id: int
    played: bool  # or else they have ruled on it


async def keep(connection: Connection, user_id: int) -> None:
    """Marks the user in each open tournament in which they have had a place, were disqualified, or have ruled."""
    entered = await entrants.of_user(connection, user_id)
    played = {one.tournament_id for one in entered if one.joined or one.status == "disqualified"}
    for tournament_id in played | await conflicts.judged_by(connection, user_id):
        tournament = await rows.by_id(connection, tournament_id)
        if tournament and tournament.is_open and not await find(connection, tournament_id, user_id):
            key = secrets.token_bytes(16)
            values = (tournament_id, key, _digest(key, user_id), tournament_id in played)
            await connection.execute("INSERT INTO tournament_marks VALUES (?, ?, ?, ?)", values)


async def find(connection: Connection, tournament_id: int, user_id: int) -> Mark | None:
    return next(iter(await _matching(connection, user_id, "WHERE tournament_id = ?", tournament_id)), None)


async def has_played(connection: Connection, tournament_id: int, user_id: int) -> bool:
    mark = await find(connection, tournament_id, user_id)
    return mark is not None and mark.played


async def of_user(connection: Connection, user_id: int) -> list[Mark]:
    return await _matching(connection, user_id, "ORDER BY tournament_id")


async def erase(connection: Connection, tournament_id: int) -> None:
    await connection.execute("DELETE FROM tournament_marks WHERE tournament_id = ?", (tournament_id,))


async def _matching(connection: Connection, user_id: int, clause: str, *values: object) -> list[Mark]:
    query = f"SELECT tournament_id, played, key, digest FROM tournament_marks {clause}"
    found = await all_rows(connection, query, *values)
    return [Mark(row[0], bool(row[1])) for row in found if row[3] == _digest(row[2], user_id)]


def _digest(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, b"%d" % user_id, "sha256")
