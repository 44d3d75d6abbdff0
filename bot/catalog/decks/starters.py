"""The decks that ship with the project."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.catalog.cards import SERIES_EDITION
from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.text import fold
from bot.vocabulary import FORMATS

_BASICS_EACH = 2


class Starter(NamedTuple):
    key: str  # As in `classic.amanda`. Buttons carry it, so it never changes.
    name: str
    format: str
    blurb: str
    deck: DeckList
    lacks: str = ""  # What a real deck of its kind has, and no source gives us.


def starters(format: str | None = None) -> tuple[Starter, ...]:
    return tuple(starter for starter in _all() if format in (None, starter.format))


def find_starter(text: str, format: str | None = None) -> Starter | None:
    """The starter with this name or key, else this Persona's in the format. No text means the deck with no Persona."""
    persona = shipped_catalog().persona(text)
    named = (starter for starter in _all() if fold(text) in (fold(starter.name), fold(starter.key)))
    wanted = persona.name if persona else text.strip()
    return next(named, None) or next((s for s in starters(format) if s.deck.persona == wanted), None)


@cache
def _all() -> tuple[Starter, ...]:
    basics = [card for card in shipped_catalog() if card.basic and card.set == SERIES_EDITION]
    found = []
    for row in tomllib.loads(Path(__file__).with_name("starters.toml").read_text(encoding="utf-8"))["starters"]:
        persona = row.get("persona", "")
        who = persona or "Basic"
        for format in FORMATS.keys() & row.keys():
            entries = [DeckEntry(1 if format == "master" and not c.icons else _BASICS_EACH, c.title) for c in basics]
            entries += [DeckEntry(count, name) for name, count in row[format].items()]
            entries += [DeckEntry(1, name, pre_game=True) for name in row.get("pre_game", ())]
            key = f"{format}.{fold(who).removeprefix('the ').split()[0]}"
            deck = DeckList(persona=persona).plus(entries)
            found.append(Starter(key, f"{who} starter ({format})", format, row["blurb"], deck, row.get("lacks", "")))
    return tuple(sorted(found, key=lambda starter: list(FORMATS).index(starter.format)))
