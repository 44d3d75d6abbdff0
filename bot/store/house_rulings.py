"""The rulings that a server's judges have written."""

from dataclasses import dataclass

from bot.store.connection import Connection
from bot.store.privacy import PersonalData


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


def of_server(connection: Connection, server_id: int) -> list[HouseRuling]:
    rows = connection.execute(
        "SELECT id, title, text, author, written_at FROM house_rulings WHERE server_id = ? ORDER BY id", (server_id,)
    )
    return [HouseRuling(*row) for row in rows]


def add(connection: Connection, server_id: int, title: str, text: str, author: Author, now: float) -> HouseRuling:
    cursor = connection.execute(
        "INSERT INTO house_rulings (server_id, title, text, author_id, author, written_at) VALUES (?, ?, ?, ?, ?, ?)",
        (server_id, title, text, author.id, author.name, now),
    )
    return HouseRuling(cursor.lastrowid or 0, title, text, author.name, now)


def rewrite(connection: Connection, ruling_id: int, title: str, text: str, author: Author, now: float) -> HouseRuling:
    connection.execute(
        "UPDATE house_rulings SET title = ?, text = ?, author_id = ?, author = ?, written_at = ? WHERE id = ?",
        (title, text, author.id, author.name, now, ruling_id),
    )
    return HouseRuling(ruling_id, title, text, author.name, now)


def remove(connection: Connection, ruling_id: int) -> None:
    connection.execute("DELETE FROM house_rulings WHERE id = ?", (ruling_id,))


def _export_user(connection: Connection, user_id: int) -> object:
    rows = connection.execute(
        "SELECT server_id, title, text, author, written_at FROM house_rulings WHERE author_id = ?", (user_id,)
    )
    return [dict(row) for row in rows]


def _forget_user(connection: Connection, user_id: int) -> None:
    # The server still plays by the ruling.
    connection.execute("UPDATE house_rulings SET author_id = NULL, author = '' WHERE author_id = ?", (user_id,))


def _forget_server(connection: Connection, server_id: int) -> None:
    connection.execute("DELETE FROM house_rulings WHERE server_id = ?", (server_id,))


HOLDINGS = PersonalData(
    name="house_rulings",
    tables=("house_rulings",),
    export_user=_export_user,
    forget_user=_forget_user,
    forget_server=_forget_server,
)
