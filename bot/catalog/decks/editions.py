"""Telling a list of later cards from a First Edition one. Many titles were printed in every edition."""

from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.catalog.catalog import Catalog
from bot.catalog.decks.titles import bare_title, in_type_two, is_slip, persona_name
from bot.catalog.errata import later_edition, second_edition
from bot.text import fold


class Editions(NamedTuple):
    early: int  # Titles known only from the First Edition.
    later: int  # Titles, the Persona's among them, that no First Edition list or host's list has.


def editions(persona: str, names: Iterable[str], catalog: Catalog) -> Editions:
    early = later = 0
    for name in set(names):
        cards = catalog.named(name) or catalog.named(bare_title(name))
        if not cards:
            later += not is_misspelt(name, catalog)
        elif any(card.origin == "library" and later_edition(card) for card in cards) or all(map(second_edition, cards)):
            later += 1
        else:
            early += not any(map(in_type_two, cards))
    name = persona_name(persona, catalog) if persona else ""
    known = catalog.persona(name)
    later += known.later if known else bool(persona and not name and not misspelt_persona(persona, catalog))
    return Editions(early, later)


def misspelt_persona(text: str, catalog: Catalog) -> bool:
    """Whether the text, which names no one Persona, is a slip for a name or a word that several share."""
    shared = any(fold(text) in fold(persona.name).split() for persona in catalog.personas)
    return shared or any(is_slip(text, name) for name, one in catalog.personas_by_name.items() if not one.later)


def is_misspelt(name: str, catalog: Catalog) -> bool:
    near = process.extractOne(fold(name), catalog.names[0].keys(), scorer=OSA.distance, score_cutoff=2)
    return bool(near and is_slip(name, near[0]))
