"""The rulings that a server's judges have written."""

from dataclasses import dataclass

from bot.store.connection import Connection, all_rows
from bot.store.personal_data import PersonalData


@dataclass(frozen=True)
class Author:
    id: int
    name: str


@dataclass(frozen=True)
class HouseRuling:
    id: int
    title: str
    text: str
    author: str
    written_at: float


async def of_server(connection: Connection, server_id: int) -> list[HouseRuling]:
    rows = await all_rows(
        connection,
        "SELECT id, title, text, author, written_at FROM house_rulings WHERE server_id = ? ORDER BY id",
        server_id,
    )
    return [HouseRuling(*row) for row in rows]


async def add(connection: Connection, server_id: int, title: str, text: str, author: Author, now: float) -> HouseRuling:
    cursor = await connection.execute(
        "INSERT INTO house_rulings (server_id, title, text, author_id, author, written_at) VALUES (?, ?, ?, ?, ?, ?)",
        (server_id, title, text, author.id, author.name, now),
    )
    return HouseRuling(cursor.lastrowid or 0, title, text, author.name, now)


async def rewrite(
    connection: Connection, ruling_id: int, title: str, text: str, author: Author, now: float
) -> HouseRuling:
    await connection.execute(
        "UPDATE house_rulings SET title = ?, text = ?, author_id = ?, author = ?, written_at = ? WHERE id = ?",
        (title, text, author.id, author.name, now, ruling_id),
    )
    return HouseRuling(ruling_id, title, text, author.name, now)


async def remove(connection: Connection, ruling_id: int) -> None:
    await connection.execute("DELETE FROM house_rulings WHERE id = ?", (ruling_id,))


async def _export_user(connection: Connection, user_id: int) -> object:
    rows = await all_rows(
        connection, "SELECT server_id, title, text, author, written_at FROM house_rulings WHERE author_id = ?", user_id
    )
    return [dict(row) for row in rows]


async def _forget_user(connection: Connection, user_id: int) -> None:
    # The server still plays by the ruling.
    await connection.execute("UPDATE house_rulings SET author_id = NULL, author = '' WHERE author_id = ?", (user_id,))


async def _forget_server(connection: Connection, server_id: int) -> None:
    await connection.execute("DELETE FROM house_rulings WHERE server_id = ?", (server_id,))


PERSONAL_DATA = PersonalData(
    name="house_rulings",
    tables=("house_rulings",),
    export_user=_export_user,
    forget_user=_forget_user,
    forget_server=_forget_server,
)
