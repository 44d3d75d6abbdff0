"""Finding cards among the host's and a server's library together. User 0 sees no draft, as a channel must not."""

from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.catalog.card_filter import CardFilter
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, load_catalog
from bot.catalog.personas import Persona
from bot.catalog.ruling_search import Ruled, begins_a_name, look_up_any, suggest
from bot.catalog.search import MAX_QUERY, NEAR, Found, look_up_persona
from bot.service.library.library import Library, LibraryCard
from bot.service.library.playing import playable
from bot.service.threads import in_thread
from bot.store.library import reading
from bot.text import fold

EVERYONE = reading.NOBODY
_NEAREST = 5
_MOST_ALIKE = 100


class CardPage(NamedTuple):
    cards: list[CardRecord]
    total: int


@dataclass(frozen=True)
class Browser:
    """A draft comes back with the trait `declared`, as it would play."""

    library: Library
    server_id: int | None
    user_id: int

    async def search(self, filter: CardFilter, offset: int, limit: int) -> CardPage:
        """The library's matches by name, then the host's. A library's version of a host's card takes its place."""
        host = await self.library.host_catalog()
        own = await self.library.search(self.server_id, self.user_id, filter, offset, limit)
        rest = await in_thread(filter.among, host)
        replaced = await self._held([card.id for card in rest])
        rest = [card for card in rest if card.id not in replaced]
        start = max(offset - own.total, 0)
        cards = [*_in_order(host, own.cards), *rest[start : start + limit - len(own.cards)]]
        return CardPage(cards, own.total + len(rest))

    async def look_up(self, query: str) -> Found | Ruled | None:
        return await in_thread(look_up_any, await self._catalog_around(query), query)

    async def suggest(self, typed: str, limit: int) -> list[CardRecord | str]:
        """For autocomplete: cards, and titles that only a rulebook has."""
        typed = typed[:MAX_QUERY]
        taught = await self.library.suggest(self.server_id, self.user_id, typed, limit)

        def of_host() -> tuple[Catalog, list[CardRecord | str]]:
            host = load_catalog(self.library.data_folder)
            return host, suggest(host, typed, limit) if not taught or begins_a_name(host, typed) else []

        host, hosts = await in_thread(of_host)
        own = _in_order(host, taught)
        ids = {card.id for card in own}
        found = [*own, *(one for one in hosts if isinstance(one, str) or one.id not in ids)]
        key = fold(typed)

        def rank(one: CardRecord | str) -> tuple[bool, bool]:
            title = fold(one if isinstance(one, str) else one.name)
            return title != key, not title.startswith(key)

        return (sorted(found, key=rank) if own else found)[:limit]

    async def with_personas(self, typed: str) -> Catalog:
        """The host's catalog, with the library's Personas whose names have words that begin so."""
        host = await self.library.host_catalog()
        found = await self.library.suggest(self.server_id, self.user_id, typed, personas=True)
        return host.with_cards(playable(host, found))

    async def persona(self, query: str) -> tuple[Persona, Catalog]:
        """The Persona that the query means, and a catalog with their cards. Raises UserError if it means none."""
        near = await self._catalog_around(query[:MAX_QUERY])
        persona = look_up_persona(near.with_cards(_taught(await self.with_personas(query))), query)
        card = _taught(await self.with_personas(persona.name))
        return persona, (await self._with(CardFilter(owner=persona.name))).with_cards(card)

    async def _with(self, filter: CardFilter) -> Catalog:
        host = await self.library.host_catalog()
        found = await self.library.search(self.server_id, self.user_id, filter, 0, _MOST_ALIKE)
        return host.with_cards(playable(host, found.cards))

    async def _catalog_around(self, query: str) -> Catalog:
        """The host's catalog, with the library cards that the query names, begins, or misses by a slip."""
        catalog = await self.library.catalog_for(self.server_id, self.user_id, [query])
        named = await in_thread(catalog.named, query)
        if self.server_id is None or named or not fold(query):
            return catalog
        begun = await self.library.suggest(self.server_id, self.user_id, query, _MOST_ALIKE)
        names = [one.card.title for one in begun]
        if not names:
            titles = await self.library.database.read(reading.titles, self.server_id, self.user_id)
            near = process.extract(
                fold(query[:MAX_QUERY]), titles, scorer=fuzz.ratio, score_cutoff=NEAR, limit=_NEAREST
            )
            names = [title for title, *_ in near]
        # The host's cards that it may mean are named too, as the library may hold their grids.
        hosts = await in_thread(suggest, catalog, query[:MAX_QUERY], _NEAREST)
        names += [one.title for one in hosts if not isinstance(one, str)]
        return await self.library.catalog_for(self.server_id, self.user_id, names)

    async def _held(self, card_ids: list[str]) -> set[str]:
        if self.server_id is None:
            return set()
        return await self.library.database.read(reading.held, self.server_id, self.user_id, card_ids)


def _in_order(host: Catalog, found: list[LibraryCard]) -> list[CardRecord]:
    by_id = {card.id: card for card in playable(host, found)}
    return [by_id[one.card.id] for one in found]


def _taught(catalog: Catalog) -> list[CardRecord]:
    return [card for card in catalog if card.origin == "library"]
