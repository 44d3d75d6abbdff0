"""Each round's pairings, and the duels of each."""

from bot.store.connection import Connection, all_rows
from bot.store.tournaments.records import Duel, Pairing
from bot.store.tournaments.table import Table

_PAIRINGS = Table("tournament_pairings", Pairing)
_DUELS = Table("tournament_duels", Duel, ("pairing_id", "number"))

add_all = _PAIRINGS.add_all
update = _PAIRINGS.update
add_duel = _DUELS.add
update_duel = _DUELS.update


async def by_id(connection: Connection, pairing_id: int) -> Pairing | None:
    return await _PAIRINGS.first(connection, "id = ?", pairing_id)


async def of_match(connection: Connection, match_id: int) -> Pairing | None:
    where = "id = (SELECT pairing_id FROM tournament_duels WHERE match_id = ?)"
    return await _PAIRINGS.first(connection, where, match_id)


async def in_thread(connection: Connection, thread_id: int) -> Pairing | None:
    return await _PAIRINGS.first(connection, "thread_id = ? ORDER BY id DESC", thread_id)


async def of_tournament(connection: Connection, tournament_id: int) -> list[Pairing]:
    return await _PAIRINGS.all(connection, "tournament_id = ? ORDER BY round, table_number", tournament_id)


async def undecided(connection: Connection, tournament_id: int) -> list[Pairing]:
    return await _PAIRINGS.all(connection, "tournament_id = ? AND result IS NULL ORDER BY id", tournament_id)


async def of_entrant(connection: Connection, tournament_id: int, number: int) -> list[Pairing]:
    where = "tournament_id = ? AND ? IN (a, b) ORDER BY round"
    return await _PAIRINGS.all(connection, where, tournament_id, number)


async def needing_threads(connection: Connection, now: float) -> list[Pairing]:
    return await _PAIRINGS.all(connection, "thread_due_at <= ? ORDER BY thread_due_at, id", now)


async def delete(connection: Connection, pairing: Pairing) -> None:
    await connection.execute("DELETE FROM tournament_pairings WHERE id = ?", (pairing.id,))


async def duels_of(connection: Connection, pairing_id: int) -> list[Duel]:
    return await _DUELS.all(connection, "pairing_id = ? ORDER BY number", pairing_id)


async def duels_in(connection: Connection, tournament_id: int) -> list[Duel]:
    where = "pairing_id IN (SELECT id FROM tournament_pairings WHERE tournament_id = ?) ORDER BY pairing_id, number"
    return await _DUELS.all(connection, where, tournament_id)


async def duel_of_match(connection: Connection, match_id: int) -> Duel | None:
    return await _DUELS.first(connection, "match_id = ?", match_id)


async def delete_duel(connection: Connection, duel: Duel) -> None:
    statement = "DELETE FROM tournament_duels WHERE pairing_id = ? AND number = ?"
    await connection.execute(statement, (duel.pairing_id, duel.number))


async def under_way(connection: Connection, tournament_id: int) -> dict[int, str]:
    """For each undecided pairing whose match is being played: why its channel takes no message, if so."""
    query = (
        "SELECT pairing_id, trouble FROM tournament_pairings AS pairing"
        " JOIN tournament_duels ON pairing_id = pairing.id JOIN matches ON matches.id = match_id"
        " WHERE tournament_id = ? AND result IS NULL AND status = 'playing'"
    )
    return {row[0]: row[1] for row in await all_rows(connection, query, tournament_id)}
