"""The deck that a command line names."""

from pathlib import Path

from bot.catalog.catalog import Catalog
from bot.catalog.decks.files.listing import MAX_BYTES
from bot.catalog.decks.files.reading import read_deck
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import find_starter, starters
from bot.engine import Deck, Seat
from bot.errors import UserError
from bot.terminal.files import read_bytes

# In a format with Personas, for a player who names no deck.
_DEFAULTS: dict[Seat, str] = {"A": "duncan", "B": "slan"}


def named_deck(name: str | None, seat: Seat, format: str, catalog: Catalog) -> Deck:
    if name and _is_file(name):
        deck = read_deck(read_bytes(name, MAX_BYTES), catalog).deck
        return freeze(deck, format, catalog, f"Change that in {name}, and try again.")
    if name:
        starter = find_starter(name, format) or find_starter(f"{format}.{name}", format)
    else:
        starter = find_starter("", format) or find_starter(f"{format}.{_DEFAULTS[seat]}", format)
    if starter is None:
        keys = ", ".join(starter.key.partition(".")[2] for starter in starters(format))
        raise UserError(
            f"“{name}” is neither a file nor a {format} starter. Give a deck file, another --format, or one of: {keys}."
        )
    return freeze(starter.deck, format, catalog)


def _is_file(name: str) -> bool:
    try:
        return name != "-" and Path(name).is_file()
    except OSError:
        return False
