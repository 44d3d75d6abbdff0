"""Saving a draft, within a library's caps."""

from bot.errors import UserError
from bot.service.library.cards import LibraryCard, loaded
from bot.store.connection import Connection
from bot.store.library import reading, writing
from bot.store.library.reading import NOBODY
from bot.store.library.writing import NewVersion, Person

MOST_APPROVED = 5000  # on one server
MOST_DRAFTS = 500  # of one author, on one server


async def save(connection: Connection, server_id: int, author: Person, card: NewVersion, now: float) -> LibraryCard:
    drafts = await reading.in_use(connection, server_id, author.id, [card.card_id])
    approved = await reading.in_use(connection, server_id, NOBODY, [card.card_id])
    if approved and approved[0].record == card.record:
        await writing.remove(connection, server_id, author.id, card.card_id)
        return loaded(approved[0])
    if not drafts or drafts[0].record != card.record:
        await writing.add_drafts(connection, server_id, author, [card], now)
        await check_room(connection, server_id, author.id)
        drafts = await reading.in_use(connection, server_id, author.id, [card.card_id])
    return loaded(drafts[0])


async def check_room(connection: Connection, server_id: int, author_id: int, more: int = 0) -> None:
    """Raises UserError if that author's drafts or, for NOBODY, the approved cards would be past their cap."""
    count = await reading.count(connection, server_id, author_id) + more
    if author_id == NOBODY and count > MOST_APPROVED:
        raise UserError(f"A library holds {MOST_APPROVED:,} approved cards, and this makes {count:,}. Remove some.")
    if author_id != NOBODY and count > MOST_DRAFTS:
        raise UserError(
            f"You can have {MOST_DRAFTS} drafts on a server, and this makes {count:,}."
            " Remove some, or have a judge approve them."
        )
