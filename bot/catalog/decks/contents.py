"""The cards of a deck list: its names looked up in the catalog, for one format."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from msgspec import structs

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, shipped_catalog
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.editions import editions, is_misspelt
from bot.catalog.decks.starters import starters
from bot.catalog.decks.titles import CardTitles, bare_title, in_type_two, is_slip, persona_name
from bot.catalog.errata import first_edition, second_edition
from bot.catalog.personas import GENERIC_IMMORTAL, Persona
from bot.text import fold
from bot.vocabulary import FORMATS

PRE_GAME_TAG = " (Pre-Game)"  # After the name of an unknown Pre-Game card whose title a known card has.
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
    misspelt: bool = False  # It is a slip for the first choice, so it is not taken for a card of its own.
    reprint: bool = False  # Only a First Edition card of this name is known, and the deck holds a later one.

    @property
    def title(self) -> str:
        """The title of the unknown card."""
        return self.entry.name.removesuffix(PRE_GAME_TAG)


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
    def unknown_pre_game(self) -> list[Question]:
        return [question for question in self.unknown if question.entry.pre_game]

    @property
    def untaught(self) -> dict[str, str]:
        """What a player has yet to teach: a Persona with no card, unknown cards, and cards with no grid.

        Each title comes with a name that means it outside this deck, where it might be another Persona's card.
        """
        lacks_card = self.titles.type_two and not self.persona_card and self.titles.persona != GENERIC_IMMORTAL
        names = {self.deck.persona: self.deck.persona} if self.deck.persona and (lacks_card or not self.persona) else {}
        for name in (name_to_teach(question.entry.name) for question in self.unknown):
            shared = any(map(in_type_two, self.titles.catalog.named(name)))
            names[name] = f"{name} ({self.titles.persona or 'Generic'})" if shared else name
        return names | {one.name: one.card.full_name for one in self.known if one.card.lacks_grid}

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
        # A weapon lets in its own cards, and changes no other deck rule.
        unknown = [one.title for one in self.unknown_pre_game if fold(one.title) not in self.titles.catalog.weapons]
        return next(iter(names + unknown), "")


def look_up(deck: DeckList, catalog: Catalog, format: str = "classic") -> Contents:
    deck = _with_taught_persona(deck, catalog)
    name = persona_name(deck.persona, catalog) if deck.persona else ""
    weapons = tuple(bare_title(entry.name) for entry in deck.entries if _may_be_weapon(entry, catalog))
    titles = CardTitles(catalog, name or deck.persona, format == "type2", weapons)
    persona = catalog.persona(name) or (Persona(name) if name else None)
    if name == GENERIC_IMMORTAL:
        persona = Persona(name, deck.attributes)  # type: ignore[arg-type]  # Five, as read_attributes gives them.
    # A starter means the shipped cards, whatever a host imports under the same titles.
    is_starter = any(deck == starter.deck for starter in starters(format))
    source = replace(titles, catalog=shipped_catalog()) if is_starter else titles
    card = next((card for card in source.meanings(deck.persona) if card.kind == "persona"), None)
    if card and persona and second_edition(card) and not (titles.type_two or persona.later or deck.persona != name):
        card = None
    meant = [(entry, source.meanings(entry.name)) for entry in deck.entries]
    reprints = _reprints(deck, meant, titles)
    meant = [(entry, () if entry in reprints else cards) for entry, cards in meant]
    # A Type Two deck may name its Persona, but gets no First Edition power. A First Edition deck fails anyway.
    only_later = titles.type_two and all(in_type_two(cards[0]) for _, cards in meant if cards)
    if card and persona and only_later and first_edition(card):
        card, persona = None, structs.replace(persona, attributes=None, master_limit=None)
    elif card and persona and card.origin == "library" and not (first_edition(card) or persona.later):
        persona = structs.replace(persona, master_limit=None)
    contents = Contents(deck, format, titles, persona, card)
    stated = {cards[0] for _, cards in meant if len(cards) == 1}
    lenders = {card.owners for card in stated}
    for entry, cards in meant:
        if not cards:
            # A real deck has many unknown titles, which must not use up the searches that a slip needs.
            room = _MAX_SUGGESTED * (2 if is_misspelt(entry.name, catalog) else 1)
            if entry in reprints or sum(not one.reprint for one in contents.questions) >= room:
                contents.questions.append(Question(entry, (), known=False, reprint=entry in reprints))
            else:
                contents.questions.append(_unknown(entry, titles))
            continue
        if len(cards) > 1:
            contents.questions.append(Question(entry, cards, known=True))
        # Richie may borrow once from each Persona, so a stand-in comes from one that he has not used.
        unlisted = [card for card in cards if card not in stated] or cards
        stand_in = next((card for card in cards if card.owners and card.owners not in lenders), unlisted[0])
        lenders.add(stand_in.owners)
        contents.known.append(CardCopies(entry.count, entry.name, stand_in, cards if len(cards) > 1 else ()))
    return contents


def name_to_teach(name: str) -> str:
    """An entry's name as a card's. “Watcher (Pre-Game)” means a card that is taught as “Watcher: Pre-Game”."""
    return name.replace(PRE_GAME_TAG, ": Pre-Game")


def usual_format(deck: DeckList, catalog: Catalog) -> str:
    """The format whose cards the list most likely means, for showing and editing it."""
    early, later = editions(deck.persona, (entry.name for entry in deck.entries), catalog)
    return "type2" if later and later >= early else "classic"


def _with_taught_persona(deck: DeckList, catalog: Catalog) -> DeckList:
    """A Persona that was unknown at the import was stored as a card."""
    for entry in () if deck.persona else deck.entries:
        if any(card.kind == "persona" for card in catalog.named(entry.name)[:1]):
            return structs.replace(deck.plus([structs.replace(entry, count=-entry.count)]), persona=entry.name)
    return deck


def _may_be_weapon(entry: DeckEntry, catalog: Catalog) -> bool:
    return entry.pre_game or fold(entry.name) in catalog.weapons


def _reprints(
    deck: DeckList, meant: list[tuple[DeckEntry, tuple[CardRecord, ...]]], titles: CardTitles
) -> set[DeckEntry]:
    """In a Type Two list that shows itself to be of later cards, the entries that name only First Edition ones."""
    early = {
        entry
        for entry, cards in meant
        if titles.type_two and cards and not (in_type_two(cards[0]) or titles.names_the_printing(entry.name, cards[0]))
    }
    names = (entry.name for entry in deck.entries)
    return early if early and editions(deck.persona, names, titles.catalog).later else set()


def _unknown(entry: DeckEntry, titles: CardTitles) -> Question:
    others = titles.only_others(entry.name)
    near = titles.suggestions(entry.name)
    near = [card for card in near if card.pre_game] if entry.pre_game else near
    # A library may well hold titles that are one letter apart, and Type Two has many that we lack.
    misspelt = any(
        not others
        and card.origin in ("shipped", "costs", "imported")
        and (in_type_two(card) or not titles.type_two)
        and (is_slip(entry.name, card.title) or is_slip(entry.name, card.name))
        for card in near[:1]
    )
    if titles.type_two and not any(is_slip(entry.name, card.title) and not others for card in near[:1]):
        near = [card for card in near if in_type_two(card)]
    return Question(entry, tuple(near), known=False, misspelt=misspelt)
