"""The errata and rulings that the two rulebooks give for cards, restated in `data/rulings/`."""

import tomllib
from collections import defaultdict
from functools import cache
from typing import Literal

import msgspec

from bot.catalog.cards import CardRecord
from bot.catalog.errata import second_edition
from bot.catalog.shipped import DATA, shipped_cards
from bot.text import fold

ID_PREFIX = "ruling:"

Book = Literal["type-two", "type-one"]
_ABOUT = ("card", "group", "topic")


class CardRuling(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str  # Never changes: posted buttons hold it.
    title: str  # The card's title, or the name of the group or topic.
    subtitle: str = ""  # The card's owner, subtitle or number, or the aspect that is ruled on.
    kind: Literal["erratum", "ruling"]
    about: Literal["card", "group", "topic"] = "card"
    book: Book
    page: int  # Where it starts.
    text: str
    whole_text: bool = False  # Whether it gives all of the card's text.
    shipped: tuple[str, ...] = ()  # The ids of the cards that it bears on. Sharing a title is not enough.
    also: tuple[str, ...] = ()  # Other titles that it is about or lists, and other spellings.

    @property
    def name(self) -> str:
        return f"{self.title} ({self.subtitle})" if self.subtitle else self.title


@cache
def all_rulings() -> tuple[CardRuling, ...]:
    """Type Two's, then Type One's, each in the order of its book."""
    rulings = []
    for path in (DATA / "rulings").glob("*.toml"):
        common = tomllib.loads(path.read_text(encoding="utf-8"))
        for slug, row in common.pop("entries").items():
            ruling_id = f"{ID_PREFIX}{common['book']}-{slug}"
            try:
                rulings.append(msgspec.convert({"id": ruling_id, **common, **row}, CardRuling))
            except msgspec.ValidationError as error:
                raise ValueError(f"{path.name}, {slug}: {error}") from error
    return tuple(sorted(rulings, key=lambda ruling: (ruling.book != "type-two", ruling.page)))


def ruling_by_id(ruling_id: str) -> CardRuling | None:
    return next((ruling for ruling in all_rulings() if ruling.id == ruling_id), None)


def rulings_of(card: CardRecord) -> tuple[CardRuling, ...]:
    """Those that bear on the card: errata first, and its own before its groups'."""
    ids = {card.id, card.reprint_of}
    found = [ruling for ruling in all_rulings() if not ids.isdisjoint(ruling.shipped)]
    return tuple(sorted(found, key=lambda ruling: (*_rank(ruling), ruling.title != card.title)))


def rulings_titled(title: str) -> tuple[CardRuling, ...]:
    """Those with this title, then those that name it, whichever card of the title they mean."""
    return rulings_by_title().get(fold(title), ())


@cache
def rulings_by_title() -> dict[str, tuple[CardRuling, ...]]:
    """By folded title."""
    ranked = sorted(all_rulings(), key=_rank)
    found: dict[str, dict[CardRuling, None]] = defaultdict(dict)
    for title, ruling in [*((r.title, r) for r in ranked), *((title, r) for r in ranked for title in r.also)]:
        found[fold(title)][ruling] = None
    return {title: tuple(rulings) for title, rulings in found.items()}


def is_text_of(ruling: CardRuling, card: CardRecord) -> bool:
    """Whether the ruling is the erratum that a 2nd Edition card's own summary restates."""
    return second_edition(card) and ruling.whole_text and card.id in ruling.shipped


def is_bugged(card: CardRecord) -> bool:
    """Whether its erratum marks it as Bugged, which bars it from Type One."""
    return second_edition(card) and any(is_text_of(one, card) and "Bugged" in one.text for one in rulings_of(card))


def namesake(ruling: CardRuling) -> CardRecord | None:
    """A First Edition card that the ruling could be mistaken to be about, as it is for another card of that title."""
    if ruling.about != "card" or not _second_edition_ids().issuperset(ruling.shipped):
        return None
    others = (other for other in rulings_titled(ruling.title) if other != ruling)
    if any(other.shipped and other.book != ruling.book and other.text.startswith(ruling.text) for other in others):
        return None  # The other book rules the same for the shipped card.
    return _first_of_title().get(fold(ruling.title))


@cache
def _first_of_title() -> dict[str, CardRecord]:
    return {fold(card.title): card for card in reversed(shipped_cards()) if not second_edition(card)}


@cache
def _second_edition_ids() -> frozenset[str]:
    return frozenset(card.id for card in shipped_cards() if second_edition(card))


def _rank(ruling: CardRuling) -> tuple[bool, int]:
    return ruling.kind != "erratum", _ABOUT.index(ruling.about)
