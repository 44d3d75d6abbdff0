"""Finding a card list's header, and the cells of each card under it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.catalog.imports.cells import card_type
from bot.catalog.sheets import Row
from bot.text import fold
from bot.vocabulary import ATTRIBUTES, GEMS

_HEADER_WITHIN = 30  # Rows of titles and notes that may come before it.
# For each field, the headings that mean it, best first.
HEADINGS = {
    "title": ("title", "card title", "name", "card name", "card"),
    "set": ("set", "set name", "card set", "expansion", "edition"),
    "number": ("number", "card number", "collector number", "ref", "reference", "no", "card no", "num", "id"),
    "owners": ("subtitle", "sub title", "card subtitle", "persona", "immortal", "owner", "owners"),
    "second owner": ("subtitle 2", "second subtitle", "persona 2"),
    "type": ("type", "card type", "kind"),
    "subtype": ("subtype", "sub type", "card subtype"),
    "part": ("part", "version", "subtext"),
    "restriction": ("restriction", "restriction number", "rst", "restricted", "limit", "copy limit", "max copies"),
    "reserved": ("reserved",),
    "signature": ("signature", "signatured", "sig"),
    "pre-game": ("pre game",),
    "grid": ("grid", "squares"),
    "damage": ("damage", "dmg"),
    "power damage": ("power damage", "power blow", "power blow damage"),
    "gems": ("gems", "gem", "attribute gems", "attributes", "attribute"),
    "icons": ("icons", "master icons", "master format cost", "master format"),
    "text": ("text", "card text", "game text", "rules text", "printed text", "effect"),
    "effects": ("effects",),
    "needs": ("needs",),
    "traits": ("traits",),
    "lasts": ("lasts",),
    "by hand": ("by hand",),
    "summary": ("summary",),
    "hand icons": ("hand icons", "hand icon", "hands"),
    "weapon": ("weapon", "weapon of choice"),
    "for weapon": ("for weapon", "weapon specific"),
    "exact": ("exact",),
    **{name: (name, f"{name} gems", name[:3]) for name in (*GEMS, *ATTRIBUTES)},
    "master": ("master", "master limit", "master cards", "master gems"),
}
# These are read only beside an Exact column: in any other list, a Page is likelier a binder's.
_EXACT_HEADINGS = HEADINGS | {
    name: (name,)
    for name in (
        *("refereed", "plot", "basic", "second type", "second grid", "allowance", "deck weapon", "deck bars"),
        *("aliases", "reading", "erratum", "erratum changes", "page", "reprint of"),
    )
}
_FIELDS = {name.replace(" ", ""): field for field, names in HEADINGS.items() for name in names}


class CardListHeader(NamedTuple):
    row: Row
    columns: dict[str, int]

    @property
    def ignored(self) -> list[str]:
        return [cell for index, cell in enumerate(self.row.cells) if cell and index not in self.columns.values()]


class CardRow(NamedTuple):
    number: int
    fields: dict[str, str]  # Every field of the header, blank where the row has no cell.
    overflows: bool  # More cells than headings: a delimiter inside a cell has shifted the rest.


def find_header(rows: Sequence[Row]) -> CardListHeader | None:
    """The row near the top that names a title column and the most others."""
    headers = [CardListHeader(row, _columns(row)) for row in rows[:_HEADER_WITHIN]]
    return max((h for h in headers if "title" in h.columns), key=lambda h: len(h.columns), default=None)


def lines_under(header: CardListHeader, rows: Sequence[Row]) -> Iterator[CardRow]:
    lines = (
        CardRow(row.number, row.by_field(header.columns), len(row.cells) > len(header.row.cells))
        for row in rows
        # Lists joined end to end repeat their header.
        if row.number > header.row.number and row.cells != header.row.cells
    )
    return lines if {"type", "text", "effects"} & header.columns.keys() else _stacked(lines)


def field_named(heading: str) -> str:
    """The field that the heading means, or "" if it means none."""
    return _FIELDS.get(_key(heading), "")


def is_exact(fields: Mapping[str, str]) -> bool:
    """Whether the row is marked as one to take word for word, as the rows of an export are."""
    return fields.get("exact", "").lower() in ("yes", "y", "true", "x", "1")


def _key(heading: str) -> str:
    return fold(heading[:100].replace("#", " number")).replace(" ", "")


def _columns(row: Row) -> dict[str, int]:
    keys = [_key(cell) for cell in row.cells]
    found = {
        field: next((keys.index(key) for name in names if (key := name.replace(" ", "")) in keys), None)
        for field, names in (_EXACT_HEADINGS if "exact" in keys else HEADINGS).items()
    }
    return {field: index for field, index in found.items() if index is not None}


def _stacked(lines: Iterator[CardRow]) -> Iterator[CardRow]:
    """One row for each card of a checklist that puts a card's type, then its text, in the rows under its title."""
    card: CardRow | None = None
    for line in lines:
        title = line.fields["title"]
        alone = sum(map(bool, line.fields.values())) == 1 and title
        if card and alone and "type" in card.fields:
            if not title.startswith("«"):  # Flavour text.
                card.fields["text"] = f"{card.fields.get('text', '')}\n{title}".strip()[:10_000]
        elif card and alone and _is_type_row(title, card):
            card.fields["type"] = title
        else:
            if card:
                yield card
            card = line
    if card:
        yield card


def _is_type_row(cell: str, above: CardRow) -> bool:
    # In a bare list of titles, `Dodge` is the next card and not the type of the last.
    described = sum(map(bool, above.fields.values())) > 1
    return described and cell.split()[0].isupper() and card_type(cell).kind != "unknown"
