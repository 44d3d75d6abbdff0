"""Deck lists for tests."""

from bot.catalog.cards import CardRecord, make_id
from bot.catalog.catalog import Catalog, shipped_catalog
from bot.catalog.decks.files.reading import read_deck
from bot.catalog.decks.rules.check import check_deck

BASICS = [card.title for card in shipped_catalog() if card.basic and card.set == "Series Edition"]


def basics(each):
    return "".join(f"{each} {title}\n" for title in BASICS)


def read(text, catalog=None):
    return read_deck(text if isinstance(text, bytes) else text.encode(), catalog or shipped_catalog())


def counts(text, catalog=None):
    return {entry.name: entry.count for entry in read(text, catalog).deck.entries}


def check(text, format="classic", catalog=None):
    return check_deck(read(text, catalog).deck, format, catalog or shipped_catalog())


def later(title, kind="event", **fields):
    """An invented card of an imported 2nd Edition set."""
    card_id = make_id("Season Nine", fields.get("owners", ()), title + fields.get("part", ""))
    pre_game = kind in ("persona", "pre-game")
    return CardRecord(
        id=card_id, title=title, set="Season Nine", kind=kind, origin="imported", pre_game=pre_game, **fields
    )


def catalog_with(*cards):
    return Catalog([*shipped_catalog(), *cards], shipped_catalog().personas)
