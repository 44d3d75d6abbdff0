"""An answer of the judge as plain text, in parts that the terminal and Discord each lay out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.judge.answer import ChangeList, EntryResult, Passage, Result
from bot.judge.entries import Change, RuleEntry, Source
from bot.judge.sentences import split
from bot.text import clip
from bot.vocabulary import FORMATS

NOT_COVERED = "The rules I have don't cover this."
BEST_GUESS = "Best guess: "
UNSURE = "I am not sure that this answers your question. It is the closest rule that I found."
_LEAD_SOURCES = 2
_OVERRIDES = 1500  # Characters of house rulings and later updates that an entry's first screen quotes.
_TYPE_ONE = (
    "This is Type One text. Its errata and its rulings on named cards govern Series Edition cards. "
    "Turn rules stay those of Type Two and the updates."
)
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
        heading = "House ruling" if result.kind == "house" else "Quoted from"
        return [TextPart("", result.text), TextPart(heading, _place(result)), *_scope(result, format)]
    entry = result.entry
    if result.changed_in is None:
        parts = [TextPart("", result.rule), *override_parts(result.overrides, format)]
    else:
        now = TextPart("Ruling" if result.point is None else "The rule now", result.rule)
        parts = [*_asked_changes(result), *override_parts(result.overrides, format), now]
    if result.point is not None:
        parts.append(TextPart("Ruling", entry.ruling))
    parts += _format_parts(entry.formats, format)
    parts += reading_parts(entry.reading(entry if result.point is None else entry.points[result.point]))
    more = " (more under the detail)" if len(entry.sources) > _LEAD_SOURCES else ""
    return [*parts, TextPart("Source", "\n".join(map(cite, entry.sources[:_LEAD_SOURCES])) + more, is_source=True)]


def detail(entry: RuleEntry) -> list[TextPart]:
    """The rest of an entry: every point, the example, and how it changed."""
    parts = [TextPart("" if number else "Detail", point.text) for number, point in enumerate(entry.points)]
    parts.append(TextPart("Example", entry.example.text))
    parts += reading_parts(*entry.readings.values())
    parts += map(change_part, entry.changes)
    return [*parts, TextPart("Source", "\n".join(map(cite, entry.sources)), is_source=True)]


def override_parts(overrides: Sequence[Passage], format: str | None = None) -> list[TextPart]:
    """What `Judge.overrides` gives, to stand right under the answer that it may override."""
    return [_override(passage, format, _OVERRIDES // len(overrides)) for passage in overrides]


def preview(result: Result, format: str | None, limit: int) -> str:
    """The start of a result that is offered and not shown."""
    first, *more = split(result.text, limit)
    elsewhere = isinstance(result, EntryResult) and format and format not in result.entry.formats
    text = f"{first} …" if more else first
    return f"{text} (Not in this format.)" if elsewhere else text


def reading_parts(*readings: str) -> list[TextPart]:
    return [TextPart("Our reading", " ".join(readings))] if any(readings) else []


def change_part(change: Change) -> TextPart:
    return TextPart(f"{change.kind.capitalize()} in {change.version}", change.summary)


def changes_title(changes: ChangeList) -> str:
    if not changes.results:
        return f"I know what changed in {' and '.join(changes.known)}. Pick one of those."
    return f"What changed in {changes.version or ' and '.join(changes.known)}"


def change_row(result: Result) -> TextPart:
    """One result of a `ChangeList`."""
    if isinstance(result, Passage):
        return TextPart(f"{result.title}: quoted from {result.version}", preview(result, None, 300))
    return TextPart(f"{result.title}: {result.changes[0].kind} in {result.changed_in}", result.text)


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


def _place(passage: Passage) -> str:
    return f"{passage.source}, page {passage.page}" if passage.page else passage.source or passage.title


def _asked_changes(result: EntryResult) -> list[TextPart]:
    if result.changes or any(result.changed_in in ("", update.version) for update in result.updates):
        return [change_part(change) for change in result.changes]
    none = TextPart("", f"I know of no change to this entry in {result.changed_in or 'any update'}.")
    return [none, *map(change_part, result.entry.changes)]


def _override(passage: Passage, format: str | None, room: int) -> TextPart:
    if passage.kind == "house":
        text = f"{clip(passage.text, room)} (“{passage.title}”. {passage.source}.)"
        return TextPart("House ruling, which wins here where it differs", text)
    scope = " ".join(part.text for part in _format_parts(passage.formats, format))
    text = f"{clip(passage.text, room)} ({_place(passage)}, “{passage.title}”.) {scope}"
    return TextPart(f"Later update {passage.version}, which wins where it differs", text.strip())


def _scope(passage: Passage, format: str | None) -> list[TextPart]:
    parts = _format_parts(passage.formats, format)
    if passage.type_one:
        parts.append(TextPart("Our reading", _TYPE_ONE))
    elif passage.kind == "document" and not passage.formats:
        parts.append(TextPart("Format", "The host has not said which formats this document is for."))
    return parts


def _format_parts(formats: tuple[str, ...], format: str | None) -> list[TextPart]:
    if formats and format and format not in formats:
        return [TextPart("Format", f"This applies in {_names(formats)}, not in {_FORMAT_NAMES[format]}.")]
    if not format and 0 < len(formats) < len(_FORMAT_NAMES):
        return [TextPart("Format", f"This applies only in {_names(formats)}.")]
    return []


def _names(formats: tuple[str, ...]) -> str:
    return " and ".join(_FORMAT_NAMES.get(name, name) for name in formats)
