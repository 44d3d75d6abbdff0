"""Each user's decks. Every statement names the user, so no id reaches another's deck."""

import json
from typing import NamedTuple

from bot.store.connection import Connection, all_rows, first_row
from bot.store.personal_data import PersonalData


class StoredDeck(NamedTuple):
    deck_id: int
    name: str
    version: int
    list: str


_SELECT = "SELECT deck_id, name, version, list FROM decks WHERE user_id = ?"


async def all_decks(connection: Connection, user_id: int) -> list[StoredDeck]:
    return [StoredDeck(*row) for row in await all_rows(connection, f"{_SELECT} ORDER BY folded_name", user_id)]


async def names(connection: Connection, user_id: int) -> dict[str, str]:
    """Each deck's name, by its folded name."""
    rows = await all_rows(connection, "SELECT folded_name, name FROM decks WHERE user_id = ? ORDER BY 1", user_id)
    return {row[0]: row[1] for row in rows}


async def by_name(connection: Connection, user_id: int, folded_name: str) -> StoredDeck | None:
    row = await first_row(connection, f"{_SELECT} AND folded_name = ?", user_id, folded_name)
    return StoredDeck(*row) if row else None


async def by_id(connection: Connection, user_id: int, deck_id: int) -> StoredDeck | None:
    row = await first_row(connection, f"{_SELECT} AND deck_id = ?", user_id, deck_id)
    return StoredDeck(*row) if row else None


async def save(connection: Connection, user_id: int, name: str, folded_name: str, version: int, deck_list: str) -> int:
    """Adds the deck, or replaces the one with this name. Returns its id."""
    statement = (
        "INSERT INTO decks (user_id, name, folded_name, version, list) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT DO UPDATE SET name = ?2, version = ?4, list = ?5 RETURNING deck_id"
    )
    (row,) = await all_rows(connection, statement, user_id, name, folded_name, version, deck_list)
    return int(row[0])


async def delete(connection: Connection, user_id: int, deck_id: int) -> None:
    await connection.execute("DELETE FROM decks WHERE user_id = ? AND deck_id = ?", (user_id, deck_id))


async def _export(connection: Connection, user_id: int) -> list[dict[str, object]]:
    return [{"name": deck.name, **json.loads(deck.list)} for deck in await all_decks(connection, user_id)]


PERSONAL_DATA = PersonalData(
    name="decks", tables=("decks",), export_user=_export, forget_user=("DELETE FROM decks WHERE user_id = ?",)
)
