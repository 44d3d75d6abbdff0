"""Changing a deck one card at a time."""

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import Question, look_up, usual_format
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.files.listing import DeckLine, Listing
from bot.catalog.decks.files.reading import entry_for
from bot.catalog.decks.rules.check import ask
from bot.catalog.decks.rules.owners import is_own
from bot.catalog.decks.rules.report import listed
from bot.catalog.decks.titles import persona_name
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.catalog.search import MAX_QUERY, search_cards, search_personas
from bot.errors import UserError
from bot.text import fold


def add_card(deck: DeckList, name: str, count: int, catalog: Catalog) -> tuple[DeckList, str]:
    """The new deck, and what was done. A Persona takes the place of the deck's own."""
    typed = Listing()
    typed.take_field("the card", "persona", name)
    name = typed.lines[0].title
    if deck.persona and fold(name) in catalog.weapons and not catalog.named(name):
        weapon = catalog.weapons[fold(name)]
        return deck.plus([DeckEntry(count, weapon, pre_game=True)]), f"Added the Weapon of Choice {weapon}."
    if persona := persona_name(name, catalog):
        attributes = (typed.attributes or deck.attributes) if persona == GENERIC_IMMORTAL else None
        return replace(deck, persona=persona, attributes=attributes), f"The Persona is now {persona}."
    contents = look_up(deck, catalog, usual_format(deck, catalog))
    cards = contents.titles.meanings(name)
    if len(cards) != 1:
        choices = cards or tuple(contents.titles.suggestions(name))
        raise UserError(f"{ask(Question(DeckEntry(count, name), choices, bool(cards)), contents)} Nothing was added.")
    entry = entry_for(DeckLine("the card", count, name), contents.titles)
    return deck.plus([entry]), f"Added {count} {entry.name}."


def remove_card(deck: DeckList, name: str, count: int, catalog: Catalog) -> tuple[DeckList, str]:
    """The new deck, and what was done."""
    titles = look_up(deck, catalog, usual_format(deck, catalog)).titles
    named = set(titles.meanings(name))
    found = (
        [entry for entry in deck.entries if fold(entry.name) == fold(name)]
        or [entry for entry in deck.entries if named.intersection(titles.meanings(entry.name))]
        or [entry for entry in deck.entries if set(catalog.named(name)).intersection(titles.meanings(entry.name))]
    )
    names_persona = fold(name) == fold(deck.persona) or persona_name(name, catalog) == titles.persona != ""
    if not found and deck.persona and names_persona:
        return replace(deck, persona="", attributes=None), f"Removed the Persona, {deck.persona}."
    if not found:
        raise UserError(f"The deck has no “{name}”. Pick a card from the list that appears as you type.")
    if len({fold(entry.name) for entry in found}) > 1:
        raise UserError(f"Say which to remove: {listed([entry.name for entry in found], 'or')}.")
    entry = found[0]
    count = min(count, entry.count)
    return deck.plus([replace(entry, count=-count)]), f"Removed {count} {entry.name}."


def answer(deck: DeckList, question: Question, card: CardRecord, catalog: Catalog) -> tuple[DeckList, str]:
    """The deck with the card that its owner meant in place of an unknown or unclear name."""
    old = question.entry
    new = DeckEntry(old.count, look_up(deck, catalog).titles.name_for(card), card.pre_game)
    return deck.plus([replace(old, count=-old.count), new]), f"“{old.name}” is now {new.name}."


def names_to_add(deck: DeckList | None, typed: str, catalog: Catalog) -> list[str]:
    """Names for autocomplete: cards that the deck may hold, then Personas, then other Personas' cards."""
    deck = deck or DeckList()
    contents = look_up(replace(deck, entries=tuple(entry for entry in deck.entries if entry.pre_game)), catalog)
    typed = typed[:MAX_QUERY]
    own = catalog.own_cards(contents.persona) if contents.persona else []
    cards = search_cards(catalog, typed, 200) if fold(typed) else [*own, *catalog.cards[:25]]
    cards = [card for card in cards if card.kind != "persona"]
    usable = [card for card in cards if is_own(card, contents)][:25]
    others = [card for card in cards if not is_own(card, contents)][: 25 - len(usable)]
    personas = [persona.name for persona in search_personas(catalog, typed, 3)] if fold(typed) else []
    return [*map(contents.titles.name_for, usable), *personas, *map(contents.titles.name_for, others)][:25]
