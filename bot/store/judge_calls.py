"""Calls for a judge."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.engine import Seat
from bot.store.connection import Connection
from bot.store.privacy import PersonalData


class Call(Struct, frozen=True):
    """A row of `judge_calls`, which the schema explains."""

    match_id: int
    number: int = 0
    caller: Seat | None = None
    answered: bool = False
    withdrawer: Seat | None = None
    heard_at: float = 0
    lapsed: str = ""
    due_at: float | None = None


def load(connection: Connection, match_id: int) -> Call:
    """One with no caller, if none is open."""
    row = connection.execute("SELECT * FROM judge_calls WHERE match_id = ?", (match_id,)).fetchone()
    return Call(*row) if row else Call(match_id)


def save(connection: Connection, call: Call) -> None:
    connection.execute("INSERT OR REPLACE INTO judge_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(call))


def delete(connection: Connection, match_id: int) -> None:
    connection.execute("DELETE FROM judge_calls WHERE match_id = ?", (match_id,))


def due(connection: Connection, now: float) -> list[tuple[int, int | None]]:
    """Each match whose call may have lapsed, and its server."""
    query = "SELECT id, server_id FROM judge_calls JOIN matches ON id = match_id WHERE due_at <= ? ORDER BY due_at"
    return [(row[0], row[1]) for row in connection.execute(query, (now,))]


def put_off(connection: Connection, match_id: int, until: float) -> None:
    connection.execute("UPDATE judge_calls SET due_at = ? WHERE match_id = ?", (until, match_id))


# A call names nobody, and goes with its match.
HOLDINGS = PersonalData(
    name="judge_calls", tables=("judge_calls",), export_user=None, forget_user=None, forget_server=None
)
