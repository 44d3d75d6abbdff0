"""Each open match's clock, and how each player wants to be reminded."""

from msgspec import Struct
from msgspec.structs import asdict, astuple

from bot.engine import Seat
from bot.store.connection import Connection, all_rows, first_row
from bot.store.personal_data import PersonalData


class Clock(Struct, frozen=True):
    """A row of `match_clocks`, which the schema explains."""

    match_id: int
    a_has: float
    b_has: float
    seat: Seat
    since: float | None
    waited: float = 0
    notices_sent: int = 0
    paused: bool = False
    asker: Seat | None = None
    asked_at: float = 0
    due_at: float | None = None
    answering: bool = False
    a_asked: float = 0
    b_asked: float = 0
    graced: str = ""
    other_had: float = 0

    def has(self, seat: Seat) -> float:
        return self.a_has if seat == "A" else self.b_has

    def asked(self, seat: Seat) -> float:
        return self.a_asked if seat == "A" else self.b_asked


class ReminderSettings(Struct, frozen=True):
    way: str = "ping"
    time_zone: str = ""
    quiet_from: int = 0
    quiet_until: int = 0


async def load(connection: Connection, match_id: int) -> Clock | None:
    row = await first_row(connection, "SELECT * FROM match_clocks WHERE match_id = ?", match_id)
    return Clock(*row) if row else None


async def save(connection: Connection, clock: Clock) -> None:
    row = astuple(clock)
    await connection.execute(f"INSERT OR REPLACE INTO match_clocks VALUES ({', '.join('?' * len(row))})", row)


async def delete(connection: Connection, match_id: int) -> None:
    await connection.execute("DELETE FROM match_clocks WHERE match_id = ?", (match_id,))


async def due(connection: Connection, now: float) -> list[tuple[int, int | None]]:
    """Returns the id and server of each match whose clock is due, the longest overdue first."""
    query = "SELECT id, server_id FROM match_clocks JOIN matches ON id = match_id WHERE due_at <= ? ORDER BY due_at"
    return [(row[0], row[1]) for row in await all_rows(connection, query, now)]


async def put_off(connection: Connection, match_id: int, until: float) -> None:
    await connection.execute("UPDATE match_clocks SET due_at = ? WHERE match_id = ?", (until, match_id))


async def load_settings(connection: Connection, *user_ids: int) -> list[ReminderSettings]:
    """Returns each user's settings, in the order given."""
    query = f"SELECT * FROM reminder_settings WHERE user_id IN ({', '.join('?' * len(user_ids))})"
    stored = {row[0]: ReminderSettings(*row[1:]) for row in await all_rows(connection, query, *user_ids)}
    return [stored.get(user_id, ReminderSettings()) for user_id in user_ids]


async def save_settings(connection: Connection, user_id: int, settings: ReminderSettings) -> None:
    statement = "INSERT OR REPLACE INTO reminder_settings VALUES (?, ?, ?, ?, ?)"
    await connection.execute(statement, (user_id, *astuple(settings)))


async def _export_user(connection: Connection, user_id: int) -> object:
    (settings,) = await load_settings(connection, user_id)
    return {} if settings == ReminderSettings() else asdict(settings)


# A clock names nobody, and goes with its match.
PERSONAL_DATA = PersonalData(
    name="reminders",
    tables=("match_clocks", "match_overtime", "reminder_settings"),
    export_user=_export_user,
    forget_user=("DELETE FROM reminder_settings WHERE user_id = ?",),
)
