"""An answer of the judge as plain text, in parts that the terminal and Discord each lay out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.judge.answer import EntryResult, Result
from bot.judge.entries import RuleEntry, Source
from bot.judge.sentences import split
from bot.text import clip
from bot.vocabulary import FORMATS

NOT_COVERED = "The rules I have don't cover this."
_LEAD_SOURCES = 2
_FORMAT_NAMES = {name: format.article + format.title for name, format in FORMATS.items()}


class TextPart(NamedTuple):
    heading: str
    text: str
    is_source: bool = False  # whether it cites an entry's documents

    @property
    def size(self) -> int:
        return len(self.heading) + len(self.text)


def lead(result: Result, format: str | None = None) -> list[TextPart]:
    """What a player reads first: the part that answers, the ruling, and where it comes from."""
    if not isinstance(result, EntryResult):
        page = f", page {result.page}" if result.page else ""
        heading = "House ruling" if result.kind == "house" else "Quoted from"
        return [TextPart("", result.text), TextPart(heading, f"{result.source}{page}" or result.title)]
    entry = result.entry
    parts = [TextPart("", result.text)]
    if result.point is not None:
        parts.append(TextPart("Ruling", entry.ruling))
    if format and format not in entry.formats:
        parts.append(TextPart("Format", f"This applies in {_formats(entry)}, not in {_FORMAT_NAMES[format]}."))
    elif not format and len(entry.formats) < len(_FORMAT_NAMES):
        parts.append(TextPart("Format", f"This applies only in {_formats(entry)}."))
    if entry.reading:
        parts.append(TextPart("Our reading", entry.reading))
    more = " (more under the detail)" if len(entry.sources) > _LEAD_SOURCES else ""
    return [*parts, TextPart("Source", "\n".join(map(cite, entry.sources[:_LEAD_SOURCES])) + more, is_source=True)]


def detail(entry: RuleEntry) -> list[TextPart]:
    """The rest of an entry: every point, the example, and how it changed."""
    parts = [TextPart("" if number else "Detail", point.text) for number, point in enumerate(entry.points)]
    parts.append(TextPart("Example", entry.example.text))
    if entry.reading:
        parts.append(TextPart("Our reading", entry.reading))
    parts += [TextPart(f"{change.kind.capitalize()} in {change.version}", change.summary) for change in entry.changes]
    return [*parts, TextPart("Source", "\n".join(map(cite, entry.sources)), is_source=True)]


def cite(source: Source) -> str:
    document = f"{source.document} {source.version}".strip()
    return f"{document}, “{source.section}”" + (f", page {source.page}" if source.page else "")


def cut_parts(parts: Iterable[TextPart], limit: int) -> Iterator[TextPart]:
    """The parts, with any that is larger than `limit` cut between sentences. Its first piece keeps the heading."""
    for part in parts:
        heading = clip(part.heading, limit // 2)
        for text in split(part.text, limit - len(heading)):
            yield TextPart(heading, text)
            heading = ""


def _formats(entry: RuleEntry) -> str:
    return " and ".join(_FORMAT_NAMES[name] for name in entry.formats)
