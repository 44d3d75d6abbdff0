"""The sides of a result that a reader can turn to."""

from bot.judge.answer import EntryResult, Passage, Result
from bot.judge.entries import Rulebook
from bot.render.ruling import Part, cite, lead

LABELS = {
    "ruling": "Ruling",
    "detail": "Detail",
    "example": "Example",
    "related": "Related",
    "changes": "How it changed",
    "official": "Official wording",
}


def tabs_of(result: Result, format: str | None, rulebook: Rulebook, official: Passage | None) -> dict[str, list[Part]]:
    """Only those with something on them."""
    tabs = {"ruling": lead(result, format)}
    if isinstance(result, EntryResult):
        entry = result.entry
        source = Part("Source", "\n".join(map(cite, entry.sources)))
        tabs["detail"] = [*(Part("", point.text) for point in entry.points), source] if entry.points else []
        tabs["example"] = [Part("", entry.example.text)]
        tabs["related"] = [Part(other.title, other.ruling) for other in rulebook.related(entry)]
        tabs["changes"] = [Part(f"{one.kind.capitalize()} in {one.version}", one.summary) for one in entry.changes]
        if official:
            ours = Part("Our wording", result.text)
            later = Part("Our entry rests on", f"{cite(entry.sources[0])}. Where texts differ, the later one wins.")
            quoted, cited = lead(official)
            tabs["official"] = [Part(official.title, quoted.text), cited, ours, later]
    elif result.kind == "document":
        tabs["ruling"].append(Part("", "This is quoted as imported. Where a later update differs, the update wins."))
    return {name: parts for name, parts in tabs.items() if parts}
