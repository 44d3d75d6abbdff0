"""A card as a row that reads back as the same card: nothing is worked out from its title, its type or its text."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, get_args

from bot.catalog.cards import CardRecord, DeckFact, Kind, Label, make_id
from bot.catalog.imports import cells, taught
from bot.catalog.imports.columns import field_named
from bot.catalog.imports.row_cells import RowCells
from bot.errors import UserError
from bot.text import fold, one_line
from bot.vocabulary import ATTRIBUTES, GEMS, SQUARES


class Column(NamedTuple):
    heading: str
    attribute: str  # Of `CardRecord`.
    read: Callable[[str], object]
    write: Callable[[Any], str] = str
    always: bool = False  # Written even if no card has a value, for whoever adds rows.


def _kind(cell: str) -> Kind:
    kind = next((kind for kind in get_args(Kind) if fold(kind) == fold(cell)), cells.card_type(cell).kind)
    if kind == "unknown" and fold(cell) not in ("", "unknown"):
        raise UserError("write a type such as Attack, Block or Event")
    return kind


def _number(cell: str) -> int | None:
    return None if cells.is_none(cell) and not cell.startswith("0") else cells.count(cell)


def _grid(cell: str) -> str:
    return " ".join(cell.split()) if set(cell.split()) <= set(SQUARES) else cells.grid(cell)


def _symbols(cell: str, names: tuple[str, ...]) -> tuple[str, ...] | None:
    listed = tuple(cell.lower().split(", "))
    return listed if set(listed) <= set(names) else cells.symbols(cell, names)


def _write_symbols(symbols: tuple[str, ...]) -> str:
    return ", ".join(symbols).title() or "none"


def _names(cell: str) -> tuple[str, ...]:
    """Names between slashes. One that holds a slash is in quotes."""
    return tuple(filter(None, map(one_line, next(csv.reader([one_line(cell)], delimiter="/")))))


def _write_names(names: tuple[str, ...]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="/").writerow(names)
    return text.getvalue().strip()


def _one_of(known: Sequence[str], cell: str) -> str:
    if cell.lower() not in known:
        raise UserError(f"write one of {', '.join(known)}")
    return cell.lower()


def _flag(heading: str, attribute: str, *, always: bool = False) -> Column:
    return Column(heading, attribute, cells.flag, lambda _: "yes", always)


COLUMNS = (
    Column("Name", "title", one_line, always=True),
    Column("Part", "part", one_line, always=True),
    Column("Subtitle", "owners", _names, _write_names, always=True),
    Column("Set", "set", one_line, always=True),
    Column("Number", "number", one_line, always=True),
    Column("Type", "kind", _kind, str.title, always=True),
    Column("Grid", "grid", _grid, always=True),
    # Two columns, as a spreadsheet turns 2/4 into a date.
    Column("Damage", "damage", _number, always=True),
    Column("Power Damage", "power_damage", _number, always=True),
    Column("Effects", "effects", taught.effects, "; ".join, always=True),
    Column("Needs", "needs", taught.needs, "; ".join, always=True),
    Column("Traits", "traits", taught.traits, "; ".join, always=True),
    Column("Lasts", "lasts", taught.lasts, always=True),
    Column("By Hand", "by_hand", str, always=True),
    Column("Refereed", "label", partial(_one_of, get_args(Label)), always=True),
    Column("Text", "printed_text", str, always=True),
    Column("Limit", "limit", _number, always=True),
    _flag("Reserved", "reserved", always=True),
    _flag("Signature", "signature", always=True),
    Column("Gems", "gems", partial(_symbols, names=GEMS), _write_symbols, always=True),
    Column("Hand Icons", "hands", taught.hands, always=True),
    Column("Weapon", "weapon", taught.weapon, always=True),
    Column("For Weapon", "for_weapon", one_line, always=True),
    _flag("Pre-Game", "pre_game"),
    _flag("Plot", "plot"),
    _flag("Basic", "basic"),
    Column("Second Type", "hybrid", _kind, str.title),
    Column("Second Grid", "hybrid_grid", _grid),
    Column("Icons", "icons", partial(_symbols, names=ATTRIBUTES), _write_symbols),
    Column("Summary", "summary", str),
    Column("Allowance", "allowance", cells.count),
    Column("Deck Weapon", "deck_weapon", one_line),
    Column("Deck Bars", "deck_bars", _names, _write_names),
    Column("Aliases", "aliases", _names, _write_names),
    Column("Reading", "reading", str),
    Column("Erratum", "erratum", str),
    Column(
        "Erratum Changes",
        "erratum_changes",
        lambda cell: tuple(_one_of(get_args(DeckFact), word) for word in cell.split()),
        " ".join,
    ),
    Column("Page", "page", _number),
    Column("Reprint Of", "reprint_of", one_line),
)
_FIELDS = {column.heading: field_named(column.heading) or column.heading.lower() for column in COLUMNS}
_BLANK = CardRecord(id="", title="", set="", kind="unknown")


def read_exact(row: RowCells, default_set: str) -> CardRecord:
    values: dict[str, Any] = {"set": default_set, "kind": "unknown"}
    for column in COLUMNS:
        if row[field := _FIELDS[column.heading]]:
            values[column.attribute] = row.read_long(field, column.read)
    if "label" not in values and values.get("effects"):
        values["label"] = "partial" if "by_hand" in values else "automatic"
    if not fold(values.get("title", "")):
        raise UserError("it has no title")
    for field in ("title", "part", "set", "number", "for weapon"):
        row.name(field)  # These refuse a cell that is too long.
    for field in ("text", "by hand", "summary"):
        row.text(field)
    name = " ".join(values.get(attribute, "") for attribute in ("title", "part", "number"))
    return CardRecord(id=make_id(values["set"], values.get("owners", ()), name), origin="imported", **values)


def cell_of(card: CardRecord, column: Column) -> str:
    value = getattr(card, column.attribute)
    blank = value == getattr(_BLANK, column.attribute) and column.attribute != "label"
    return "" if blank else column.write(value)


def exact_rows(cards: Sequence[CardRecord]) -> list[list[str]]:
    """A row of headings, then a row for each card."""
    written = [(column, [cell_of(card, column) for card in cards]) for column in COLUMNS]
    kept = [[column.heading, *values] for column, values in written if column.always or any(values)]
    return [list(row) for row in zip(*kept, ["Exact", *["yes"] * len(cards)], strict=True)]


def differences(old: CardRecord, new: CardRecord) -> list[tuple[str, str, str]]:
    """Each heading under which the cards differ, with the old cell and the new."""
    compared = ((column.heading, cell_of(old, column), cell_of(new, column)) for column in COLUMNS)
    return [(heading, before, after) for heading, before, after in compared if before != after]
