"""The rulings that a server's judges have written."""

from dataclasses import dataclass

from bot.store.connection import Connection, all_rows
from bot.store.personal_data import PersonalData, selecting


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
    query = "SELECT id, title, text, author, written_at FROM house_rulings WHERE server_id = ? ORDER BY id"
    rows = await all_rows(connection, query, server_id)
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
    statement = "UPDATE house_rulings SET title = ?, text = ?, author_id = ?, author = ?, written_at = ? WHERE id = ?"
    await connection.execute(statement, (title, text, author.id, author.name, now, ruling_id))
    return HouseRuling(ruling_id, title, text, author.name, now)


async def remove(connection: Connection, ruling_id: int) -> None:
    await connection.execute("DELETE FROM house_rulings WHERE id = ?", (ruling_id,))


PERSONAL_DATA = PersonalData(
    name="house_rulings",
    tables=("house_rulings",),
    export_user=selecting("SELECT server_id, title, text, author, written_at FROM house_rulings WHERE author_id = ?"),
    # The server still plays by the ruling.
    forget_user=("UPDATE house_rulings SET author_id = NULL, author = '' WHERE author_id = ?",),
    forget_server=("DELETE FROM house_rulings WHERE server_id = ?",),
)
