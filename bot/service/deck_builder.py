"""Building a deck by picking from lists. Every change is saved at once."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.card_filter import CardFilter
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.decks import building
from bot.catalog.decks.contents import Contents, look_up
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.rules.check import check_deck
from bot.catalog.decks.rules.report import Report, listed
from bot.catalog.personas import GENERIC_IMMORTAL, Persona, generic_immortal, typed_attributes
from bot.errors import UserError
from bot.service.decks import Decks, NamedDeck
from bot.service.library.browsing import Browser
from bot.service.threads import in_thread

_ALL = 100_000  # More cards than a library and a host's lists have of one kind.
_CHANGED = "That tap was on an earlier list, and was not counted. This is the deck as it stands."


class Listing(NamedTuple):
    """A deck, and the cards of one sort that it holds and that it may take."""

    deck: NamedDeck
    contents: Contents
    report: Report
    held: list[CardRecord]
    allowed: list[CardRecord]


def card_key(card: CardRecord) -> str:
    """Stands for the card in a menu or a button, where its id may not fit."""
    return hashlib.blake2b(card.id.encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class DeckBuilder:
    decks: Decks
    browser: Browser
    format: str

    async def personas(self) -> list[tuple[Persona, CardRecord | None]]:
        cards = (await self.browser.search(CardFilter(kind="persona"), 0, _ALL)).cards
        catalog = (await self.decks.catalog()).with_cards(card for card in cards if card.origin == "library")
        return await in_thread(building.personas_for, self.format, catalog)

    async def choose_persona(self, key: str | None, name: str, attributes: str = "") -> NamedDeck:
        """With no key, it starts a deck from the basics. An empty name is no Persona."""
        figures = None
        if name == GENERIC_IMMORTAL:
            figures = generic_immortal(typed_attributes(attributes)).attributes
        elif name and name not in {persona.name for persona, _ in await self.personas()}:
            raise UserError("That Persona is no longer in this server's library. Pick another.")
        if key is None:
            deck = replace(building.basics(), persona=name, attributes=figures)
            return await self.decks.create(f"My {name.removeprefix('The ') or 'deck'}", deck)
        changed, _ = await self.decks.edit(key, lambda deck, _: (replace(deck, persona=name, attributes=figures), ""))
        return changed

    async def listing(self, key: str, filter: CardFilter) -> Listing:
        deck = await self.decks.keyed(key)
        catalog = await self.decks.catalog(deck.deck)
        cards = (await self.browser.search(filter, 0, _ALL)).cards
        return await in_thread(self._listing, deck, catalog, cards)

    def _listing(self, deck: NamedDeck, catalog: Catalog, cards: Sequence[CardRecord]) -> Listing:
        contents = look_up(deck.deck, catalog, self.format)
        ids = {card.id for card in cards}
        held = {copies.card.id: copies.card for copies in contents.known if copies.card.id in ids}
        report = check_deck(deck.deck, self.format, catalog)
        return Listing(deck, contents, report, list(held.values()), building.may_hold(cards, contents))

    async def change(self, key: str, filter: CardFilter, seen: Mapping[str, int], by: int) -> tuple[str, str]:
        """Adds or removes one copy of each card. Returns the deck's key, and what was done.

        `seen` has, by `card_key`, the copies that the player saw. So a tap that arrives twice counts once.
        """
        listing = await self.listing(key, filter)
        offered = {card_key(card): card for card in (listing.allowed if by > 0 else listing.held)}
        if not seen or not offered.keys() >= seen.keys():
            return key, _CHANGED
        cards = [offered[one] for one in seen]

        def edit(deck: DeckList, catalog: Catalog) -> tuple[DeckList, str]:
            for card in cards:
                contents = look_up(deck, catalog, self.format)
                if building.copies_of(card, contents) != seen[card_key(card)]:
                    raise _Stale
                deck = building.with_copies(catalog.get(card.id) or card, by, contents)
            return deck, f"{'Added' if by > 0 else 'Removed'} {listed([f'1 {card.name}' for card in cards])}."

        try:
            changed, done = await self.decks.edit(key, edit, [card.title for card in cards])
        except _Stale:
            return key, _CHANGED
        return changed.key, done


class _Stale(Exception):
    pass
