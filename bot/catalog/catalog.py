"""Every known card and Persona, and finding one by its exact name."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from bot.catalog.cards import CardRecord
from bot.catalog.errata import first_edition, later_edition, second_edition
from bot.catalog.imports.merge import merged_cards, merged_personas
from bot.catalog.imports.stored import Stamp, read_list, stamp
from bot.catalog.personas import GENERIC_IMMORTAL, Persona
from bot.catalog.shipped import shipped_cards, shipped_personas
from bot.errors import UserError
from bot.text import fold

_NOT_A_NAME = {"the", "and", "st", "general"}
_WHOLE_LISTS = ("shipped", "costs", "imported")

Names = tuple[dict[str, list[CardRecord]], ...]


class Catalog:
    def __init__(self, cards: Iterable[CardRecord], personas: Iterable[Persona]) -> None:
        self.cards = tuple(cards)
        self.personas = tuple(personas)
        self._by_id = {card.id: card for card in self.cards}

    def __iter__(self) -> Iterator[CardRecord]:
        return iter(self.cards)

    def get(self, card_id: str) -> CardRecord | None:
        return self._by_id.get(card_id)

    def with_cards(self, cards: Iterable[CardRecord]) -> "Catalog":
        """This catalog and these cards. One with the id of a card that is here takes that card's place."""
        added = {card.id: card for card in cards}
        return _Extended(self, added) if added else self

    def named(self, name: str) -> tuple[CardRecord, ...]:
        """Every card that this names exactly, whatever its case and punctuation. Earlier sets come first.

        A name is a title, a title and part, either with a Persona or set, a number, or else a part alone.
        """
        key = fold(name)
        return tuple(next((index[key] for index in self.names if key in index), ()))

    def named_in(self, name: str, *, type_two: bool) -> tuple[CardRecord, ...]:
        """The cards that this names in a format. Outside Type Two, a 2nd Edition card takes no other card's name."""
        key = fold(name)
        others = ([card for card in index.get(key, ()) if not second_edition(card)] for index in self.names)
        return tuple(() if type_two else next(filter(None, others), ())) or self.named(name)

    def versions(
        self, name: str, persona: str | None = None, *, type_two: bool = False, weapons: Iterable[str] = ()
    ) -> tuple[CardRecord, ...]:
        """What the name means to a player of this Persona and these Weapons of Choice, in the order of `preferred`.

        More than one card means that the name leaves it open.
        """
        return preferred(self.named_in(name, type_two=type_two), (persona or "", *weapons), type_two=type_two)

    def persona(self, name: str) -> Persona | None:
        """The Persona with this name, or with this word of a name if only one has it: `richie`, `kurgan`."""
        return self.personas_by_name.get(fold(name))

    def persona_card(self, persona: Persona, *, type_two: bool = False) -> CardRecord | None:
        """Outside Type Two, a First Edition Persona never gets a 2nd Edition card."""
        cards = [card for card in self.cards if card.kind == "persona" and persona.name == persona_of(card)]
        if not (type_two or persona.later):
            cards = [card for card in cards if not second_edition(card)]
        return next(iter(preferred(cards, (), type_two=type_two)), None)

    def own_cards(self, persona: Persona) -> list[CardRecord]:
        return [card for card in self.cards if persona.name in card.owners and card.kind != "persona"]

    @cached_property
    def personas_without_cards(self) -> frozenset[str]:
        """Those who have cards of their own in print, but none in any list that we hold."""
        # The 2nd Edition and a library hold stray cards of a Persona, and never the whole list.
        listed = (card for card in self.cards if not second_edition(card) and card.origin in _WHOLE_LISTS)
        owners = {owner for card in listed if card.kind != "persona" and not card.pre_game for owner in card.owners}
        return frozenset(persona.name for persona in self.personas) - owners - {GENERIC_IMMORTAL}

    @cached_property
    def weapons(self) -> dict[str, str]:
        """By folded name, each Weapon of Choice that is a card here or that a card names."""
        names = [
            name for card in self.cards for name in (card.for_weapon, card.deck_weapon, card.weapon and card.title)
        ]
        return {fold(name): name for name in names if name}

    @cached_property
    def names(self) -> Names:
        """Folded names, in tiers: a real title outranks a qualified one, which outranks a bare part."""
        return self._index(self.cards)

    def _index(self, cards: Sequence[CardRecord]) -> Names:
        tiers: Names = (defaultdict(list), defaultdict(list), defaultdict(list))
        short: dict[str, list[str]] = defaultdict(list)
        for key, persona in self.personas_by_name.items():
            short[persona.name].append(key)
        # Where a card has no part, the bare title is its whole name and must not mean its siblings too.
        partless = {(card.set, card.owners, card.title) for card in cards if not card.part}
        for card in cards:
            plain = {fold(card.name), *map(fold, card.aliases)}
            if (card.set, card.owners, card.title) not in partless:
                plain.add(fold(card.title))
            owners = {key for owner in card.owners for key in short.get(owner) or [fold(owner)]} or {"generic"}
            owners.add(fold(" ".join(card.owners)) or "generic")
            owners |= {fold(card.for_weapon)} - {""}
            sets = {fold(card.set), fold(card.set).removeprefix("the ")}
            tags = owners | sets | {f"{owner} {card_set}" for owner in owners for card_set in sets}
            qualified = {f"{name} {tag}" for name in plain for tag in tags}
            qualified |= {f"{owner}{s} {name}" for name in plain for owner in owners for s in ("", "s")}
            qualified.add(fold(card.id))
            if number := fold(card.number):
                numbers = {number, re.sub(r" 0+(?=[0-9])", " ", number)}
                qualified |= {*numbers, *(typed.replace(" ", "") for typed in numbers)}
                qualified |= {f"{name} {number}" for name in plain}
            loose = {fold(card.part)} if not card.part.isdigit() and not second_edition(card) else set()
            if card.kind == "persona":
                loose |= owners
            for tier, keys in zip(tiers, (plain, qualified, loose), strict=True):
                for key in keys - {""}:
                    tier[key].append(card)
        return tuple(dict(tier) for tier in tiers)

    @cached_property
    def shared_titles(self) -> dict[str, list[CardRecord]]:
        """By folded title, the cards of each title that names different cards, told apart by their parts."""
        titles = defaultdict(list)
        for card in self.cards:
            titles[fold(card.title)].append(card)
        return {
            title: cards
            for title, cards in titles.items()
            if len({card.part for card in cards}) > 1 and not cards[0].basic
        }

    @cached_property
    def full_names(self) -> list[tuple[str, CardRecord]]:
        """Each card's folded full name, with a space before every word."""
        return [(f" {fold(card.full_name)}", card) for card in self.cards]

    @cached_property
    def personas_by_name(self) -> dict[str, Persona]:
        """A later Persona takes no short name from a First Edition one."""
        return _by_name(self.personas) | _by_name([persona for persona in self.personas if not persona.later])


