"""Results and ratings, server by server."""

from typing import NamedTuple

from bot.store.connection import Connection
from bot.store.privacy import PersonalData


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


class Result(NamedTuple):
    """A finished match, from one player's side."""

    opponent_id: int
    opponent: str
    persona: str
    against: str
    won: bool | None  # None for a draw


_SIDE = (
    "SELECT id, {foe}_id, {foe}_name, {me}_persona, {foe}_persona, winner = upper('{me}') FROM matches"
    " JOIN match_results ON match_id = id WHERE {me}_id = ?1 AND +server_id = ?2"
)
_RESULTS = f"{_SIDE.format(me='a', foe='b')} UNION ALL {_SIDE.format(me='b', foe='a')} ORDER BY id"


def add_result(connection: Connection, match_id: int, a_persona: str, b_persona: str) -> None:
    connection.execute("INSERT INTO match_results VALUES (?, ?, ?)", (match_id, a_persona, b_persona))


def results(connection: Connection, server_id: int, user_id: int) -> list[Result]:
    """Oldest first."""
    rows = connection.execute(_RESULTS, (user_id, server_id))
    return [Result(row[1], row[2], row[3], row[4], None if row[5] is None else bool(row[5])) for row in rows]


def persona_results(connection: Connection, server_id: int) -> list[tuple[str, str, str | None, int]]:
    """How many of the server's matches had each Persona in seat A, Persona in seat B and winning seat."""
    rows = connection.execute(
        "SELECT a_persona, b_persona, winner, count(*) FROM matches JOIN match_results ON match_id = id"
        " WHERE server_id = ? GROUP BY 1, 2, 3",
        (server_id,),
    )
    return [tuple(row) for row in rows]


def standing(connection: Connection, server_id: int, user_id: int) -> Standing | None:
    row = connection.execute("SELECT * FROM ratings WHERE server_id = ? AND user_id = ?", (server_id, user_id))
    return next((Standing(*found) for found in row.fetchall()), None)


def standings(connection: Connection, server_id: int) -> list[Standing]:
    return [Standing(*row) for row in connection.execute("SELECT * FROM ratings WHERE server_id = ?", (server_id,))]


def save_standing(connection: Connection, standing: Standing) -> None:
    connection.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", standing)


def _export_user(connection: Connection, user_id: int) -> object:
    query = "SELECT CAST(server_id AS TEXT) AS server_id, name, mu, sigma, wins, losses, draws FROM ratings"
    return [dict(row) for row in connection.execute(f"{query} WHERE user_id = ?", (user_id,))]


def _forget_user(connection: Connection, user_id: int) -> None:
    connection.execute("DELETE FROM ratings WHERE user_id = ?", (user_id,))


def _forget_server(connection: Connection, server_id: int) -> None:
    connection.execute("DELETE FROM ratings WHERE server_id = ?", (server_id,))


# A result names nobody, and goes with its match.
HOLDINGS = PersonalData(
    name="ratings",
    tables=("match_results", "ratings"),
    export_user=_export_user,
    forget_user=_forget_user,
    forget_server=_forget_server,
)
