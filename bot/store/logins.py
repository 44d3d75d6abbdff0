"""How much of the allowance of gateway logins is spent."""

from bot.store.connection import Connection, first_row


async def refilled_at(connection: Connection) -> float:
    row = await first_row(connection, "SELECT whole_again FROM login_allowance")
    return float(row[0]) if row else 0.0


async def set_refilled_at(connection: Connection, moment: float) -> None:
    await connection.execute("INSERT OR REPLACE INTO login_allowance VALUES (1, ?)", (moment,))
