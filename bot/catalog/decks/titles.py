"""Looking up a card by name for one Persona's deck, and choosing a name that means only that card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from bot.catalog.cards import SERIES_EDITION, CardRecord
from bot.catalog.catalog import Catalog, persona_of, preferred, subtitles
from bot.catalog.errata import later_edition, second_edition
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.catalog.search import MAX_QUERY, described, near_misses, search_cards
from bot.text import fold

_LONG_NAME = 12
_SERIES_CODES = {"se", "ts", "series", "theseries", "thetvseries"}
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def in_type_two(card: CardRecord) -> bool:
    """Whether Type Two allows the card. Every edition has the basics, Head Shot and what its rulebook prints."""
    return later_edition(card) or card.basic or card.page is not None or card.title == "Head Shot"


def bare_title(name: str) -> str:
    """The name without the tags in brackets after it."""
    return " ".join(_BRACKETS.sub(" ", name).split()) or name


def is_slip(typed: str, name: str) -> bool:
    """Whether the text is the name but for a slip of one letter, or of two in a long name."""
    typed, name = fold(typed), fold(name)
    slips = 1 + (len(name) >= _LONG_NAME)
    return OSA.distance(typed, name, score_cutoff=slips) <= slips


@dataclass(frozen=True)
class CardTitles:
    catalog: Catalog
    persona: str = ""
    type_two: bool = False  # Then a later edition's card is preferred, as no other may be played.
    weapons: tuple[str, ...] = ()  # The deck's Pre-Game titles, which hold its Weapons of Choice.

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
        if not cards or fold(name) not in self.catalog.names[0] or any(card.pre_game for card in cards):
            return False
        if later_edition(cards[0]) and cards[0].origin != "imported":
            # No Persona's later cards are all known, and a title that was printed for several may be theirs too.
            mine = {fold(one) for one in (self.persona, *self.weapons)}
            owners = {fold(one) for card in cards for one in subtitles(card)}
            shared = len({subtitles(card) for card in self.catalog.named(cards[0].title)}) > 1
            return (
                bool((self.persona or self.weapons) and owners)
                and mine.isdisjoint(owners)
                and shared
                and not _has_part(name, cards)
            )
        return (
            any(card.owners and self.persona not in card.owners for card in cards)
            and self.persona in self.catalog.personas_without_cards
            and all(self.catalog.persona(owner) for card in cards for owner in card.owners)
        )

    def _versions(self, name: str, hints: Sequence[str] = (), card_set: str = "") -> tuple[CardRecord, ...]:
        cards = self._named(name) or self._bracketed(name)
        if card_set and self.knows_set(card_set):
            cards = tuple(card for card in cards if _in_set(card, card_set))
        for hint in hints:
            fitting = tuple(card for card in cards if self._fits(card, hint))
            if not fitting and self.catalog.persona(hint):  # That Persona has no such card, but may use a generic.
                cards = tuple(card for card in cards if not card.owners)
            cards = fitting or cards
        if not self.type_two:
            cards = tuple(card for card in cards if not second_edition(card)) or cards
        return preferred(cards, (self.persona, *self.weapons), type_two=self.type_two)

    def _named(self, name: str) -> tuple[CardRecord, ...]:
        """The cards of the name in this format, and those of another that a hint or a set may yet pick."""
        cards = (*self.catalog.named_in(name, type_two=self.type_two), *self.catalog.named(name))
        return tuple({card.id: card for card in cards}.values())

    def name_for(self, card: CardRecord) -> str:
        """The shortest name that means this card in every format."""
        for name in (card.title, card.name, card.full_name, f"{card.full_name} ({card.set})"):
            if (name != card.title or not card.part) and self._means_no_other(name, card):
                return card.full_name if card.owners and self.persona not in card.owners and name == card.name else name
        return f"{card.name} {card.number}" if self.always_means(f"{card.name} {card.number}", card) else card.id

    def always_means(self, name: str, card: CardRecord) -> bool:
        return all(replace(self, type_two=later).meanings(name) == (card,) for later in (False, True))

    def _means_no_other(self, name: str, card: CardRecord) -> bool:
        """Type Two may leave the name of a First Edition card open, as it does not take that card."""
        early, later = (replace(self, type_two=later).meanings(name) for later in (False, True))
        return early == (card,) and (later == (card,) or not (later or in_type_two(card)))

    def names_the_printing(self, name: str, card: CardRecord) -> bool:
        """Whether the name holds the card's set or number, so that it cannot mean a later printing."""
        tags = [tag for group in _BRACKETS.findall(name) for tag in group.split(",")]
        numbered = bool(re.search(r"\d", name)) and fold(name) not in self.catalog.names[0]
        in_name = _squeezed(card.set).removeprefix("the") in _squeezed(name)
        return numbered or in_name or any(_in_set(card, tag) for tag in tags)

    def suggestions(self, name: str) -> list[CardRecord]:
        """What an unknown name may have meant, nearest first, in the versions that this Persona would use."""
        if others := self.only_others(name):
            return list(others)
        if fold(name) in self.catalog.weapons:
            return []
        name = name[:MAX_QUERY]
        near = described(self.catalog, name) or near_misses(self.catalog, name) or search_cards(self.catalog, name)
        versions = (one for card in near[:25] for one in self._versions(card.title if card.basic else card.name))
        found = list({card.id: card for card in versions if card.kind != "persona"}.values())
        if self.type_two or not found or second_edition(found[0]):
            return found
        return [card for card in found if not second_edition(card)]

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
        names = (card.id, card.number, card.part, card.kind, card.for_weapon, *owners)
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
        return persona_of(cards[0]) if cards[0].kind == "persona" else ""
    persona = catalog.persona(text)
    return persona.name if persona else ""


def _has_part(name: str, cards: Sequence[CardRecord]) -> bool:
    return any(card.part and fold(name) == fold(card.name) for card in cards)


def _in_set(card: CardRecord, name: str) -> bool:
    key = _squeezed(name)
    if card.set == SERIES_EDITION and key in _SERIES_CODES:
        return True
    return key.removeprefix("the") == _squeezed(card.set).removeprefix("the")


@lru_cache(maxsize=4096)
def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")
