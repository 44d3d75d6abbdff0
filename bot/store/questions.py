"""A server's questions: those that wait for a judge, and those that a judge has linked to their answer."""

from dataclasses import dataclass

from bot.store.connection import Connection, all_rows
from bot.store.personal_data import PersonalData, selecting
from bot.text import fold


@dataclass(frozen=True)
class QueuedQuestion:
    id: int
    text: str
    shown: str
    asker_id: int
    asked_at: float


@dataclass(frozen=True)
class LinkedQuestion:
    id: int
    text: str
    answer_id: str


async def queued(connection: Connection, server_id: int) -> list[QueuedQuestion]:
    """Returns the questions that wait for a judge, oldest first."""
    query = "SELECT id, text, shown, asker_id, asked_at FROM queued_questions WHERE server_id = ? ORDER BY id"
    rows = await all_rows(connection, query, server_id)
    return [QueuedQuestion(*row) for row in rows]


async def enqueue(connection: Connection, server_id: int, text: str, shown: str, asker_id: int, now: float) -> None:
    await connection.execute(
        "INSERT INTO queued_questions (server_id, folded, text, shown, asker_id, asked_at) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        (server_id, fold(text), text, shown, asker_id, now),
    )


async def dequeue(connection: Connection, server_id: int, text: str) -> None:
    await connection.execute("DELETE FROM queued_questions WHERE server_id = ? AND folded = ?", (server_id, fold(text)))


async def linked(connection: Connection, server_id: int) -> list[LinkedQuestion]:
    query = "SELECT id, text, answer_id FROM linked_questions WHERE server_id = ? ORDER BY id"
    rows = await all_rows(connection, query, server_id)
    return [LinkedQuestion(*row) for row in rows]


async def link(connection: Connection, server_id: int, text: str, answer_id: str) -> None:
    await connection.execute(
        "INSERT INTO linked_questions (server_id, folded, text, answer_id) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET answer_id = ?4",
        (server_id, fold(text), text, answer_id),
    )


async def unlink(connection: Connection, link_id: int) -> None:
    await connection.execute("DELETE FROM linked_questions WHERE id = ?", (link_id,))


async def unlink_answer(connection: Connection, server_id: int, answer_id: str) -> None:
    statement = "DELETE FROM linked_questions WHERE server_id = ? AND answer_id = ?"
    await connection.execute(statement, (server_id, answer_id))


PERSONAL_DATA = PersonalData(
    name="queued_questions",
    tables=("queued_questions", "linked_questions"),
    export_user=selecting("SELECT server_id, text, asked_at FROM queued_questions WHERE asker_id = ?"),
    forget_user=("DELETE FROM queued_questions WHERE asker_id = ?",),
    forget_server=(
        "DELETE FROM queued_questions WHERE server_id = ?",
        "DELETE FROM linked_questions WHERE server_id = ?",
    ),
)
