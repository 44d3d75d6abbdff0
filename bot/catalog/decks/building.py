"""Building a deck from choices: where it starts, and the Personas, weapons and cards that it may take."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from bot.catalog.card_rulings import is_bugged
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, persona_of, shipped_catalog, subtitles
from bot.catalog.decks.contents import CardCopies, Contents
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.rules import copy_limits, owners, pre_game, weapons
from bot.catalog.decks.rules.report import Fault
from bot.catalog.decks.titles import in_type_two
from bot.catalog.errata import first_edition, second_edition
from bot.catalog.personas import GENERIC_IMMORTAL, Persona
from bot.vocabulary import FORMATS

Rule = Callable[[Contents], Iterable[Fault]]


def basics() -> DeckList:
    """The one copy of each basic that every deck needs."""
    return DeckList().plus(DeckEntry(1, card.title) for card in shipped_catalog() if card.basic and not card.reprint_of)


def personas_for(format: str, catalog: Catalog) -> list[tuple[Persona, CardRecord | None]]:
    """Each with the Persona card of the format's edition. Those with one come first, then those with other cards."""
    early = FORMATS[format].series_edition
    cards = [card for card in catalog if first_edition(card) == early]
    by_persona = {persona_of(card): card for card in reversed(cards) if card.kind == "persona"}
    with_cards = {owner for card in cards for owner in card.owners}
    personas = [
        persona
        for persona in catalog.personas
        if persona.name != GENERIC_IMMORTAL and (persona.attributes or not FORMATS[format].attributes)
    ]
    personas.sort(key=lambda one: (one.name not in by_persona, one.name not in with_cards, one.name.casefold()))
    return [(persona, by_persona.get(persona.name)) for persona in personas]


def copies_of(card: CardRecord, contents: Contents) -> int:
    return sum(copies.count for copies in contents.known if copies.card.id == card.id)


def may_hold(cards: Iterable[CardRecord], contents: Contents) -> list[CardRecord]:
    """Those of which the deck may take a copy, its own Persona's and weapons' first.

    The deck rules themselves judge each. Copy limits, gems and points are left to show as faults, since a player
    trades those off while building.
    """
    held = {copies.card.id for copies in contents.known}
    # Only these bear on the weapon and Pre-Game rules for another card, and a library has thousands to judge.
    few = replace(contents, known=[one for one in contents.known if one.card.pre_game or one.card.deck_bars])
    by_owner, by_weapon = _allows(owners.faults, contents), _allows(_weapons_and_pre_game, few)
    by_weapon_in_full = _allows(_weapons_and_pre_game, contents)
    by_number = _allows(copy_limits.faults, contents)
    alike: dict[object, bool] = {}

    def allowed(card: CardRecord) -> bool:
        if card.kind == "persona" or (not in_type_two(card) if contents.titles.type_two else is_bugged(card)):
            return False
        if card.basic and card.reprint_of and card.id not in held and not FORMATS[contents.format].attributes:
            return False  # Printings of a basic differ only in cost.
        if card.master and card.id not in held and not by_number(card):
            return False
        if card.id in held or card.pre_game or card.deck_bars or card.allowance:
            return (not card.owners or by_owner(card)) and by_weapon_in_full(card)
        if (key := (card.owners, card.signature, card.reserved, card.for_weapon)) not in alike:
            alike[key] = not card.owners or by_owner(card)
        return alike[key] and by_weapon(card)

    def order(card: CardRecord) -> tuple[bool, int, str]:
        other_edition = not contents.titles.type_two and second_edition(card)
        whose = 1 if not subtitles(card) else 0 if owners.is_own(card, contents) else 2
        return other_edition, whose, card.name.casefold()

    return sorted(filter(allowed, cards), key=order)


def _weapons_and_pre_game(contents: Contents) -> Iterator[Fault]:
    yield from weapons.faults(contents)
    yield from pre_game.faults(contents)


def _allows(rule: Rule, contents: Contents) -> Callable[[CardRecord], bool]:
    """Whether one more copy of a card brings no new fault that is certain."""
    before = set(rule(contents))

    def allows(card: CardRecord) -> bool:
        others = [copies for copies in contents.known if copies.card.id != card.id]
        added = CardCopies(copies_of(card, contents) + 1, card.name, card)
        return all(fault in before or not fault.certain for fault in rule(replace(contents, known=[*others, added])))

    return allows


def with_copies(card: CardRecord, change: int, contents: Contents) -> DeckList:
    """The deck with one copy more or fewer, under the name that it already uses for the card."""
    names = (copies.name for copies in contents.known if copies.card.id == card.id)
    name = next(names, None) or contents.titles.name_for(card)
    entry = next((one for one in contents.deck.entries if one.name == name), DeckEntry(0, name, card.pre_game))
    return contents.deck.plus([structs.replace(entry, count=change)])


def gems_held(contents: Contents) -> Counter[str]:
    """The Endurance's gems, as far as they are known."""
    gems = (gem for copies in contents.endurance for gem in (copies.card.gems or ()) * copies.count)
    return Counter(gem for gem in gems if gem != "master")
