"""The use cases of the servers' libraries.

A card is its author's draft until a judge approves it. A viewer sees the approved cards of one server and their own
drafts there; a judge also sees the drafts that were submitted. The interface checks who is a judge.
Each method takes the server's id, which is None in a direct message: there the library is empty, and takes no card.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.catalog.card_filter import MOST_WORDS, CardFilter
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, load_catalog
from bot.errors import UserError
from bot.service.library import importing, playing, saving
from bot.service.library.cards import LibraryCard, checked, loaded, stored
from bot.service.library.importing import ImportPreview
from bot.service.threads import in_thread
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.library import reading, writing
from bot.store.library.reading import NOBODY
from bot.store.library.writing import Person
from bot.text import fold, one_line

__all__ = ["ImportPreview", "Library", "LibraryCard", "Page", "Person"]

LONGEST_NOTE = 500
_GONE = "This server's library has no such card. It may have been removed."


class Page(NamedTuple):
    cards: list[LibraryCard]
    total: int


@dataclass(frozen=True)
class Library:
    database: Database
    data_folder: Path
    clock: Callable[[], float]

    async def host_catalog(self) -> Catalog:
        return await in_thread(load_catalog, self.data_folder)

    async def catalog_for(
        self, server_id: int | None, user_id: int, names: Collection[str], use: playing.Use = "reading"
    ) -> Catalog:
        """The host's catalog, with the library cards that these names may mean, the user's drafts among them."""
        host = await self.host_catalog()
        if server_id is None:
            return host
        found = await self.database.read(playing.cards_named, host, server_id, user_id, names)
        return await in_thread(playing.with_library, host, found, use) if found else host

    async def named(self, server_id: int | None, user_id: int, name: str) -> list[LibraryCard]:
        """The cards with exactly this name, full name, id or printed number: the user's drafts, then the approved."""
        if server_id is None:
            return []
        host = await self.host_catalog()
        found = await self.database.read(playing.cards_named, host, server_id, user_id, [name])
        meant = {card.id for card in Catalog((one.card for one in found), host.personas).named(name)}
        return sorted((one for one in found if one.card.id in meant), key=lambda one: one.approved)

    async def get(self, server_id: int | None, user_id: int, number: int, *, judge: bool = False) -> LibraryCard:
        """The version with this number, current or not. Raises UserError unless the user may see it."""
        return await self.database.read(_visible, server_id, user_id, number, judge)

    async def suggest(
        self, server_id: int | None, user_id: int, typed: str, limit: int = 25, *, personas: bool = False
    ) -> list[LibraryCard]:
        """For autocomplete: cards whose title, owners and set hold the words begun. A draft hides its approved card."""
        if server_id is None:
            return []
        words = fold(typed[:200]).split()[:MOST_WORDS]
        found = await self.database.read(reading.suggested, server_id, user_id, words, limit, personas)
        return list(map(loaded, found))

    async def search(
        self, server_id: int | None, user_id: int, filter: CardFilter, offset: int = 0, limit: int = 25
    ) -> Page:
        """The library cards that meet the filter, by name. A draft hides its approved card; user 0 has no drafts."""
        if server_id is None:
            return Page([], 0)
        found, total = await self.database.read(reading.searched, server_id, user_id, filter.patterns(), offset, limit)
        return Page(await in_thread(lambda: list(map(loaded, found))), total)

    async def drafts(self, server_id: int | None, user_id: int) -> list[LibraryCard]:
        if server_id is None:
            return []
        found = await self.database.read(reading.of_author, server_id, user_id)
        return await in_thread(lambda: list(map(loaded, found)))

    async def all_approved(self, server_id: int | None) -> list[LibraryCard]:
        """Every approved card, by name. It loads them all, so it is for an export only."""
        return await self.drafts(server_id, NOBODY)

    async def submitted(self, server_id: int | None, offset: int = 0, limit: int = 25) -> Page:
        """For a judge: the drafts that wait for one, oldest first."""
        if server_id is None:
            return Page([], 0)
        found, total = await self.database.read(reading.submitted, server_id, offset, limit)
        return Page(list(map(loaded, found)), total)

    async def history(self, server_id: int | None, user_id: int, card_id: str) -> list[LibraryCard]:
        """The card's versions that were approved or are the user's own, newest first."""
        if server_id is None:
            return []
        return list(map(loaded, await self.database.read(reading.history, server_id, user_id, card_id)))

    async def save(
        self, server_id: int | None, author: Person, card: CardRecord, *, replaces: int | None = None
    ) -> LibraryCard:
        """Makes the card its author's draft, which is no longer submitted. An unchanged card makes no new version.

        `cards.checked` gives the card its id and origin. `replaces` is the number of the version that was edited:
        if that is the author's draft, and the edit renames it, the draft under the old name goes.
        """
        server, card = _server(server_id), await in_thread(checked, card, await self.host_catalog())
        async with self.database.writing() as connection:
            old = await reading.by_number(connection, server, replaces) if replaces else None
            if old and old.author_id == author.id and old.status != "approved" and old.card_id != card.id:
                await writing.remove(connection, server, author.id, old.card_id)
            return await saving.save(connection, server, author, stored(card), self.clock())

    async def submit(self, server_id: int | None, user_id: int, number: int) -> LibraryCard:
        """Lets the judges see the user's draft."""
        async with self.database.writing() as connection:
            await _draft(connection, server_id, user_id, number, judge=False)
            await writing.set_status(connection, [number], "submitted")
            return await _visible(connection, server_id, user_id, number, False)

    async def approve(self, server_id: int | None, judge: Person, number: int) -> LibraryCard:
        """Makes a submitted draft, or the judge's own, the server's version. One edited since is refused."""
        async with self.database.writing() as connection:
            await _draft(connection, server_id, judge.id, number, judge=True)
            await writing.approve(connection, _server(server_id), [number], judge, self.clock())
            await saving.check_room(connection, _server(server_id), NOBODY)
            return await _visible(connection, server_id, judge.id, number, True)

    async def send_back(self, server_id: int | None, judge: Person, number: int, note: str = "") -> LibraryCard:
        """Returns a submitted draft to its author, with the judge's reason."""
        if len(note := one_line(note)) > LONGEST_NOTE:
            raise UserError(f"A note can have {LONGEST_NOTE} characters. Shorten it.")
        async with self.database.writing() as connection:
            draft = await _draft(connection, server_id, judge.id, number, judge=True)
            await writing.set_status(connection, [number], "sent back", note)
            return draft._replace(status="sent back", note=note)

    async def remove(self, server_id: int | None, user_id: int, number: int, *, judge: bool = False) -> LibraryCard:
        """Removes the user's draft or, for a judge, an approved card, with its history. Matches keep their copies."""
        async with self.database.writing() as connection:
            found = await _current(connection, server_id, user_id, number, judge)
            if found.approved and not judge:
                raise UserError("Only a judge can remove an approved card.")
            if not found.approved and found.author_id != user_id:
                raise UserError("Only its author can remove a draft. Send it back instead.")
            await writing.remove(connection, _server(server_id), NOBODY if found.approved else user_id, found.card.id)
            return found

    async def preview_import(
        self, server_id: int | None, user_id: int, cards: Sequence[CardRecord], *, approve: bool
    ) -> ImportPreview:
        """What `apply_import` would change. Raises UserError, which names the card, for one that cannot be kept."""
        new = await in_thread(importing.prepared, cards, await self.host_catalog())
        return await self.database.read(importing.preview, _server(server_id), user_id, new, approve)

    async def apply_import(
        self, server_id: int | None, author: Person, cards: Sequence[CardRecord], *, approve: bool, submit: bool = False
    ) -> ImportPreview:
        """Saves all the cards or none: as approved, for a judge, or else as the author's drafts, submitted or not."""
        new = await in_thread(importing.prepared, cards, await self.host_catalog())
        return await self.database.write(
            importing.apply, _server(server_id), author, new, approve, submit, self.clock()
        )


def _server(server_id: int | None) -> int:
    if server_id is None:
        raise UserError("A card library belongs to a server. Use this on the server where you play.")
    return server_id


async def _visible(
    connection: Connection, server_id: int | None, user_id: int, number: int, judge: bool
) -> LibraryCard:
    found = await reading.by_number(connection, _server(server_id), number) if 0 < number < 2**63 else None
    if found and (found.status == "approved" or found.author_id == user_id or (judge and found.status == "submitted")):
        return loaded(found)
    raise UserError(f"{_GONE[:-1]}, edited or sent back." if judge else _GONE)


async def _current(
    connection: Connection, server_id: int | None, user_id: int, number: int, judge: bool
) -> LibraryCard:
    found = await _visible(connection, server_id, user_id, number, judge)
    if not found.current:
        raise UserError("The card has changed since this message, so nothing was done. Open it again.")
    return found


async def _draft(connection: Connection, server_id: int | None, user_id: int, number: int, judge: bool) -> LibraryCard:
    found = await _current(connection, server_id, user_id, number, judge)
    if found.approved:
        raise UserError("That card is approved already.")
    return found
