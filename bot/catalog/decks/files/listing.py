"""The lines and fields of a deck file, before any title is looked up."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.catalog.decks.deck_list import too_many_cards
from bot.errors import UserError
from bot.text import fold, one_line

MAX_BYTES = 1_000_000
MAX_LINES = 3000
MAX_TITLE = 150

Zone = Literal["deck", "pre-game", "persona", "sideboard", "title"]

_ZONES: dict[Zone, str] = {
    "persona": "persona|personas|immortal|character",
    "pre-game": "pre game|pregame|pre games|pregames|starting|start|pg",
    "sideboard": "sideboard|side board|side deck|side|maybeboard|maybe|sb|tokens",
}
_ZONE_NAMES = {name: zone for zone, names in _ZONES.items() for name in names.split("|")}
_DECK_WORDS = frozenset({"deck", "decklist", "main", "maindeck", "mainboard", "endurance"})
_HEADING_WORDS = _DECK_WORDS | frozenset(
    """attack attacks block blocks dodges defense defenses defence defences guards basic basics special specials
    event events situation situations object objects location locations plot plots edge edges illusion illusions
    allies card cards list generic generics specific reserved signature other others misc and
    total totals subtotal subtotals sub grand sum persona pre game pregame sideboard""".split()  # noqa: SIM905
)
# These name a kind of card after a heading's colon or in a Type column. Alone on a line, some are a card's title.
_KIND_WORDS = frozenset({"dodge", "guard", "ranged", "ally", "wound", "wounds", "standing", "master"})
_IGNORED_FIELDS = {"format", "author", "player", "by", "date", "game", "note", "notes", "description", "comment"}
_IGNORED_FIELDS |= {"total", "totals", "total cards", "deck size", "version", "source", "created", "exported"}
_ATTRIBUTES = {
    "strength": "str|strength",
    "toughness": "tou|tough|toughness",
    "agility": "agi|agility",
    "intelligence": "int|intelligence",
    "spirit": "spi|spirit",
}
_ATTRIBUTE_NAMES = {name: index for index, names in enumerate(_ATTRIBUTES.values()) for name in names.split("|")}


@dataclass(frozen=True)
class DeckLine:
    where: str  # "line 4", for messages.
    count: int | None  # None where the list gives none: one copy, or a heading.
    title: str
    hints: tuple[str, ...] = ()  # From columns of their own: an owner, a subtitle, a number.
    zone: Zone = "deck"
    set: str = ""
    typed: str = ""  # With its count, in case the line turns out to be the deck's title.
    heading: str = ""  # The heading above it, if that leaves it open whether the card is in the deck.
    weapon: bool = False  # It names a Weapon of Choice, even if a Persona has that name too.


@dataclass
class Listing:
    titles: Container[str] = ()  # The folded titles of all cards, which no count or heading may be taken from.
    name: str = ""
    attributes: tuple[int, ...] | None = None
    lines: list[DeckLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    heading: str = ""  # For the lines to come, as in DeckLine.
    _single_attributes: dict[int, int] = field(default_factory=dict)

    def is_title(self, text: str) -> bool:
        """Whether the text is a card's title, with or without a Persona or set in brackets."""
        return fold(re.sub(r"[(\[][^\d()\[\]][^()\[\]]*[)\]]", "", text[:MAX_TITLE])) in self.titles

    def enter(self, heading: str, after: Zone = "deck") -> Zone:
        """The zone that the heading opens. One that we don't know is the deck, and its lines remember the heading."""
        zone, words = zone_named(heading), _words(heading)
        # Under a sideboard, `Attacks` may head a part of that, or of the deck.
        clear = words <= _HEADING_WORDS | _KIND_WORDS and (after != "sideboard" or names_deck(heading))
        self.heading = "" if zone != "deck" or clear else tidy(heading.strip("#/=-*_[]: ")[:40])
        return zone

    def add(self, line: DeckLine) -> None:
        if len(self.lines) >= MAX_LINES:
            raise too_many_cards()
        if len(line.title) > MAX_TITLE:
            raise UserError(f"The text at {line.where} is too long for a card's title. Put one card on each line.")
        if named := re.fullmatch(r"persona ?: *(\S.*)", line.title, re.IGNORECASE):
            line = replace(line, title=named[1], zone="persona")
        hints = tuple(tidy(hint[:60]) for hint in line.hints[:6] if hint.strip())
        self.lines.append(
            replace(line, title=tidy(line.title), hints=hints, set=tidy(line.set[:60]), heading=self.heading)
        )

    def take_field(self, where: str, key: str, value: str) -> bool:
        """Keep a line such as `Persona: Amanda`. False if `key` is not a field's name."""
        key = fold(key)
        if _ZONE_NAMES.get(key) == "persona":
            if stated := re.fullmatch(r"(generic[a-z ]*?)\W+((?:\d|str|tou|agi|int|spi).*)", value[:MAX_TITLE], re.I):
                value, self.attributes = stated[1], read_attributes(stated[2])
            self.add(DeckLine(where, 1, value, zone="persona"))
        elif key in ("attributes", "stats"):
            self.attributes = read_attributes(value)
        elif key in _ATTRIBUTE_NAMES and re.fullmatch(r"\d{1,3}", value):
            self._single_attributes[_ATTRIBUTE_NAMES[key]] = int(value)
            if len(self._single_attributes) == len(_ATTRIBUTES):
                self.attributes = tuple(number for _, number in sorted(self._single_attributes.items()))
        elif key in _ATTRIBUTE_NAMES and len(re.findall(r"\d+", value)) == len(_ATTRIBUTES):
            self.attributes = read_attributes(f"{key} {value}")
        elif key in ("name", "title", "deck", "deck name", "deck title", "deck list", "decklist"):
            self.name = self.name or tidy(value[:MAX_TITLE])
        else:
            return key in _IGNORED_FIELDS
        return True


