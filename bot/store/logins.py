"""How much of the allowance of gateway logins is spent."""

from bot.store.connection import Connection
from bot.store.privacy import PersonalData


def whole_again(connection: Connection) -> float:
    return float(connection.execute("SELECT coalesce(max(whole_again), 0) FROM login_allowance").fetchone()[0])


def set_whole_again(connection: Connection, moment: float) -> None:
    connection.execute("INSERT OR REPLACE INTO login_allowance VALUES (1, ?)", (moment,))


HOLDINGS = PersonalData(
    name="logins", tables=("login_allowance",), export_user=None, forget_user=None, forget_server=None
)
