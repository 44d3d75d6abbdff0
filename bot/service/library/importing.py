"""Bringing many cards into a library at once."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.errors import UserError
from bot.service.library.cards import checked, loaded, stored
from bot.service.library.saving import MOST_APPROVED, check_room
from bot.store.connection import Connection
from bot.store.library import reading, writing
from bot.store.library.reading import NOBODY
from bot.store.library.writing import NewVersion, Person
from bot.text import clip, one_line

Prepared = dict[str, tuple[CardRecord, NewVersion]]


class ImportPreview(NamedTuple):
    added: list[CardRecord]
    changed: list[tuple[CardRecord, CardRecord]]  # as it is, and as it would be
    unchanged: list[CardRecord]


def prepared(cards: Sequence[CardRecord], host: Catalog) -> Prepared:
    if len(cards) > MOST_APPROVED:
        raise UserError(f"A library holds {MOST_APPROVED:,} cards, and these are {len(cards):,}. Import fewer.")
    found: Prepared = {}
    for given in cards:
        try:
            card = checked(given, host)
            if card.id in found and found[card.id][0] != card:
                raise UserError("Two different cards have that title, subtitle and set. Keep one, or tell them apart.")
        except UserError as error:
            raise UserError(f"“{clip(one_line(given.name), 80)}”: {error}") from error
        found[card.id] = card, stored(card)
    return found


async def preview(
    connection: Connection, server_id: int, user_id: int, cards: Prepared, approve: bool
) -> ImportPreview:
    holder = NOBODY if approve else user_id
    approved = {found.card_id: found for found in await reading.in_use(connection, server_id, NOBODY, cards)}
    held = approved if approve else {f.card_id: f for f in await reading.in_use(connection, server_id, holder, cards)}
    result, more = ImportPreview([], [], []), 0
    for card, version in cards.values():
        old = held.get(card.id) or approved.get(card.id)
        if old and old.record == version.record:
            result.unchanged.append(card)
            continue
        more += card.id not in held
        if old:
            result.changed.append((loaded(old).card, card))
        else:
            result.added.append(card)
    await check_room(connection, server_id, holder, more)
    return result


async def apply(
    connection: Connection, server_id: int, author: Person, cards: Prepared, approve: bool, submit: bool, now: float
) -> ImportPreview:
    result = await preview(connection, server_id, author.id, cards, approve)
    versions = [cards[card.id][1] for card in (*result.added, *(new for _, new in result.changed))]
    numbers = await writing.add_drafts(connection, server_id, author, versions, now)
    if approve:
        await writing.approve(connection, server_id, numbers, author, now)
    elif submit:
        await writing.set_status(connection, numbers, "submitted")
    return result
