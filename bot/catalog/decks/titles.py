"""Looking up a card by name for one Persona's deck, and choosing a name that means only that card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.catalog.cards import SERIES_EDITION, CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.errata import first_edition
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.catalog.search import MAX_QUERY, described, near_misses, search_cards
from bot.text import fold

_SERIES_CODES = {"se", "ts", "series", "theseries", "thetvseries"}
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def in_type_two(card: CardRecord) -> bool:
    """Whether Type Two allows the card. The basics and Head Shot are in every edition, so they always pass."""
    return not first_edition(card) or card.basic or card.title == "Head Shot"


@dataclass(frozen=True)
class CardTitles:
    catalog: Catalog
    persona: str = ""
    type_two: bool = False  # Then a later edition's card is preferred, as no other may be played.

    def meanings(self, name: str, hints: Sequence[str] = (), card_set: str = "") -> tuple[CardRecord, ...]:
        """The cards that the name may mean: the Persona's own version, else the generic one, from the earliest set."""
        cards = self._versions(name, hints, card_set)
        if self._may_be_own(name, cards) and not (card_set and self.knows_set(card_set)):
            kinds = {_squeezed(word) for card in cards for word in (card.kind, card.part)}
            if not any(self._fits(cards[0], hint) for hint in hints if _squeezed(hint) not in kinds):
                return ()
        return cards

    def only_others(self, name: str) -> tuple[CardRecord, ...]:
        """Other Personas' cards of this title, if the name may instead mean an unknown card of this Persona."""
        cards = self._versions(name)
        return cards if self._may_be_own(name, cards) else ()

    def _may_be_own(self, name: str, cards: Sequence[CardRecord]) -> bool:
        """Whether this Persona, whose cards the catalog lacks, may have its own card of this title."""
        return (
            any(card.owners and self.persona not in card.owners for card in cards)
            and self.persona in self.catalog.personas_without_cards
            and fold(name) in self.catalog.names[0]
            and not any(card.pre_game or card.kind == "persona" for card in cards)
            and all(self.catalog.persona(owner) for card in cards for owner in card.owners)
        )

    def _versions(self, name: str, hints: Sequence[str] = (), card_set: str = "") -> tuple[CardRecord, ...]:
        cards = self.catalog.named(name) or self._bracketed(name)
        if card_set and self.knows_set(card_set):
            cards = tuple(card for card in cards if _in_set(card, card_set))
        for hint in hints:
            fitting = tuple(card for card in cards if self._fits(card, hint))
            if not fitting and self.catalog.persona(hint):  # That Persona has no such card, but may use a generic.
                cards = tuple(card for card in cards if not card.owners)
            cards = fitting or cards
        if self.type_two:
            cards = tuple(card for card in cards if not first_edition(card)) or cards
        best = [card for card in cards if self.persona in card.owners] or [c for c in cards if not c.owners] or cards
        return tuple(card for card in best if card.set == best[0].set)

    def name_for(self, card: CardRecord) -> str:
        """The shortest name that means this card in every format."""
        for name in (card.title, card.name, card.full_name, f"{card.full_name} ({card.set})"):
            if (name != card.title or not card.part) and self.always_means(name, card):
                return card.full_name if card.owners and self.persona not in card.owners and name == card.name else name
        return f"{card.name} {card.number}" if self.always_means(f"{card.name} {card.number}", card) else card.id

    def always_means(self, name: str, card: CardRecord) -> bool:
        return all(replace(self, type_two=later).meanings(name) == (card,) for later in (False, True))

    def suggestions(self, name: str) -> list[CardRecord]:
        """What an unknown name may have meant, nearest first, in the versions that this Persona would use."""
        if others := self.only_others(name):
            return list(others)
        name = name[:MAX_QUERY]
        near = described(self.catalog, name) or near_misses(self.catalog, name) or search_cards(self.catalog, name)
        versions = (one for card in near[:25] for one in self._versions(card.title if card.basic else card.name))
        return list({card.id: card for card in versions if card.kind != "persona"}.values())

    def knows_set(self, name: str) -> bool:
        return any(_in_set(card, name) for card in {card.set: card for card in self.catalog}.values())

    def _bracketed(self, name: str) -> tuple[CardRecord, ...]:
        """The cards that fit a name and all the tags after it, as in `Back Away (Richie) [TS-137]`."""
        tags = [tag for group in _BRACKETS.findall(name) for tag in group.split(",")]
        cards = self.catalog.named(_BRACKETS.sub(" ", name)) if tags else ()
        return tuple(card for card in cards if all(self._fits(card, tag) for tag in tags))

    def _fits(self, card: CardRecord, hint: str) -> bool:
        persona = self.catalog.persona(hint)
        owners = (*card.owners, " ".join(card.owners)) if card.owners else ("generic",)
        names = (card.id, card.number, card.part, card.kind, *owners)
        return (
            _squeezed(hint) in {_squeezed(name) for name in names if name}
            or (persona is not None and persona.name in card.owners)
            or _in_set(card, hint)
        )


def persona_name(text: str, catalog: Catalog) -> str:
    """The Persona that the text names, by name or by a Persona card's name. Empty if it names none."""
    if fold(text) in ("generic", "generic immortal"):
        return GENERIC_IMMORTAL
    cards = CardTitles(catalog).meanings(text)
    if cards:
        return next(iter(cards[0].owners), cards[0].title) if cards[0].kind == "persona" else ""
    persona = catalog.persona(text)
    return persona.name if persona else ""


def _in_set(card: CardRecord, name: str) -> bool:
    key = _squeezed(name)
    if card.set == SERIES_EDITION and key in _SERIES_CODES:
        return True
    return key.removeprefix("the") == _squeezed(card.set).removeprefix("the")


@lru_cache(maxsize=4096)
def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")
