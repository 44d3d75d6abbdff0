"""The rule entries of `rules_text/`: their shape, and reading them."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, TypeVar

import msgspec

from bot.errors import UserError
from bot.text import fold

T = TypeVar("T")

CHAPTERS = (
    "Basics",
    "The Turn",
    "Attacking",
    "Defending",
    "Exertions",
    "Damage and Ability",
    "Cards",
    "Effects",
    "Decks",
    "Tournaments",
    "Master Format",
)


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    document: str
    section: str
    version: str = ""
    page: int | None = None


class Change(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: str
    kind: Literal["added", "amended"]
    summary: str


class Point(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One piece of the detail, with the ways players ask for it."""

    text: str
    asks: tuple[str, ...] = ()
    relies_on: tuple[str, ...] = ()


class Example(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    duel: str = ""
    relies_on: tuple[str, ...] = ()


class RuleEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    chapter: str
    formats: tuple[str, ...]
    rests_on: str
    ruling: str
    sources: tuple[Source, ...]
    example: Example
    aliases: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    # How we read each unclear passage, by a name. The ruling, a point or the example lists those that it relies on.
    readings: dict[str, str] = {}
    relies_on: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    points: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        named = {*self.relies_on, *self.example.relies_on, *(name for one in self.points for name in one.relies_on)}
        if unknown := named - self.readings.keys():
            raise ValueError(f"`relies_on` names {min(unknown)}, which is not in [readings]")

    def __hash__(self) -> int:
        return hash(self.id)

    def reading(self, part: "RuleEntry | Point | Example") -> str:
        """The readings that this part relies on. The entry itself stands for its ruling."""
        return " ".join(text for name, text in self.readings.items() if name in part.relies_on)


class UncoveredTerms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    silent: tuple[str, ...]
    other_games: tuple[str, ...]
    comparisons: tuple[str, ...]


class Rulebook:
    """Every entry, by id, by chapter and by the version that changed it."""

    def __init__(self, entries: Iterable[RuleEntry]) -> None:
        self._entries = {entry.id: entry for entry in sorted(entries, key=lambda entry: entry.title.casefold())}

    def __iter__(self) -> Iterator[RuleEntry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, entry_id: str) -> RuleEntry | None:
        return self._entries.get(entry_id)

    def related(self, entry: RuleEntry) -> list[RuleEntry]:
        return [self._entries[other] for other in entry.related if other in self._entries]

    def chapters(self) -> dict[str, list[RuleEntry]]:
        """The chapters that have entries, in reading order."""
        chapters = {chapter: [entry for entry in self if entry.chapter == chapter] for chapter in CHAPTERS}
        return {chapter: entries for chapter, entries in chapters.items() if entries}

    def versions(self) -> list[str]:
        """The updates that changed an entry, latest first."""
        return sorted({change.version for entry in self for change in entry.changes}, reverse=True)

    def changes(self, version: str | None = None) -> list[tuple[RuleEntry, Change]]:
        """What one update, or every update, added or amended: latest first, then by title."""
        found = [(entry, change) for entry in self for change in entry.changes if version in (None, change.version)]
        return sorted(found, key=lambda pair: pair[1].version, reverse=True)


def parse_entry(entry_id: str, data: bytes) -> RuleEntry:
    return _parse(f"{entry_id}.toml", data, RuleEntry, id=entry_id)


@cache
def load_rulebook() -> Rulebook:
    return Rulebook(parse_entry(name, data) for name, data in _toml_files(files("rules_text")))


@cache
def load_slang() -> dict[str, str]:
    """What players type, and the rules' word for it."""
    slang: dict[str, str] = {}
    for name, data in _toml_files(files("rules_text") / "slang"):
        slang |= _parse(f"slang/{name}.toml", data, dict[str, str])
    return slang


@cache
def load_off_topic() -> tuple[str, ...]:
    """Examples of questions that the rules do not answer."""
    return tuple(
        question
        for name, data in _toml_files(files("rules_text") / "off_topic")
        for group in _parse(f"off_topic/{name}.toml", data, dict[str, list[str]]).values()
        for question in group
    )


@cache
def load_uncovered_terms() -> UncoveredTerms:
    """Folded, as a query is before they are looked for in it."""
    name = "uncovered/terms.toml"
    terms = _parse(name, (files("rules_text") / name).read_bytes(), UncoveredTerms)
    return UncoveredTerms(*(tuple(map(fold, group)) for group in msgspec.structs.astuple(terms)))


def _toml_files(folder: Traversable) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda file: file.name):
        if file.name.endswith(".toml") and not file.name.startswith("."):
            yield file.name.removesuffix(".toml"), file.read_bytes()


def _parse(name: str, data: bytes, shape: type[T], **given: str) -> T:
    try:
        return msgspec.convert(tomllib.loads(data.decode("utf-8-sig")) | given, shape)
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise UserError(f"rules_text/{name} cannot be read: {error}. See docs/contributing.md; use UTF-8.") from error
