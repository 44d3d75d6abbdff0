"""The cards of a deck list: its names looked up in the catalog, for one format."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, shipped_catalog
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.starters import starters
from bot.catalog.decks.titles import CardTitles, in_type_two, persona_name
from bot.catalog.errata import first_edition
from bot.catalog.personas import GENERIC_IMMORTAL, Persona
from bot.vocabulary import FORMATS

_MAX_SUGGESTED = 25  # Unknown names for which we look for near misses, which is slow.


@dataclass(frozen=True)
class CardCopies:
    """Copies of a known card."""

    count: int
    name: str
    card: CardRecord
    choices: tuple[CardRecord, ...] = ()  # Where the name means several cards, of which `card` is assumed.


@dataclass(frozen=True)
class Question:
    """An entry that names no card or several, and the cards that it may mean."""

    entry: DeckEntry
    choices: tuple[CardRecord, ...]
    known: bool


@dataclass(frozen=True)
class Contents:
    deck: DeckList
    format: str
    titles: CardTitles
    persona: Persona | None  # None if the list names none, or an unknown one.
    persona_card: CardRecord | None
    known: list[CardCopies] = field(default_factory=list)  # With one card assumed for a name that means several.
    questions: list[Question] = field(default_factory=list)

    @property
    def endurance(self) -> list[CardCopies]:
        return [copies for copies in self.known if not copies.card.pre_game]

    @property
    def pre_game(self) -> list[CardCopies]:
        return [copies for copies in self.known if copies.card.pre_game]

    @property
    def unknown(self) -> list[Question]:
        return [question for question in self.questions if not question.known]

    @property
    def without_persona_card(self) -> bool:
        """Whether Type One's rules for a deck with no Persona card apply. Attributes alone are no such card."""
        generic = not self.deck.persona or (self.titles.persona == GENERIC_IMMORTAL and not self.persona_card)
        return generic and FORMATS[self.format].series_edition

    @property
    def size(self) -> int:
        unknown = sum(question.entry.count for question in self.unknown if not question.entry.pre_game)
        return unknown + sum(copies.count for copies in self.endurance)

    def could_spread(self, card: CardRecord, limit: Callable[[CardRecord], int]) -> bool:
        """Whether copies assumed to be this card may be other cards of their name, with each within its limit."""
        versions = {version for copies in self.known if copies.card == card for version in copies.choices}
        stated = sum(copies.count for copies in self.known if copies.card == card and not copies.choices)
        total = sum(copies.count for copies in self.known if copies.card in versions)
        return bool(versions) and stated <= limit(card) and total <= sum(map(limit, versions))

    def may_change(self, pattern: str) -> str:
        """The name of a card that may change a deck rule: its imported text matches, or it is an unknown Pre-Game."""
        cards = [copies.card for copies in self.known] + ([self.persona_card] if self.persona_card else [])
        names = [card.name for card in cards if card.printed_text and re.search(pattern, card.printed_text, re.I)]
        return next(iter(names + [question.entry.name for question in self.unknown if question.entry.pre_game]), "")


def look_up(deck: DeckList, catalog: Catalog, format: str = "classic") -> Contents:
    name = persona_name(deck.persona, catalog) if deck.persona else ""
    titles = CardTitles(catalog, name, format == "type2")
    persona = catalog.persona(name) or (Persona(name) if name else None)
    if name == GENERIC_IMMORTAL:
        persona = Persona(name, deck.attributes)  # type: ignore[arg-type]  # Five, as read_attributes gives them.
    # A starter means the shipped cards, whatever a host imports under the same titles.
    is_starter = any(deck == starter.deck for starter in starters(format))
    source = CardTitles(shipped_catalog(), name) if is_starter else titles
    card = next((card for card in source.meanings(deck.persona) if card.kind == "persona"), None)
    meant = [(entry, source.meanings(entry.name)) for entry in deck.entries]
    # A Type Two deck may name its Persona, but gets no First Edition power. A First Edition deck fails anyway.
    if card and titles.type_two and first_edition(card) and all(in_type_two(cards[0]) for _, cards in meant if cards):
        card, persona = None, Persona(name)
    contents = Contents(deck, format, titles, persona, card)
    stated = {cards[0] for _, cards in meant if len(cards) == 1}
    lenders = {card.owners for card in stated}
    for entry, cards in meant:
        if not cards:
            near = titles.suggestions(entry.name) if len(contents.questions) < _MAX_SUGGESTED else []
            contents.questions.append(Question(entry, tuple(near), known=False))
            continue
        if len(cards) > 1:
            contents.questions.append(Question(entry, cards, known=True))
        # Richie may borrow once from each Persona, so a stand-in comes from one that he has not used.
        unlisted = [card for card in cards if card not in stated] or cards
        stand_in = next((card for card in cards if card.owners and card.owners not in lenders), unlisted[0])
        lenders.add(stand_in.owners)
        contents.known.append(CardCopies(entry.count, entry.name, stand_in, cards if len(cards) > 1 else ()))
    return contents
