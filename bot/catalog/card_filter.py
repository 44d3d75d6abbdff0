"""Choosing cards by what they are and do, alike in the catalog and in a server's library."""

from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from rapidfuzz import process

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord, Kind, squares_of
from bot.catalog.catalog import Catalog
from bot.catalog.playable import engine_card
from bot.engine.effects.table import VERBS
from bot.errors import UserError
from bot.text import clip, fold
from bot.vocabulary import GEMS, SQUARES

MOST_WORDS = 20
LONGEST_VALUE = 200
# `attack` and `defense` take in their special sorts, and `pre-game` takes in Personas and weapons.
KINDS = (*(kind for kind in get_args(Kind) if kind != "unknown"), "defense", "plot", "ally", "weapon", "unknown")


@dataclass(frozen=True, kw_only=True)
class CardFilter:
    """A card must meet every field that is given."""

    kind: str = ""  # its own, or its hybrid's
    owner: str = ""  # beginnings of the words of a Persona's or a weapon's name, or `generic`
    set: str = ""  # likewise
    square: str = ""  # one, or several with spaces between them
    damage: int | None = None
    gem: str = ""
    verb: str = ""  # of one of its effects
    words: str = ""  # each begins a word of its name or its text

    def terms(self) -> list[str]:
        """What a card's `search_terms` must contain."""
        whole = [("kind", self.kind), ("gem", self.gem), ("verb", self.verb)]
        whole += [("damage", "" if self.damage is None else str(self.damage))]
        whole += [("square", square) for square in squares_of(self.square)]
        begun = {"owner:": self.owner, "set:": self.set, "=": self.words}
        return [f" {_term(field, value)} " for field, value in whole if value] + [
            f" {mark}{word}" for mark, text in begun.items() for word in fold(text).split()[:MOST_WORDS]
        ]

    def patterns(self) -> list[str]:
        """The terms as glob patterns. Folded text holds none of a pattern's own marks."""
        return [f"*{term}*" for term in self.terms()]

    def matches(self, card: CardRecord) -> bool:
        found = search_terms(card)
        return all(term in found for term in self.terms())

    def among(self, catalog: Catalog) -> list[CardRecord]:
        """The catalog's cards that match, by name."""
        terms = self.terms()
        return [card for card, found in _searchable(catalog) if all(term in found for term in terms)]


def typed_filter(
    *,
    kind: str = "",
    owner: str = "",
    set: str = "",
    square: str = "",
    damage: int | None = None,
    gem: str = "",
    effect: str = "",
    words: str = "",
) -> CardFilter:
    """The filter for what a user typed. A value that no card could have raises UserError, with the nearest."""
    for name, text in {"owner": owner, "set": set, "words": words, "square": square}.items():
        if len(text) > LONGEST_VALUE or len(fold(text).split()) > MOST_WORDS:
            raise UserError(f"Give the {name} in {MOST_WORDS} words and {LONGEST_VALUE} characters at most.")
        if text.strip() and not fold(text):
            raise UserError(f"The {name} to search for must have a letter or a digit.")
    squares = SQUARES if fold(square) == "all" else dict.fromkeys(fold(square).upper().split())
    if wrong := next((word for word in squares if word not in SQUARES), None):
        raise UserError(f"There is no square called “{clip(wrong, 40)}”. Use any of {' '.join(SQUARES)}.")
    return CardFilter(
        kind=_one_of(KINDS, kind, "kind of card"),
        owner=fold(owner),
        set=fold(set),
        square=" ".join(squares),
        damage=damage,
        gem=_one_of(GEMS, gem, "gem"),
        verb=_one_of(tuple(VERBS), effect, "effect"),
        words=fold(words),
    )


def _one_of(known: tuple[str, ...], typed: str, noun: str) -> str:
    key = fold(typed[:LONGEST_VALUE])
    if not typed.strip():
        return ""
    if found := next((name for name in known if fold(name) in (key, key.removesuffix("s"))), None):
        return found
    close = ", ".join(name for name, *_ in process.extract(key, known, limit=3))
    raise UserError(f"There is no {noun} called “{clip(typed, 40)}”. The closest are {close}.")


def search_terms(card: CardRecord) -> str:
    """All that a filter can find the card by. Its own kind comes first.

    Libraries store it, and index their Personas by that first term, so a change here needs a migration.
    """
    played = engine_card.__wrapped__(card)  # past the cache, which a whole library would flush
    damage = [face.damage for face in played.attacks] if card.damage is None else [card.damage]
    fields = {
        "kind": _kinds(card),
        "owner": fold(" ".join((*card.owners, card.for_weapon))).split() or ["generic"],
        "set": fold(card.set).split(),
        "square": [*card.squares, *squares_of(card.hybrid_grid)],
        "damage": list(map(str, damage)),
        "gem": list(card.gems or ()),
        "verb": sorted(played.verbs),
    }
    terms = [_term(field, value) for field, values in fields.items() for value in values if value]
    terms += [f"={word}" for word in fold(f"{card.name} {card.number} {card.printed_text} {card.summary}").split()]
    return f" {' '.join(dict.fromkeys(terms))} "


def _kinds(card: CardRecord) -> list[str]:
    own = ["plot"] if card.plot else [card.kind, card.hybrid or ""]
    wider = {
        "attack": any(kind in ATTACKS for kind in own),
        "defense": any(kind in DEFENSES for kind in own),
        "pre-game": card.pre_game,
        "weapon": bool(card.weapon),
        "ally": "ally" in card.traits,
    }
    return [*own, *(kind for kind, holds in wider.items() if holds)]


def _term(field: str, value: str) -> str:
    return f"{field}:{fold(value).replace(' ', '-')}"


@lru_cache(maxsize=1)
def _searchable(catalog: Catalog) -> list[tuple[CardRecord, str]]:
    return [(card, search_terms(card)) for card in sorted(catalog, key=lambda card: fold(card.full_name))]