class _Extended(Catalog):
    """A catalog with a few more cards. It indexes only those, and copies the rest from the catalog under it."""

    def __init__(self, base: Catalog, added: dict[str, CardRecord]) -> None:
        self._base, self._added = base, added
        self._by_id = {card.id: card for card in base} | added
        self.cards = tuple(self._by_id.values())
        known = {persona.name for persona in base.personas}
        named = {persona_of(card) for card in added.values() if card.kind == "persona"} - known
        self.personas = (*base.personas, *(Persona(name, later=True) for name in sorted(named)))

    @cached_property
    def names(self) -> Names:
        replaced = self._index(list(filter(None, map(self._base.get, self._added))))
        tiers = tuple(dict(tier) for tier in self._base.names)
        for tier, old, new in zip(tiers, replaced, self._index(list(self._added.values())), strict=True):
            for key in old.keys() | new.keys():
                named = {card.id: card for card in new.get(key, ())}
                kept = {card.id: card for card in tier.pop(key, ()) if card.id in named or card.id not in self._added}
                if cards := list((kept | named).values()):
                    tier[key] = cards
        return tiers

    @cached_property
    def full_names(self) -> list[tuple[str, CardRecord]]:
        kept = [(name, card) for name, card in self._base.full_names if card.id not in self._added]
        return [*kept, *((f" {fold(card.full_name)}", card) for card in self._added.values())]

    @cached_property
    def personas_by_name(self) -> dict[str, Persona]:
        # An added Persona takes no short name from one that was here.
        whole = {fold(persona.name): persona for persona in self.personas[len(self._base.personas) :]}
        return _by_name(self.personas) | self._base.personas_by_name | whole if whole else self._base.personas_by_name


def persona_of(card: CardRecord) -> str:
    """The Persona whose Persona card this is."""
    return next(iter(card.owners), card.title)


def subtitles(card: CardRecord) -> tuple[str, ...]:
    """The Personas or the weapon that the card belongs to. A Generic card has none."""
    return (*card.owners, card.for_weapon) if card.for_weapon else card.owners


def preferred(cards: Sequence[CardRecord], owners: Collection[str], *, type_two: bool) -> tuple[CardRecord, ...]:
    """Of the cards of one name, those that a player of these Personas and weapons means. Only the earliest set counts.

    It is their own version, else the generic one, else anyone's. In Type Two the plain basic comes before these, and
    a First Edition card after them.
    """
    if type_two:
        basics = [card for card in cards if card.basic and first_edition(card)]
        later = [card for card in cards if later_edition(card) and (card.origin == "imported" or not basics)]
        # A host's list comes first: it gives the grids and gems that the rulebook omits, and decks were built on it.
        cards = sorted(later, key=lambda card: card.origin != "imported") or basics or cards
    else:
        # A library card does not take the place of the First Edition card that a deck was built with.
        listed = [card for card in cards if card.origin != "library" or first_edition(card)]
        cards = listed if any(not card.owners or card.owners[0] in owners for card in listed) else cards
    mine = set(map(fold, owners))
    own = [card for card in cards if not mine.isdisjoint(map(fold, subtitles(card)))]
    best = own or [card for card in cards if not subtitles(card)] or cards
    return tuple(card for card in best if card.set == best[0].set)


def _by_name(personas: Sequence[Persona]) -> dict[str, Persona]:
    words: dict[str, list[Persona]] = defaultdict(list)
    for persona in personas:
        name = fold(persona.name)
        for word in {*name.split(), name.removeprefix("the ")} - _NOT_A_NAME:
            words[word].append(persona)
    unique = {word: sharing[0] for word, sharing in words.items() if len(sharing) == 1}
    return unique | {fold(persona.name): persona for persona in personas}


@cache
def shipped_catalog() -> Catalog:
    return Catalog(shipped_cards(), shipped_personas())


def load_catalog(data_folder: Path | None = None) -> Catalog:
    """The shipped cards, and the lists imported into this data folder. Cheap while no list has changed."""
    lists = stamp(data_folder) if data_folder else ()
    return _with_lists(data_folder, lists) if data_folder and lists else shipped_catalog()


@lru_cache(maxsize=1)
def _with_lists(data_folder: Path, lists: Stamp) -> Catalog:
    imported = []
    for name, *_ in lists:
        try:
            imported += read_list(data_folder, name)
        except UserError as error:  # One damaged list must not take the other cards with it.
            logging.getLogger(__name__).warning("%s", error)
    cards = merged_cards(imported)
    return Catalog(cards, merged_personas(cards))
