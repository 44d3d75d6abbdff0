"""Finding cards and Personas from what a player half remembers."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.catalog.cards import SERIES_EDITION, CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.personas import Persona, generic_immortal, typed_attributes
from bot.errors import UserError
from bot.text import fold

MAX_QUERY = 200
NEAR = 75  # Of 100: about one slip in four letters.
_AS_NEAR = 8  # A card this far behind the nearest is no longer worth offering.


class Found(NamedTuple):
    card: CardRecord
    others: list[CardRecord]  # The other cards that the query could mean.
    exact: bool
    query: str


def look_up(catalog: Catalog, query: str) -> Found | None:
    """The one card to show for a query."""
    if not _key(query):
        raise UserError("Give a card's name or number, such as Back Away or TS-137.")
    if named := catalog.named(query):
        first = catalog.named_in(query, type_two=False)[0]
        # A Series Edition generic's full name is its bare title, so it must win over a Persona's version.
        card = next((card for card in named if fold(card.full_name) == fold(query)), first)
        return Found(card, [other for other in _same_title(catalog, card, named) if other is not card], True, query)
    near = search_cards(catalog, query, len(catalog.cards))
    return Found(near[0], near[1:], False, query) if near else None


def _same_title(catalog: Catalog, card: CardRecord, named: tuple[CardRecord, ...]) -> Iterable[CardRecord]:
    ids = {other.id for other in named}
    return {other.id: other for other in (*named, *catalog) if other.id in ids or other.title == card.title}.values()


def search_cards(catalog: Catalog, query: str, limit: int = 25) -> list[CardRecord]:
    """Cards by likeness to the query: exact names, names begun or with these words in them, else near misses."""
    key = _key(query)
    found = {card.id: card for card in catalog.named(query)}
    for card in containing(catalog, key) or described(catalog, query) or near_misses(catalog, query):
        found.setdefault(card.id, card)
    return list(found.values())[:limit]


def described(catalog: Catalog, query: str) -> list[CardRecord]:
    """The cards of a shared title that the query holds beside other words, those that the words describe first."""
    key = f" {_key(query)} "
    titles = [title for title in catalog.shared_titles if f" {title} " in key and f" {title} " != key]
    if not titles or catalog.named(query):
        return []
    title = max(titles, key=len)
    # A slip in a longer title, such as "Masters Atack", is no description of a shorter one.
    if any(fold(card.title) != title for card in near_misses(catalog, query)[:1]):
        return []
    words = key.replace(f" {title} ", " ", 1).split()

    def likeness(text: str) -> int:
        return sum(
            bool(process.extractOne(word, fold(text).split(), scorer=fuzz.ratio, score_cutoff=NEAR)) for word in words
        )

    cards = catalog.shared_titles[title]
    return sorted(cards, key=lambda card: -2 * likeness(card.part) - likeness(card.summary or card.printed_text))


def near_misses(catalog: Catalog, query: str) -> list[CardRecord]:
    """Cards whose name is a few slips away from the query, nearest first."""
    key = _key(query)
    if re.fullmatch(r"\w{0,4} ?\d+", key):  # A number that is nearly right is another card's.
        return []
    scored = [
        (-score, rank, card)
        for rank, tier in enumerate(catalog.names)
        for name, score, _ in process.extract(key, list(tier), scorer=fuzz.ratio, score_cutoff=NEAR, limit=25)
        for card in tier[name]
    ]
    best = min((item[0] for item in scored), default=0)
    scored = [item for item in scored if item[0] <= best + _AS_NEAR]
    return list({card.id: card for _, _, card in sorted(scored, key=lambda item: item[:2])}.values())


def search_personas(catalog: Catalog, query: str, limit: int = 25) -> list[Persona]:
    key = _key(query)
    scores = [(_persona_score(key, fold(persona.name)), persona) for persona in catalog.personas]
    return [persona for score, persona in sorted(scores, key=lambda item: -item[0]) if score >= NEAR][:limit]


def _persona_score(key: str, name: str) -> float:
    if f" {key}" in f" {name}":
        return 100 + name.startswith(key)
    return max(fuzz.ratio(key, part) for part in (name, *name.split()))


def containing(catalog: Catalog, key: str) -> list[CardRecord]:
    # A full name says which set the card is from, but for the Series Edition.
    rest, names_set = re.subn(rf"\b(the )?{fold(SERIES_EDITION)}\b", "", key)
    words = [f" {word}" for word in rest.split()]
    first = words[0] if words else ""  # Tried alone first, as it rules out most names at once.
    matches = [
        (name, card)
        for name, card in catalog.full_names
        if first in name and all(word in name for word in words) and (card.set == SERIES_EDITION or not names_set)
    ]
    return [card for _, card in sorted(matches, key=lambda item: not item[0].startswith(f" {key}"))]


def _key(query: str) -> str:
    if len(query) > MAX_QUERY:
        raise UserError(f"That is over {MAX_QUERY} characters. Give only the name.")
    return fold(query)


def look_up_persona(catalog: Catalog, query: str) -> Persona:
    """The Persona named, or a Generic Immortal with the attributes typed."""
    if persona := catalog.persona(_key(query)):
        return persona
    if (attributes := typed_attributes(query)) or "generic" in fold(query).split():
        return generic_immortal(attributes)
    near = search_personas(catalog, query) if fold(query) else []
    if len(near) == 1:
        return near[0]
    advice = (
        f"Did you mean {' or '.join(persona.name for persona in near[:4])}?"
        if near
        else "Try a first name, such as Duncan."
    )
    raise UserError(f"No one Persona has that name. {advice}")
