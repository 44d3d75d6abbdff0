"""Which library cards a player's deck and matches use."""

from collections.abc import Collection

from bot.catalog.catalog import Catalog
from bot.service.library.cards import MOST_TITLE_WORDS, LibraryCard, loaded, number_key
from bot.service.library.drafts import as_played
from bot.store.connection import Connection
from bot.store.library import reading
from bot.text import fold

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


def with_library(host: Catalog, found: Collection[LibraryCard], *, in_match: bool) -> Catalog:
    """In a match, a draft has the trait `declared`, by which the engine knows that it is its player's word."""
    known = host.with_cards(one.card for one in found if one.approved)
    drafts = (as_played(one.card, known, in_match=in_match) for one in found if not one.approved)
    return known.with_cards(filter(None, drafts))
