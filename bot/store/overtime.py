"""The overtime of each duel in which time has been called."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.engine import Seat
from bot.store.connection import Connection, first_row


class Overtime(Struct, frozen=True):
    """A row of `match_overtime`, which the schema explains."""

    match_id: int
    called_at: float
    share: float
    seat: Seat
    other_used: float = 0
    refused: str = ""


async def load(connection: Connection, match_id: int) -> Overtime | None:
    row = await first_row(connection, "SELECT * FROM match_overtime WHERE match_id = ?", match_id)
    return Overtime(*row) if row else None


async def save(connection: Connection, overtime: Overtime) -> None:
    await connection.execute("INSERT OR REPLACE INTO match_overtime VALUES (?, ?, ?, ?, ?, ?)", astuple(overtime))


async def delete(connection: Connection, match_id: int) -> None:
    await connection.execute("DELETE FROM match_overtime WHERE match_id = ?", (match_id,))
