"""Finding a name among the cards and, beside them, the titles that the rulebooks' errata and rulings name."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.catalog.card_rulings import CardRuling, all_rulings, rulings_titled
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.errata import second_edition
from bot.catalog.search import NEAR, Found, containing, look_up, search_cards
from bot.text import fold

_SUFFIX = "rulings"
_NUMBER = re.compile(r"\b(?=[A-Z0-9-]*[A-Z])[A-Z0-9]{2,5}-?[0-9]{2,3}(?:PP)?\b")


class Ruled(NamedTuple):
    """A title in the rulebooks."""

    title: str
    rulings: tuple[CardRuling, ...]
    exact: bool
    query: str
    others: list[str]  # The other titles that the query could mean.
    cards: list[CardRecord]  # The cards that it could mean, or that the rulings bear on.


class _Name(NamedTuple):
    title: str
    rulings: tuple[CardRuling, ...]


def rulings_name(title: str) -> str:
    """The name that finds a title's rulings even where a card has that title."""
    return f"{title} ({_SUFFIX})"


def look_up_any(catalog: Catalog, query: str) -> Found | Ruled | None:
    """The one card or rulebook title to show for a query. A card wins a tie."""
    found = look_up(catalog, query)
    if found and found.exact:
        return found
    asked = fold(query)
    key = asked.removesuffix(f" {_SUFFIX}")
    names = _matches(key)
    if key != asked and key not in names and (not names or catalog.named(key)):
        return look_up(catalog, key)
    if key == asked and key in names and (card := _numbered(catalog, key)):
        return Found(card, [], True, query)
    if not names or (found and key == asked and _means_card(catalog, key, found.card, names[0])):
        return found
    title, rulings = _names()[names[0]]
    others = dict.fromkeys(other for name in names if (other := _names()[name].title) != title)
    near = [found.card, *found.others] if found and key == asked else []
    borne = [card for ruling in rulings for card_id in ruling.shipped if (card := catalog.get(card_id))]
    cards = {card.id: card for card in (*catalog.named(title), *borne, *near)}
    return Ruled(title, rulings, names[0] == key, query, list(others), list(cards.values()))


def begins_a_name(catalog: Catalog, query: str) -> bool:
    """Whether `suggest` has more to offer than near misses, which are slow to find."""
    key = fold(query)
    return bool(catalog.named(query) or containing(catalog, key)) or any(_holds(name, key) for name in _names())


def suggest(catalog: Catalog, query: str, limit: int) -> list[CardRecord | str]:
    """Cards like the query, and the names of titles that have a ruling for anything but a shipped card."""
    cards = search_cards(catalog, query, limit)
    names = [_names()[name] for name in _matches(fold(query).removesuffix(f" {_SUFFIX}"))]
    titles = dict.fromkeys(
        rulings_name(title)
        for title, rulings in names
        if not catalog.named(title) or any(ruling.about == "card" and not ruling.shipped for ruling in rulings)
    )
    titles_first = bool(titles) and isinstance(look_up_any(catalog, query), Ruled)
    found: list[CardRecord | str] = [*titles, *cards] if titles_first else [*cards, *titles]
    return found[:limit]


def _numbered(catalog: Catalog, name: str) -> CardRecord | None:
    """The 2nd Edition card whose erratum lists this number among its printings."""
    ids = [card_id for ruling in _names()[name].rulings if ruling.whole_text for card_id in ruling.shipped]
    card = catalog.get(ids[0]) if len(ids) == 1 and re.search(r"\d\d", name) else None
    return card if card and second_edition(card) else None


def _means_card(catalog: Catalog, key: str, card: CardRecord, name: str) -> bool:
    """Whether the nearest card fits the query at least as well as the nearest name in the rulebooks."""
    title, rulings = _names()[name]
    if name == key:  # Side Step is the books' name for Left Side Step.
        return any(card.id in one.shipped and one.title == title and one.about == "card" for one in rulings)
    if containing(catalog, key):
        return True
    if _holds(name, key):
        return False
    if fold(card.title) == name:
        return True
    nearest = (process.extractOne(key, list(tier), scorer=fuzz.ratio) for tier in catalog.names)
    return any(match and match[1] >= fuzz.ratio(key, name) for match in nearest)


def _matches(key: str) -> list[str]:
    """Folded names: those with the key's words in them, the exact one first, or else near misses."""
    if not key:
        return []
    if held := [name for name in _names() if _holds(name, key)]:
        return sorted(held, key=lambda name: (name != key, not name.startswith(key), len(name)))
    # A number that is nearly right is another card's.
    words = [] if re.search(r"\d\d", key) else list(_names())
    return [name for name, *_ in process.extract(key, words, scorer=fuzz.ratio, score_cutoff=NEAR)]


def _holds(name: str, key: str) -> bool:
    return key.partition(" ")[0] in name and all(f" {word}" in f" {name}" for word in key.split())


@cache
def _names() -> dict[str, _Name]:
    """By folded name. A bare title has all its rulings; one with an owner or a number has only that card's."""
    narrow: dict[str, list[CardRuling]] = defaultdict(list)
    for ruling in all_rulings():
        numbers = _NUMBER.findall(ruling.subtitle + " " + ruling.text.splitlines()[0])
        numbers = numbers if ruling.about == "card" else []
        tags = [ruling.subtitle, *ruling.subtitle.split(", "), *numbers]
        names = {*(f"{ruling.title} {tag}" for tag in tags), *numbers, *(one.replace("-", "") for one in numbers)}
        for name in sorted({fold(name) for name in names}):
            narrow[name].append(ruling)
    titles = [*(title for one in all_rulings() for title in one.also), *(one.title for one in all_rulings())]
    return {name: _Name(rulings[0].title, tuple(rulings)) for name, rulings in narrow.items()} | {
        fold(title): _Name(title, rulings_titled(title)) for title in titles
    }
