"""The imported documents in the data folder: one JSON file each, under `rules/`."""

import hashlib
import logging
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import msgspec

from bot.errors import UserError
from bot.judge.answer import Passage
from bot.judge.documents.sections import Section
from bot.saving import replacing
from bot.text import fold
from bot.vocabulary import FORMATS

log = logging.getLogger(__name__)

FORMAT = 1
# What a host may say that a document is for. Every format here plays by Type Two's rules and their updates.
FORMAT_CHOICES = {
    "all": tuple(FORMATS),
    "type1": tuple(name for name, format in FORMATS.items() if format.series_edition),
    **{name: (name,) for name in FORMATS},
}
_VERSION = re.compile(r"(?<![\d.])\d\.\d{1,2}(?!\d|\.\d\d)")


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class Document(_Versioned, frozen=True):
    title: str
    file: str
    imported: datetime
    sections: tuple[Section, ...]
    formats: tuple[str, ...] = ()  # As the host gave them.
    own_title: str = ""  # The heading in the file, which still says what it is when the host gives another title.

    @property
    def names(self) -> str:
        return f"{self.title} | {self.own_title} | {self.file}"

    @property
    def type_one(self) -> bool:
        opening = fold(" ".join(section.text for section in self.sections[:5]))
        named = re.search(r"\btype ?(one|1)\b", fold(self.names)) and not re.search(
            r"\btype ?(two|2)\b", fold(self.title)
        )
        return bool(named) or "for type one formats only" in opening

    @property
    def applies_in(self) -> tuple[str, ...]:
        """The formats that the host gave, else those that the document's name tells. Empty if it tells none."""
        if self.formats or self.type_one:
            return self.formats or FORMAT_CHOICES["type1"]
        if "master format" in fold(self.names):
            return ("master",)
        return FORMAT_CHOICES["all"] if re.search(r"\b(type ?(two|2)|update)\b", fold(self.names)) else ()

    @property
    def version(self) -> str:
        found = _VERSION.search(self.names)
        return found[0] if found else ""


class DocumentStore:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "rules"

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("[!.]*.json"))

    def read(self, name: str) -> Document:
        try:
            data = self.path(name).read_bytes()
            if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
                raise UserError(f"{name} was imported by a newer version of highlander. Upgrade to use it.")
            return msgspec.json.decode(data, type=Document)
        except (OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
            raise UserError(f"{name} cannot be read ({error}). Remove it and import it again.") from error

    def documents(self) -> dict[str, Document]:
        """The documents by name, the latest import first. An unreadable one is logged and left out."""
        found = {}
        for name in self.names():
            try:
                found[name] = self.read(name)
            except UserError as error:
                log.warning("%s", error)
        return dict(sorted(found.items(), key=lambda pair: pair[1].imported, reverse=True))

    def name_with_text(self, sections: Sequence[Section]) -> str | None:
        """The name of the document with this very text, whichever file it came from."""
        wanted = _digest(sections)
        return next((name for name, old in self.documents().items() if _digest(old.sections) == wanted), None)

    def add(
        self, title: str, file: str, sections: Sequence[Section], formats: tuple[str, ...] = (), own_title: str = ""
    ) -> str:
        """Stores a document under an unused name, and returns that name."""
        stem = re.sub(r"[^a-z0-9]+", "-", fold(title))[:50].strip("-") or "rules"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if not self.path(name).exists())
        self.write(name, Document(FORMAT, title, file, datetime.now(UTC), tuple(sections), formats, own_title))
        return name

    def write(self, name: str, document: Document) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.path(name)) as file:
                file.write(msgspec.json.format(msgspec.json.encode(document), indent=1))
        except OSError as error:
            raise UserError(f"Cannot write to {self.folder}: {error.strerror}. The rules are as they were.") from error

    def find(self, wanted: str) -> str:
        """The name of the document that a host calls by its name, its title or its file."""
        if wanted in self.names():
            return wanted
        keys = {fold(wanted), fold(Path(wanted).name)} - {""}
        names = [
            name
            for name, document in self.documents().items()
            if keys & {fold(name), fold(document.title), fold(document.file), fold(Path(document.file).stem)}
        ]
        if len(names) > 1:
            raise UserError(f"{wanted} could be {' or '.join(names)}. Give one of those names.")
        if not names:
            raise UserError(f"No import is called {wanted}. See the names with: highlander import rules --list")
        return names[0]

    def remove(self, name: str) -> None:
        try:
            self.path(name).unlink()
        except OSError as error:
            raise UserError(f"Cannot remove {self.path(name)}: {error.strerror}. Check its permissions.") from error

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


def passages_reader(data_folder: Path) -> Callable[[], Sequence[Passage]]:
    """A function that returns every imported section. It reads the files again whenever they change."""
    store = DocumentStore(data_folder)
    cached: tuple[object, tuple[Passage, ...]] = (None, ())

    def read() -> Sequence[Passage]:
        nonlocal cached
        try:
            stats = {name: store.path(name).stat() for name in store.names()}
        except OSError:
            return cached[1]
        stamp = [(name, stat.st_ino, stat.st_mtime_ns, stat.st_size) for name, stat in stats.items()]
        if stamp != cached[0]:
            cached = stamp, tuple(passage for document in store.documents().values() for passage in _passages(document))
        return cached[1]

    return read


def _passages(document: Document) -> list[Passage]:
    # The id follows the text, so an old button never opens another document's section.
    digest = _digest(document.sections)[:10]
    formats, version, type_one = document.applies_in, document.version, document.type_one
    title = document.title if version in document.title else f"{document.title} {version}"
    return [
        Passage(
            id=f"doc:{digest}:{number}",
            kind="document",
            title=section.heading,
            text=section.text,
            source=f"{title}, {section.under}" if section.under else title,
            page=section.page,
            formats=formats,
            version=version,
            type_one=type_one,
        )
        for number, section in enumerate(document.sections)
    ]


def _digest(sections: Sequence[Section]) -> str:
    return hashlib.sha256(msgspec.json.encode([(section.text, section.page) for section in sections])).hexdigest()
