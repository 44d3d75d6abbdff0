"""Every known card and Persona, and finding one by its exact name."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

from bot.catalog.cards import CardRecord
from bot.catalog.imports.merge import merged_cards, merged_personas
from bot.catalog.imports.stored import Stamp, read_list, stamp
from bot.catalog.personas import GENERIC_IMMORTAL, Persona
from bot.catalog.shipped import shipped_cards, shipped_personas
from bot.errors import UserError
from bot.text import fold

_NOT_A_NAME = {"the", "and", "st", "general"}


class Catalog:
    def __init__(self, cards: Iterable[CardRecord], personas: Iterable[Persona]) -> None:
        self.cards = tuple(cards)
        self.personas = tuple(personas)
        self._by_id = {card.id: card for card in self.cards}

    def __iter__(self) -> Iterator[CardRecord]:
        return iter(self.cards)

    def get(self, card_id: str) -> CardRecord | None:
        return self._by_id.get(card_id)

    def named(self, name: str) -> tuple[CardRecord, ...]:
        """Every card that this names exactly, whatever its case and punctuation. Earlier sets come first.

        A name is a title, a title and part, either with a Persona or set, a number, or else a part alone.
        """
        key = fold(name)
        return tuple(next((index[key] for index in self.names if key in index), ()))

    def versions(self, name: str, persona: str | None = None) -> tuple[CardRecord, ...]:
        """What the name means in this Persona's deck: their own version, else the generic one, else anyone's.

        Only the earliest set counts. More than one card means that the name leaves it open.
        """
        cards = self.named(name)
        own = [card for card in cards if persona in card.owners]
        best = own or [card for card in cards if not card.owners] or cards
        return tuple(card for card in best if card.set == best[0].set)

    def persona(self, name: str) -> Persona | None:
        """The Persona with this name, or with this word of a name if only one has it: `richie`, `kurgan`."""
        return self._personas_by_name.get(fold(name))

    def persona_card(self, persona: Persona) -> CardRecord | None:
        return next((card for card in self.cards if card.kind == "persona" and persona.name in card.owners), None)

    def own_cards(self, persona: Persona) -> list[CardRecord]:
        return [card for card in self.cards if persona.name in card.owners and card.kind != "persona"]

    @cached_property
    def personas_without_cards(self) -> frozenset[str]:
        """Those who have cards of their own in print, but none in any list that we hold."""
        owners = {owner for card in self.cards if card.kind != "persona" and not card.pre_game for owner in card.owners}
        return frozenset(persona.name for persona in self.personas) - owners - {GENERIC_IMMORTAL}

    @cached_property
    def names(self) -> tuple[dict[str, list[CardRecord]], ...]:
        """Folded names, in tiers: a real title outranks a qualified one, which outranks a bare part."""
        tiers: tuple[dict[str, list[CardRecord]], ...] = (defaultdict(list), defaultdict(list), defaultdict(list))
        short: dict[str, list[str]] = defaultdict(list)
        for key, persona in self._personas_by_name.items():
            short[persona.name].append(key)
        # Where a card has no part, the bare title is its whole name and must not mean its siblings too.
        partless = {(card.set, card.owners, card.title) for card in self.cards if not card.part}
        for card in self.cards:
            plain = {fold(card.name)}
            if (card.set, card.owners, card.title) not in partless:
                plain.add(fold(card.title))
            owners = {key for owner in card.owners for key in short.get(owner) or [fold(owner)]} or {"generic"}
            owners.add(fold(" ".join(card.owners)) or "generic")
            sets = {fold(card.set), fold(card.set).removeprefix("the ")}
            tags = owners | sets | {f"{owner} {card_set}" for owner in owners for card_set in sets}
            qualified = {f"{name} {tag}" for name in plain for tag in tags}
            qualified |= {f"{owner}{s} {name}" for name in plain for owner in owners for s in ("", "s")}
            qualified.add(fold(card.id))
            if number := fold(card.number):
                numbers = {number, re.sub(r" 0+(?=[0-9])", " ", number)}
                qualified |= {*numbers, *(typed.replace(" ", "") for typed in numbers)}
                qualified |= {f"{name} {number}" for name in plain}
            loose = {fold(card.part)} if not card.part.isdigit() else set()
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
    def _personas_by_name(self) -> dict[str, Persona]:
        words: dict[str, list[Persona]] = defaultdict(list)
        for persona in self.personas:
            name = fold(persona.name)
            for word in {*name.split(), name.removeprefix("the ")} - _NOT_A_NAME:
                words[word].append(persona)
        unique = {word: personas[0] for word, personas in words.items() if len(personas) == 1}
        return unique | {fold(persona.name): persona for persona in self.personas}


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
