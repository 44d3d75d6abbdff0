"""An answer of the judge as plain text, in parts that the terminal and Discord each lay out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.judge.answer import EntryResult, Result
from bot.judge.entries import RuleEntry, Source
from bot.judge.sentences import split
from bot.text import clip

NOT_COVERED = "The rules I have don't cover this."
_LEAD_SOURCES = 2
_FORMAT_NAMES = {"type2": "Type 2", "classic": "Classic", "master": "the Master Format"}


class Part(NamedTuple):
    heading: str
    text: str
    is_source: bool = False  # whether it cites an entry's documents

    @property
    def size(self) -> int:
        return len(self.heading) + len(self.text)


def lead(result: Result, format: str | None = None) -> list[Part]:
    """What a player reads first: the part that answers, the ruling, and where it comes from."""
    if not isinstance(result, EntryResult):
        page = f", page {result.page}" if result.page else ""
        heading = "House ruling" if result.kind == "house" else "Quoted from"
        return [Part("", result.text), Part(heading, f"{result.source}{page}" or result.title)]
    entry = result.entry
    parts = [Part("", result.text)]
    if result.point is not None:
        parts.append(Part("Ruling", entry.ruling))
    if format and format not in entry.formats:
        parts.append(Part("Format", f"This applies in {_formats(entry)}, not in {_FORMAT_NAMES[format]}."))
    elif not format and len(entry.formats) < len(_FORMAT_NAMES):
        parts.append(Part("Format", f"This applies only in {_formats(entry)}."))
    if entry.reading:
        parts.append(Part("Our reading", entry.reading))
    more = " (more under the detail)" if len(entry.sources) > _LEAD_SOURCES else ""
    return [*parts, Part("Source", "\n".join(map(cite, entry.sources[:_LEAD_SOURCES])) + more, is_source=True)]


def detail(entry: RuleEntry) -> list[Part]:
    """The rest of an entry: every point, the example, and how it changed."""
    parts = [Part("" if number else "Detail", point.text) for number, point in enumerate(entry.points)]
    parts.append(Part("Example", entry.example.text))
    if entry.reading:
        parts.append(Part("Our reading", entry.reading))
    parts += [Part(f"{change.kind.capitalize()} in {change.version}", change.summary) for change in entry.changes]
    return [*parts, Part("Source", "\n".join(map(cite, entry.sources)), is_source=True)]


def cite(source: Source) -> str:
    document = f"{source.document} {source.version}".strip()
    return f"{document}, “{source.section}”" + (f", page {source.page}" if source.page else "")


def cut_parts(parts: Iterable[Part], limit: int) -> Iterator[Part]:
    """The parts, with any that is larger than `limit` cut between sentences. Its first piece keeps the heading."""
    for part in parts:
        heading = clip(part.heading, limit // 2)
        for text in split(part.text, limit - len(heading)):
            yield Part(heading, text)
            heading = ""


def _formats(entry: RuleEntry) -> str:
    return " and ".join(_FORMAT_NAMES[name] for name in entry.formats)
