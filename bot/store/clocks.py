"""Each open match's clock, and how each player wants to be reminded."""

from msgspec import Struct
from msgspec.structs import asdict, astuple

from bot.engine import Seat
from bot.store.connection import Connection
from bot.store.privacy import PersonalData


class Clock(Struct, frozen=True):
    """A row of `match_clocks`, which the schema explains."""

    match_id: int
    a_has: float
    b_has: float
    seat: Seat
    since: float | None
    waited: float = 0
    told: int = 0
    paused: bool = False
    asker: Seat | None = None
    asked_at: float = 0
    due_at: float | None = None

    def has(self, seat: Seat) -> float:
        return self.a_has if seat == "A" else self.b_has


class ReminderSettings(Struct, frozen=True):
    way: str = "ping"
    time_zone: str = ""
    quiet_from: int = 0
    quiet_until: int = 0


def load(connection: Connection, match_id: int) -> Clock | None:
    row = connection.execute("SELECT * FROM match_clocks WHERE match_id = ?", (match_id,)).fetchone()
    return Clock(*row) if row else None


def save(connection: Connection, clock: Clock) -> None:
    connection.execute("INSERT OR REPLACE INTO match_clocks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(clock))


def delete(connection: Connection, match_id: int) -> None:
    connection.execute("DELETE FROM match_clocks WHERE match_id = ?", (match_id,))


def due(connection: Connection, now: float) -> list[tuple[int, int | None]]:
    """Each match whose clock needs a look, and its server, the longest overdue first."""
    query = "SELECT id, server_id FROM match_clocks JOIN matches ON id = match_id WHERE due_at <= ? ORDER BY due_at"
    return [(row[0], row[1]) for row in connection.execute(query, (now,))]


def put_off(connection: Connection, match_id: int, until: float) -> None:
    connection.execute("UPDATE match_clocks SET due_at = ? WHERE match_id = ?", (until, match_id))


def load_settings(connection: Connection, user_id: int) -> ReminderSettings:
    row = connection.execute("SELECT * FROM reminder_settings WHERE user_id = ?", (user_id,)).fetchone()
    return ReminderSettings(*row[1:]) if row else ReminderSettings()


def save_settings(connection: Connection, user_id: int, settings: ReminderSettings) -> None:
    connection.execute("INSERT OR REPLACE INTO reminder_settings VALUES (?, ?, ?, ?, ?)", (user_id, *astuple(settings)))


def _export_user(connection: Connection, user_id: int) -> object:
    settings = load_settings(connection, user_id)
    return {} if settings == ReminderSettings() else asdict(settings)


def _forget_user(connection: Connection, user_id: int) -> None:
    connection.execute("DELETE FROM reminder_settings WHERE user_id = ?", (user_id,))


# A clock names nobody, and goes with its match.
HOLDINGS = PersonalData(
    name="reminders",
    tables=("match_clocks", "reminder_settings"),
    export_user=_export_user,
    forget_user=_forget_user,
    forget_server=None,
)
