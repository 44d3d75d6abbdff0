"""Calls for a judge."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.engine import Seat
from bot.store.connection import Connection, all_rows, first_row


class JudgeCall(Struct, frozen=True):
    """A row of `judge_calls`, which the schema explains."""

    match_id: int
    number: int = 0
    caller: Seat | None = None
    answered: bool = False
    withdrawer: Seat | None = None
    heard_at: float = 0
    due_at: float | None = None
    a_held: float = 0
    b_held: float = 0
    question: str = ""

    def held(self, seat: Seat) -> float:
        return self.a_held if seat == "A" else self.b_held


async def load(connection: Connection, match_id: int) -> JudgeCall:
    """Returns the match's call. It has no caller if none is open."""
    row = await first_row(connection, "SELECT * FROM judge_calls WHERE match_id = ?", match_id)
    return JudgeCall(*row) if row else JudgeCall(match_id)


async def save(connection: Connection, call: JudgeCall) -> None:
    statement = "INSERT OR REPLACE INTO judge_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await connection.execute(statement, astuple(call))


async def delete(connection: Connection, match_id: int) -> None:
    await connection.execute("DELETE FROM judge_calls WHERE match_id = ?", (match_id,))


async def due(connection: Connection, now: float) -> list[tuple[int, int | None]]:
    """Returns the id and server of each match whose call may have lapsed."""
    query = "SELECT id, server_id FROM judge_calls JOIN matches ON id = match_id WHERE due_at <= ? ORDER BY due_at"
    return [(row[0], row[1]) for row in await all_rows(connection, query, now)]


async def put_off(connection: Connection, match_id: int, until: float) -> None:
    await connection.execute("UPDATE judge_calls SET due_at = ? WHERE match_id = ?", (until, match_id))
