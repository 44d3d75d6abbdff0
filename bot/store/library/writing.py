"""Saving, approving and removing library cards."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.connection import Connection, all_rows
from bot.store.library.reading import NOBODY, Status

FORMAT = 1
MOST_VERSIONS = 20  # of a card that were approved, and as many of each author's that were not


class Person(NamedTuple):
    id: int
    name: str


class NewVersion(NamedTuple):
    card_id: str
    record: str
    title: str
    name: str
    printed_number: str
    terms: str


async def add_drafts(
    connection: Connection, server_id: int, author: Person, cards: Sequence[NewVersion], now: float
) -> list[int]:
    """Makes each the author's draft of its card. Returns the versions' numbers."""
    ((last,),) = await all_rows(connection, "SELECT coalesce(max(number), 0) FROM library_versions")
    await connection.executemany(
        "INSERT INTO library_versions (server_id, card_id, author_id, author, saved_at, format, record)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(server_id, card.card_id, *author, now, FORMAT, card.record) for card in cards],
    )
    added = await all_rows(connection, "SELECT number FROM library_versions WHERE number > ? ORDER BY number", last)
    numbers = [row[0] for row in added]
    await connection.executemany(
        "INSERT OR REPLACE INTO library_cards VALUES (?, ?, ?, ?, 'draft', '', ?, ?, ?, ?)",
        [
            (server_id, author.id, card.card_id, number, card.title, card.name, card.printed_number, card.terms)
            for number, card in zip(numbers, cards, strict=True)
        ],
    )
    await _drop_oldest(connection, server_id, numbers)
    return numbers


async def set_status(connection: Connection, numbers: Sequence[int], status: Status, note: str = "") -> None:
    statement = "UPDATE library_cards SET status = ?, note = ? WHERE number IN (SELECT value FROM json_each(?))"
    await connection.execute(statement, (status, note, json.dumps(numbers)))


async def approve(connection: Connection, server_id: int, numbers: Sequence[int], judge: Person, now: float) -> None:
    these = "WHERE number IN (SELECT value FROM json_each(?))"
    await connection.execute(
        f"UPDATE OR REPLACE library_cards SET author_id = 0, status = 'approved', note = '' {these}",
        (json.dumps(numbers),),
    )
    await connection.execute(
        f"UPDATE library_versions SET approved_at = ?, judge_id = ?, judge = ? {these}",
        (now, *judge, json.dumps(numbers)),
    )
    await _drop_oldest(connection, server_id, numbers)


async def remove(connection: Connection, server_id: int, author_id: int, card_id: str) -> None:
    """Removes that author's draft or, for NOBODY, the approved card, with its earlier versions."""
    card = (server_id, card_id, author_id)
    await connection.execute("DELETE FROM library_cards WHERE server_id = ? AND card_id = ? AND author_id = ?", card)
    await connection.execute(
        "DELETE FROM library_versions WHERE server_id = ? AND card_id = ?"
        f" AND iif(approved_at IS NULL, author_id, {NOBODY}) = ?",
        card,
    )


async def _drop_oldest(connection: Connection, server_id: int, numbers: Sequence[int]) -> None:
    await connection.execute(
        "DELETE FROM library_versions WHERE number IN (SELECT number FROM ("
        " SELECT number, row_number() OVER (PARTITION BY card_id, iif(approved_at IS NULL, author_id, 0)"
        " ORDER BY number DESC) AS age FROM library_versions WHERE server_id = ? AND card_id IN"
        " (SELECT card_id FROM library_versions WHERE number IN (SELECT value FROM json_each(?)))) WHERE age > ?)"
        " AND NOT EXISTS (SELECT 1 FROM library_cards c WHERE c.number = library_versions.number)",
        (server_id, json.dumps(numbers), MOST_VERSIONS),
    )
