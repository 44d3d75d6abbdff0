"""Telling the columns and rows of a card list that are not what their place says: a misleading heading, a total."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from bot.catalog.imports import cells, taught
from bot.catalog.imports.columns import CardListHeader, is_exact
from bot.catalog.imports.rows import grids, names_persona
from bot.catalog.sheets import Row
from bot.errors import UserError
from bot.text import fold
from bot.vocabulary import ATTRIBUTES, GEMS

_READERS: dict[str, Callable[[str], object]] = {
    "restriction": cells.restriction,
    "grid": grids,
    "gems": partial(cells.symbols, names=GEMS),
    "icons": partial(cells.symbols, names=ATTRIBUTES),
    **dict.fromkeys(("reserved", "signature", "pre-game"), cells.flag),
    **dict.fromkeys(("damage", "power damage"), cells.damage),
    **dict.fromkeys((*GEMS, *ATTRIBUTES), cells.count),
    "hand icons": taught.hands,
    "lasts": taught.lasts,
    "effects": taught.effects,
    "needs": taught.needs,
    "traits": taught.traits,
}
# Beside effects these mean what we take them for, so a bad cell is a slip to report, not a column to ignore.
_WITH_EFFECTS = ("hand icons", "lasts", "needs", "traits", "weapon", "for weapon", "by hand")
_LONGEST = 1000
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "x"}
_TOTAL = r"(?:(?:grand|sub) ?)?totals?|sum|count"
_FOOTER = re.compile(
    r"\d+ (?:cards?|rows?|items?|records?)(?: .*)?|page \d+(?: of \d+)?|end of (?:the )?(?:list|report|file)"
    r"|(?:exported|generated|printed|created|compiled|(?:last )?updated) (?:on|by|from|with|at|\d+)\b.*|copyright .*"
)


def misfits(header: CardListHeader, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Each field whose column holds something else, with a value that shows it."""
    under = [row.by_field(header.columns) for row in rows if row.number > header.row.number and row != header.row]
    if any(map(is_exact, under)):  # We wrote these headings.
        return
    under = [row for row in under if row["title"] != header.row.cells[header.columns["title"]] and not is_total(row)]
    effects = [row["effects"] for row in under if row.get("effects")]
    if is_prose := _is_prose(effects):
        yield "effects", effects[0]
    skipped = {"effects", "exact", *(_WITH_EFFECTS if "effects" in header.columns and not is_prose else ())}
    for field, index in header.columns.items():
        if field in skipped:
            continue
        values = [row[field] for row in under if row[field]]
        heading = fold(header.row.cells[index])
        if field in _READERS:
            wrong = [value for value in values if not _reads(field, value)]
            # The Master Format has attributes too, and three of them share a gem's name.
            other = [value for value in wrong if heading in ("attribute", "attributes") and _reads("icons", value)]
            if other or len(wrong) > max(1, len(values) / 2):
                yield field, (other or wrong)[0]
        elif len(values) > 1 and _holds_other_names(field, heading, values, under):
            yield field, values[0]


def is_total(fields: Mapping[str, str]) -> bool:
    """Whether the row is a spreadsheet's total, subtotal or footer. A card of such a title has a type or a text."""
    title, card_set, kind = (fold(fields.get(field, "")[:200]) for field in ("title", "set", "type"))
    if any(
        re.fullmatch(r"(?:.* )?(?:sub ?)?totals?", cell) for cell in (card_set, kind, fold(fields.get("number", "")))
    ):
        return True
    if re.search(r"[^\W\d]", fields.get("text", "") + fields.get("effects", "")):
        return False
    if cells.card_type(kind).kind != "unknown":
        return bool(re.fullmatch(r"(?:grand|sub) ?totals?(?: .*)?", title))
    found = re.fullmatch(rf"(?:{_TOTAL})(?: (?:for|of|in))?(?: (.*))?", title)
    what = re.sub(r"\b(?:\d+|all|cards|owned|unique|copies|number|of)\b", "", found[1] or "").strip() if found else None
    return (
        (what is not None and (what in ("", card_set) or cells.is_type(what) or fields["title"].count(":") > 0))
        or bool(re.fullmatch(r".* (?:sub ?)?totals?(?: \d+)?|(?:grand|sub) ?totals? .*", title))
        or bool(_FOOTER.fullmatch(title))
        or fields["title"].startswith("©")
    )


def _is_prose(cells_of_effects: Sequence[str]) -> bool:
    """Whether an Effects column holds the cards' printed sentences, and no phrase."""
    values = [value[:_LONGEST] for value in cells_of_effects if not cells.is_none(value[:20])][:200]
    sentences = sum(value[0].isupper() and value.endswith((".", "!")) for value in values)
    return sentences * 2 > len(values) and not any(_reads("effects", value) for value in values)


def _reads(field: str, value: str) -> bool:
    try:
        _READERS[field](value[:_LONGEST])
    except UserError:
        return False
    return True


def _holds_other_names(field: str, heading: str, values: list[str], rows: Sequence[Mapping[str, str]]) -> bool:
    if field != "title" and all(fold(value[:20]) in _YES_OR_NO for value in values):
        return True
    if field == "number":  # A set gives a number to one title, so these are quantities.
        titles = {(row.get("set"), row[field], row["title"]) for row in rows if row[field].isdigit()}
        return bool(titles) and len({title[:2] for title in titles}) * 3 <= len(titles) * 2
    if heading in ("owner", "owners"):  # Who owns the copy, in a collection.
        return not any(map(names_persona, values))
    return field in ("owners", "second owner", "text") and not any(re.search(r"[^\W\d]", value) for value in values)
