"""Each server's settings, and whether the bot is still a member."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from bot.store.connection import Connection, all_rows, first_row
from bot.store.personal_data import PersonalData


@dataclass(frozen=True)
class ServerSettings:
    judge_role_id: int | None = None
    format: str = "type2"
    clock: str = "none"
    text_only: bool = False


async def load_settings(connection: Connection, server_id: int | None) -> ServerSettings:
    query = "SELECT judge_role_id, format, clock, text_only FROM servers WHERE server_id = ?"
    row = await first_row(connection, query, server_id)
    return ServerSettings(row[0], row[1], row[2], bool(row[3])) if row else ServerSettings()


async def save_settings(connection: Connection, server_id: int, settings: ServerSettings) -> None:
    await connection.execute(
        "INSERT INTO servers (server_id, judge_role_id, format, clock, text_only) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT DO UPDATE SET judge_role_id = ?2, format = ?3, clock = ?4, text_only = ?5",
        (server_id, *astuple(settings)),
    )


async def mark_present(connection: Connection, server_ids: Iterable[int]) -> None:
    await connection.executemany(
        "INSERT INTO servers (server_id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at NOT NULL",
        [(server_id,) for server_id in server_ids],
    )


async def mark_left(connection: Connection, server_ids: Iterable[int], now: float) -> None:
    await connection.executemany(
        "INSERT INTO servers (server_id, left_at) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET left_at = coalesce(left_at, ?2)",
        [(server_id, now) for server_id in server_ids],
    )


async def present(connection: Connection) -> set[int]:
    return {row[0] for row in await all_rows(connection, "SELECT server_id FROM servers WHERE left_at IS NULL")}


async def left_before(connection: Connection, moment: float) -> list[int]:
    return [row[0] for row in await all_rows(connection, "SELECT server_id FROM servers WHERE left_at <= ?", moment)]


PERSONAL_DATA = PersonalData(
    name="servers", tables=("servers",), forget_server=("DELETE FROM servers WHERE server_id = ?",)
)
