"""The tabs of a result: its ruling, detail, example and so on."""

from bot.judge.answer import EntryResult, Passage, Result
from bot.judge.entries import Rulebook
from bot.render.ruling import TextPart, change_part, cite, lead, reading_parts

LABELS = {
    "ruling": "Ruling",
    "detail": "Detail",
    "example": "Example",
    "related": "Related",
    "changes": "How it changed",
    "official": "Official wording",
}


def tabs_of(
    result: Result, format: str | None, rulebook: Rulebook, official: Passage | None
) -> dict[str, list[TextPart]]:
    """The parts of each tab that is not empty, by its key in `LABELS`."""
    tabs = {"ruling": lead(result, format)}
    if isinstance(result, EntryResult):
        entry = result.entry
        source = TextPart("Source", "\n".join(map(cite, entry.sources)))
        points = [TextPart("", point.text) for point in entry.points]
        tabs["detail"] = [*points, *reading_parts(*entry.readings.values()), source] if points else []
        tabs["example"] = [TextPart("", entry.example.text), *reading_parts(entry.reading(entry.example))]
        tabs["related"] = [TextPart(other.title, other.ruling) for other in rulebook.related(entry)]
        tabs["changes"] = [change_part(change) for change in entry.changes]
        if official:
            ours = TextPart("Our wording", result.rule)
            later = TextPart("Our entry rests on", f"{cite(entry.sources[0])}. Where texts differ, the later one wins.")
            quoted, *cited = lead(official, format)
            tabs["official"] = [TextPart(official.title, quoted.text), *cited, ours, later]
    elif result.kind == "document":
        tabs["ruling"].append(
            TextPart("", "This is quoted as imported. Where a later update differs, the update wins.")
        )
    return {name: parts for name, parts in tabs.items() if parts}