def tidy(text: str) -> str:
    """One line of printable text: a title ends up in terminals, XML and Discord."""
    return one_line(unicodedata.normalize("NFC", text))


def is_heading(text: str) -> bool:
    """Whether the text only names kinds of card or a zone, as `Basic Attacks (24)` and `52 cards` do."""
    words = _words(text)
    return bool(words) and (words <= _HEADING_WORDS or zone_named(text) != "deck")


def names_deck(heading: str) -> bool:
    return not _DECK_WORDS.isdisjoint(_words(heading))


def _words(heading: str) -> set[str]:
    return {word for word in fold(heading).split() if not word.strip("x").isdigit()}


def zone_named(heading: str) -> Zone:
    words = [word for word in fold(heading).split() if word not in ("card", "cards") and not word.isdigit()]
    return _ZONE_NAMES.get(" ".join(words), "deck")


def read_count(text: str, where: str) -> int:
    """A number of copies, also as a spreadsheet writes it: `4`, `4x`, `4.0`, `4,00`."""
    if re.fullmatch(r"\d(\.\d{1,9})?E\+0\d", text, re.IGNORECASE) and float(text).is_integer():
        return int(float(text))
    found = re.fullmatch(r"[x×+]?\s*(\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,]0{1,2})?\s*[x×]?", text[:40], re.IGNORECASE)
    if not found:
        raise UserError(f"The count at {where}, “{tidy(text[:20])}”, is not a whole number of copies. Correct it.")
    return int(re.sub(r"\D", "", found[1]))


def read_attributes(text: str) -> tuple[int, ...]:
    """Five numbers in the usual order, or each beside its name in any order."""
    words = re.findall(r"[a-z]+|(?<!\w)-\d{1,6}|\d{1,6}", text[:200].lower())
    values = [int(word) for word in words if not word.isalpha()]
    places = [_ATTRIBUTE_NAMES.get(word, -1) for word in words if word.isalpha()] or list(range(5))
    if len(values) != 5 or sorted(places) != list(range(5)):
        raise UserError(
            "Attributes are five numbers: Strength, Toughness, Agility, Intelligence and Spirit, as in “7 2 4 5 4”."
        )
    return tuple(value for _, value in sorted(zip(places, values, strict=True)))
