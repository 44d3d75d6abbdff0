"""One user's decks, the same on every server."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from rapidfuzz import fuzz, process

from bot.catalog.catalog import Catalog, load_catalog
from bot.catalog.decks import editing
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.files.listing import tidy
from bot.catalog.decks.files.reading import read_deck
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import Starter, find_starter, starters
from bot.engine import Deck
from bot.errors import UserError
from bot.service.library.library import Library
from bot.service.threads import in_thread
from bot.store import decks as store
from bot.store.connection import Connection
from bot.store.database import Database
from bot.text import fold

MAX_DECKS = 50
MAX_NAME = 60
_VERSION = 1
_CHANGED_MEANWHILE = "The deck was being changed by another command, so nothing was done. Try again."

Edit = Callable[[DeckList, Catalog], tuple[DeckList, str]]


class NamedDeck(NamedTuple):
    key: str  # A stored deck's id or a starter's key, for buttons.
    name: str
    deck: DeckList
    format: str = ""  # Only a starter is made for one.

    @property
    def is_starter(self) -> bool:
        return bool(self.format)


# Hands the user a copy of a deck that is about to go. If it raises, the deck stays.
BackUp = Callable[[NamedDeck], Awaitable[None]]


class Imported(NamedTuple):
    saved: NamedDeck
    replaced: NamedDeck | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Decks:
    database: Database
    data_folder: Path
    user_id: int
    library: Library | None = None
    server_id: int | None = None  # Whose library the names are looked up in.

    async def catalog(
        self, deck: DeckList | None = None, names: Iterable[str] = (), *, in_match: bool = False
    ) -> Catalog:
        """The host's cards, and those of the server's library that the deck or these names may mean."""
        wanted = {*names, *([deck.persona, *(entry.name for entry in deck.entries)] if deck else ())} - {""}
        if self.library and wanted:
            return await self.library.catalog_for(self.server_id, self.user_id, wanted, "match" if in_match else "deck")
        return await in_thread(load_catalog, self.data_folder)

    async def names_to_add(self, deck: DeckList | None, typed: str) -> list[str]:
        """For autocomplete."""
        taught = await self.library.suggest(self.server_id, self.user_id, typed) if self.library and typed else []
        catalog = await self.catalog(deck, (one.card.title for one in taught))
        return await in_thread(editing.names_to_add, deck, typed, catalog)

    async def own(self) -> list[NamedDeck]:
        return [_loaded(stored) for stored in await self.database.read(store.all_decks, self.user_id)]

    async def choices(self, typed: str, format: str | None = None, *, with_starters: bool = True) -> list[str]:
        """Up to 25 names for autocomplete: the user's decks, then the format's starters."""
        names = list((await self.database.read(store.names, self.user_id)).values())
        names += [starter.name for starter in starters(format) if with_starters]
        return [name for name in dict.fromkeys(names) if all(word in fold(name) for word in fold(typed).split())][:25]

    async def named(self, name: str, format: str | None = None) -> NamedDeck:
        """The user's deck with this name, else a starter by its name or its Persona's."""
        return await self.database.read(self._named, name, format)

    async def keyed(self, key: str) -> NamedDeck:
        return await self.database.read(self._keyed, key)

    async def frozen(self, deck: DeckList, format: str) -> Deck:
        """The deck for a new match."""
        where = "`/deck show` has a menu for each unclear name, and `/deck add` and `/deck remove` change the cards."
        return await in_thread(freeze, deck, format, await self.catalog(deck, in_match=True), where)

    async def import_list(
        self, data: bytes, name: str = "", file_name: str = "", *, back_up: BackUp | None = None
    ) -> Imported:
        """A deck is replaced only if the user gave its name. A name that we choose is always a free one."""
        if name and not fold(name):
            raise UserError("A deck's name needs a letter or a digit. Choose another.")
        deck, title, notes = await in_thread(read_deck, data, host := await self.catalog())
        # Only a reading tells which names to look for in the library.
        if (catalog := await self.catalog(deck, [title])) is not host:
            deck, title, notes = await in_thread(read_deck, data, catalog)
        old = await self.database.read(store.by_name, self.user_id, fold(_short(name))) if name else None
        if old and back_up:
            await back_up(_loaded(old))

        async with self.database.writing() as connection:
            if name and old != await store.by_name(connection, self.user_id, fold(_short(name))):
                raise UserError(_CHANGED_MEANWHILE)
            wanted = next(text for text in (title, Path(file_name).stem, deck.persona, "Deck") if fold(_short(text)))
            saved = await self._save(connection, _short(name) or await self._free_name(connection, wanted), deck)
            return Imported(saved, _loaded(old) if old else None, notes)

    async def create(self, name: str, deck: DeckList) -> NamedDeck:
        """A name that is taken gets a number, so no deck is replaced."""
        if not fold(_short(name)):
            raise UserError("A deck's name needs a letter or a digit. Choose another.")
        async with self.database.writing() as connection:
            return await self._save(connection, await self._free_name(connection, name), deck)

    async def edit(self, key: str, change: Edit, names: Collection[str] = ()) -> tuple[NamedDeck, str]:
        """The changed deck, and what was done. Changing a starter makes a copy of it. `names` are cards to add."""
        # Looking up names may be slow, so it stays outside the transaction, which is guarded instead.
        for _ in range(5):
            before = await self.keyed(key)
            deck, done = await in_thread(change, before.deck, await self.catalog(before.deck, names))
            if saved := await self.database.write(self._save_if_unchanged, before, deck):
                return saved, f"{done} Starters never change, so this is your own copy." if before.is_starter else done
        raise UserError(_CHANGED_MEANWHILE)

    async def delete(self, name: str, *, back_up: BackUp | None = None) -> NamedDeck:
        found = await self.named(name)
        if found.is_starter:
            raise UserError(f"You have no deck called “{name}”, and a starter cannot be deleted.")
        if back_up:
            await back_up(found)
        async with self.database.writing() as connection:
            if await self._keyed(connection, found.key) != found:
                raise UserError(_CHANGED_MEANWHILE)
            await store.delete(connection, self.user_id, int(found.key))
            return found

    async def _named(self, connection: Connection, name: str, format: str | None) -> NamedDeck:
        if stored := await store.by_name(connection, self.user_id, fold(name)):
            return _loaded(stored)
        if starter := find_starter(name, format):
            return _from_starter(starter)
        names = await store.names(connection, self.user_id) | {fold(s.name): s.name for s in starters(format)}
        if not name.strip():
            personas = ", ".join(starter.deck.persona for starter in starters(format))
            raise UserError(f"Choose a deck: one of your own, or the starter of {personas}.")
        near = process.extractOne(fold(name[:100]), list(names), scorer=fuzz.ratio, score_cutoff=60)
        fix = f"Did you mean {names[near[0]]}?" if near else "`/deck list` shows yours, and `/deck import` adds one."
        raise UserError(f"You have no deck called “{_short(name)}”. {fix}")

    async def _keyed(self, connection: Connection, key: str) -> NamedDeck:
        if key.isdecimal() and (stored := await store.by_id(connection, self.user_id, int(key))):
            return _loaded(stored)
        if starter := next((starter for starter in starters() if starter.key == key), None):
            return _from_starter(starter)
        raise UserError("You have no such deck. It may have been deleted: `/deck list` shows yours.")

    async def _save_if_unchanged(self, connection: Connection, before: NamedDeck, deck: DeckList) -> NamedDeck | None:
        if before.is_starter:
            return await self._save(connection, await self._free_name(connection, f"My {deck.persona or 'deck'}"), deck)
        unchanged = await self._keyed(connection, before.key) == before
        return await self._save(connection, before.name, deck) if unchanged else None

    async def _save(self, connection: Connection, name: str, deck: DeckList) -> NamedDeck:
        taken = await store.names(connection, self.user_id)
        if fold(name) not in taken and len(taken) >= MAX_DECKS:
            raise UserError(f"You have {MAX_DECKS} decks, which is the most. Remove one with `/deck delete` first.")
        deck_id = await store.save(
            connection, self.user_id, name, fold(name), _VERSION, msgspec.json.encode(deck).decode()
        )
        return NamedDeck(str(deck_id), name, deck)

    async def _free_name(self, connection: Connection, wanted: str) -> str:
        taken = {*await store.names(connection, self.user_id), *(fold(starter.name) for starter in starters())}
        numbered = (f"{_short(wanted)[: MAX_NAME - 4]} {n}" if n > 1 else _short(wanted) for n in count(1))
        return next(name for name in numbered if fold(name) not in taken)


def _short(name: str) -> str:
    return tidy(name)[:MAX_NAME].strip()


def _from_starter(starter: Starter) -> NamedDeck:
    return NamedDeck(starter.key, starter.name, starter.deck, starter.format)


def _loaded(stored: store.StoredDeck) -> NamedDeck:
    if stored.version > _VERSION:
        raise UserError(f"The deck {stored.name} was saved by a newer version of the bot. Ask the host to upgrade.")
    return NamedDeck(str(stored.deck_id), stored.name, msgspec.json.decode(stored.list, type=DeckList))
