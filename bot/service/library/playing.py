"""Which library cards a player's deck and matches use."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.service.library.cards import MOST_TITLE_WORDS, LibraryCard, loaded, number_key
from bot.service.library.drafts import as_played
from bot.store.connection import Connection
from bot.store.library import reading
from bot.text import fold

# To read, a draft is as it was written. In a deck it overrules no known card, and in a match it is limited further.
Use = Literal["reading", "deck", "match"]

MOST_FOUND = 2000
_MOST_WORDS = MOST_TITLE_WORDS + 8


async def cards_named(
    connection: Connection, host: Catalog, server_id: int, user_id: int, names: Collection[str]
) -> list[LibraryCard]:
    """The approved cards and the user's drafts that these names may mean. A name may add an owner or a set."""
    titles = {fold(card.title) for name in names for card in host.named(name)}
    for words in (fold(name[:300]).split()[:_MOST_WORDS] for name in names):
        titles.update(" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    numbers = {number_key(name[:300]) for name in names}
    return list(map(loaded, await reading.titled(connection, server_id, user_id, titles, numbers, MOST_FOUND)))


def with_library(host: Catalog, found: Collection[LibraryCard], use: Use) -> Catalog:
    if use == "reading":
        return host.with_cards(playable(host, found))
    known = host.with_cards(one.card for one in found if one.approved)
    drafts = (as_played(one.card, known, in_match=use == "match") for one in found if not one.approved)
    return known.with_cards(map(_marked, filter(None, drafts)))


def playable(host: Catalog, found: Collection[LibraryCard]) -> list[CardRecord]:
    """The cards as they were written, with a draft in place of its approved card."""
    cards = {one.card.id: one.card for one in found if one.approved}
    return list((cards | {one.card.id: _marked(one.card) for one in found if not one.approved}).values())


def _marked(draft: CardRecord) -> CardRecord:
    """By the trait `declared`, the engine knows that a card is its player's word."""
    return replace(draft, traits=(*draft.traits, "declared"))
