"""Each server's settings, and whether the bot is still a member."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from bot.store.connection import Connection
from bot.store.privacy import PersonalData


@dataclass(frozen=True)
class ServerSettings:
    judge_role_id: int | None = None
    format: str = "type2"
    clock: str = "none"
    text_only: bool = False


def load_settings(connection: Connection, server_id: int | None) -> ServerSettings:
    row = connection.execute(
        "SELECT judge_role_id, format, clock, text_only FROM servers WHERE server_id = ?", (server_id,)
    ).fetchone()
    return ServerSettings(row[0], row[1], row[2], bool(row[3])) if row else ServerSettings()


def save_settings(connection: Connection, server_id: int, settings: ServerSettings) -> None:
    connection.execute(
        "INSERT INTO servers (server_id, judge_role_id, format, clock, text_only) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT DO UPDATE SET judge_role_id = ?2, format = ?3, clock = ?4, text_only = ?5",
        (server_id, *astuple(settings)),
    )


def mark_present(connection: Connection, server_ids: Iterable[int]) -> None:
    connection.executemany(
        "INSERT INTO servers (server_id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at NOT NULL",
        [(server_id,) for server_id in server_ids],
    )


def mark_left(connection: Connection, server_ids: Iterable[int], now: float) -> None:
    connection.executemany(
        "INSERT INTO servers (server_id, left_at) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET left_at = coalesce(left_at, ?2)",
        [(server_id, now) for server_id in server_ids],
    )


def present(connection: Connection) -> set[int]:
    return {row[0] for row in connection.execute("SELECT server_id FROM servers WHERE left_at IS NULL")}


def left_before(connection: Connection, moment: float) -> list[int]:
    return [row[0] for row in connection.execute("SELECT server_id FROM servers WHERE left_at <= ?", (moment,))]


def _forget_server(connection: Connection, server_id: int) -> None:
    connection.execute("DELETE FROM servers WHERE server_id = ?", (server_id,))


HOLDINGS = PersonalData(
    name="servers", tables=("servers",), export_user=None, forget_user=None, forget_server=_forget_server
)
