"""Results and ratings, server by server."""

from typing import NamedTuple

from bot.store.connection import Connection, all_rows, first_row
from bot.store.personal_data import PersonalData, selecting


class Standing(NamedTuple):
    """A row of `ratings`."""

    server_id: int
    user_id: int
    name: str
    mu: float
    sigma: float
    wins: int = 0
    losses: int = 0
    draws: int = 0


class MatchResult(NamedTuple):
    """A finished match, from one player's side."""

    opponent_id: int
    opponent: str
    persona: str
    against: str
    won: bool | None  # None for a draw
    friendly: bool


_SIDE = (
    "SELECT id, {foe}_id, {foe}_name, {me}_persona, {foe}_persona, winner = upper('{me}'), friendly FROM matches"
    " JOIN match_results ON match_id = id WHERE {me}_id = ?1 AND +server_id = ?2"
)
_RESULTS = f"{_SIDE.format(me='a', foe='b')} UNION ALL {_SIDE.format(me='b', foe='a')} ORDER BY id"


async def add_result(connection: Connection, match_id: int, a_persona: str, b_persona: str) -> None:
    await connection.execute("INSERT INTO match_results VALUES (?, ?, ?)", (match_id, a_persona, b_persona))


async def remove_result(connection: Connection, match_id: int) -> None:
    await connection.execute("DELETE FROM match_results WHERE match_id = ?", (match_id,))


async def results(connection: Connection, server_id: int, user_id: int) -> list[MatchResult]:
    """Returns the user's results on the server, oldest first."""
    rows = await all_rows(connection, _RESULTS, user_id, server_id)
    return [
        MatchResult(row[1], row[2], row[3], row[4], None if row[5] is None else bool(row[5]), bool(row[6]))
        for row in rows
    ]


async def persona_results(connection: Connection, server_id: int) -> list[tuple[str, str, str | None, int]]:
    """How many of the server's rated matches had each Persona in seat A, Persona in seat B and winning seat."""
    query = (
        "SELECT a_persona, b_persona, winner, count(*) FROM matches JOIN match_results ON match_id = id"
        " WHERE server_id = ? AND NOT friendly GROUP BY 1, 2, 3"
    )
    rows = await all_rows(connection, query, server_id)
    return [tuple(row) for row in rows]


async def standing(connection: Connection, server_id: int, user_id: int) -> Standing | None:
    row = await first_row(connection, "SELECT * FROM ratings WHERE server_id = ? AND user_id = ?", server_id, user_id)
    return Standing(*row) if row else None


async def standings(connection: Connection, server_id: int) -> list[Standing]:
    query = "SELECT * FROM ratings WHERE server_id = ?"
    return [Standing(*row) for row in await all_rows(connection, query, server_id)]


async def save_standing(connection: Connection, standing: Standing) -> None:
    await connection.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", standing)


# A result names nobody, and goes with its match.
PERSONAL_DATA = PersonalData(
    name="ratings",
    tables=("match_results", "ratings"),
    export_user=selecting(
        "SELECT CAST(server_id AS TEXT) AS server_id, name, mu, sigma, wins, losses, draws"
        " FROM ratings WHERE user_id = ?"
    ),
    forget_user=("DELETE FROM ratings WHERE user_id = ?",),
    forget_server=("DELETE FROM ratings WHERE server_id = ?",),
)
