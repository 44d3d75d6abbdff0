"""A server's questions: those that wait for a judge, and those that a judge has linked to their answer."""

from dataclasses import dataclass

from bot.store.connection import Connection
from bot.store.privacy import PersonalData
from bot.text import fold


@dataclass(frozen=True)
class Queued:
    id: int
    text: str
    shown: str
    asker_id: int
    asked_at: float


@dataclass(frozen=True)
class Linked:
    id: int
    text: str
    answer_id: str


def queued(connection: Connection, server_id: int) -> list[Queued]:
    """Oldest first."""
    rows = connection.execute(
        "SELECT id, text, shown, asker_id, asked_at FROM queued_questions WHERE server_id = ? ORDER BY id", (server_id,)
    )
    return [Queued(*row) for row in rows]


def enqueue(connection: Connection, server_id: int, text: str, shown: str, asker_id: int, now: float) -> None:
    connection.execute(
        "INSERT INTO queued_questions (server_id, folded, text, shown, asker_id, asked_at) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        (server_id, fold(text), text, shown, asker_id, now),
    )


def dequeue(connection: Connection, server_id: int, text: str) -> None:
    connection.execute("DELETE FROM queued_questions WHERE server_id = ? AND folded = ?", (server_id, fold(text)))


def linked(connection: Connection, server_id: int) -> list[Linked]:
    rows = connection.execute(
        "SELECT id, text, answer_id FROM linked_questions WHERE server_id = ? ORDER BY id", (server_id,)
    )
    return [Linked(*row) for row in rows]


def link(connection: Connection, server_id: int, text: str, answer_id: str) -> None:
    connection.execute(
        "INSERT INTO linked_questions (server_id, folded, text, answer_id) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET answer_id = ?4",
        (server_id, fold(text), text, answer_id),
    )


def unlink(connection: Connection, link_id: int) -> None:
    connection.execute("DELETE FROM linked_questions WHERE id = ?", (link_id,))


def unlink_answer(connection: Connection, server_id: int, answer_id: str) -> None:
    connection.execute("DELETE FROM linked_questions WHERE server_id = ? AND answer_id = ?", (server_id, answer_id))


def _export_user(connection: Connection, user_id: int) -> object:
    rows = connection.execute("SELECT server_id, text, asked_at FROM queued_questions WHERE asker_id = ?", (user_id,))
    return [dict(row) for row in rows]


def _forget_user(connection: Connection, user_id: int) -> None:
    connection.execute("DELETE FROM queued_questions WHERE asker_id = ?", (user_id,))


def _forget_server(connection: Connection, server_id: int) -> None:
    connection.execute("DELETE FROM queued_questions WHERE server_id = ?", (server_id,))
    connection.execute("DELETE FROM linked_questions WHERE server_id = ?", (server_id,))


HOLDINGS = PersonalData(
    name="queued_questions",
    tables=("queued_questions", "linked_questions"),
    export_user=_export_user,
    forget_user=_forget_user,
    forget_server=_forget_server,
)
