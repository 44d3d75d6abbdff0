"""A LackeyCCG carddata file, CSV or XLSX as cards, with a report by row."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.imports.columns import CardListHeader, CardRow, field_named, find_header, is_exact, lines_under
from bot.catalog.imports.fit import is_total, misfits
from bot.catalog.imports.merge import shipped_matches
from bot.catalog.imports.rows import read_card
from bot.catalog.imports.spoilers import is_not_a_title, labelled_rows, refuse_unlabelled
from bot.catalog.sheets import COLOUR_CODE, Row, Sheet, is_workbook, read_sheets
from bot.catalog.shipped import shipped_cards
from bot.errors import UserError
from bot.text import decode, fold

MAX_BYTES = 10_000_000
MAX_CARDS = 10_000
_ROWS_A_CARD = 5
_MAX_UNPACKED = 50_000_000
# Headings that a collection or a shop's list may use for something else, and what we take them for.
_VAGUE = {
    "attribute": "the card's gems",
    "attributes": "the card's gems",
    "owner": "the card's Persona",
    "version": "the part of the name after the title",
    "master": "the number of Master gems",
}


class Remark(NamedTuple):
    where: str  # `row 7`, with the sheet's name in a workbook of several.
    title: str
    text: str


class Source(NamedTuple):
    where: str
    exact: bool  # The row gives the whole card, word for word.


class CardList(NamedTuple):
    cards: list[CardRecord]
    skipped: list[Remark]
    notes: list[Remark]  # Cards that were read, with a gap that will show in play.
    columns: list[str]
    ignored_columns: list[str]
    readings: list[str]  # How a column was read, or why it was not, where its heading does not say.
    sources: list[Source]  # One for each card.


def read_card_list(data: bytes, default_set: str, max_cards: int = MAX_CARDS) -> CardList:
    """The file's cards, and the rows that were skipped. A file with no card raises UserError."""
    if len(data) > MAX_BYTES:
        raise UserError(f"This card list is over {MAX_BYTES / 1e6:.0f} MB. Split it by set.")
    sheets = read_sheets(data, max_rows=max_cards * _ROWS_A_CARD, max_unpacked=_MAX_UNPACKED, is_heading=_is_heading)
    result = CardList([], [], [], [], [], [], [])
    lines: list[tuple[str, CardRow]] = []
    for sheet in sheets:
        prefix = f"sheet {sheet.name}, " if len(sheets) > 1 else ""
        rows, header = sheet.rows, find_header(sheet.rows)
        if header is None or len(header.columns) == 1:
            text = _text_lines(data, sheet)
            if labelled := labelled_rows(text):
                rows, strays = labelled
                header = find_header(rows[:1])
                result.skipped.extend(Remark(f"{prefix}row {n}", line[:40], "it has no label") for n, line in strays)
            elif len(sheets) == 1 and len((header.row if header else rows[0]).cells) == 1:
                refuse_unlabelled([line for number, line in text if not header or number > header.row.number])
        if header is None:
            result.skipped.append(Remark(f"sheet {sheet.name}", "", "it has no Name or Title column"))
            continue
        header = _without_misfits(header, rows, result.readings)
        result.columns.extend(header.row.cells[index] for index in sorted(header.columns.values()))
        result.ignored_columns.extend(header.ignored)
        lines += [(f"{prefix}row {line.number}", line) for line in lines_under(header, rows)]
    if not result.columns:
        raise UserError(
            "This file has no Name or Title column. Give it a first row of headings, such as: Name, Set, Type, Text."
        )
    if len(lines) > max_cards:
        raise UserError(f"This list has over {max_cards:,} cards. Split it by set, and import each part.")
    _read_lines(lines, default_set, result)
    if not result.cards:
        why = f" In {result.skipped[0].where}, {result.skipped[0].text}." if result.skipped else ""
        raise UserError(f"No card could be read from this file.{why} Put one card in each row under the headings.")
    return result._replace(
        cards=_with_unique_names(_for_weapons(result.cards, result.sources), result.sources),
        columns=list(dict.fromkeys(result.columns)),
        ignored_columns=list(dict.fromkeys(result.ignored_columns)),
        readings=list(dict.fromkeys(result.readings)),
    )


def _is_heading(cell: str) -> bool:
    return bool(field_named(cell))


def _text_lines(data: bytes, sheet: Sheet) -> list[tuple[int, str]]:
    """The lines that hold anything, each with its number. Two cells are joined as a label and its value."""
    if is_workbook(data) or all(len(row.cells) == 2 for row in sheet.rows):
        return [(row.number, ": ".join(row.cells).replace(":: ", ": ", 1)) for row in sheet.rows]
    lines = COLOUR_CODE.sub("", decode(data)).split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def _without_misfits(header: CardListHeader, rows: list[Row], readings: list[str]) -> CardListHeader:
    columns = dict(header.columns)
    for field, value in misfits(header, rows):
        heading = header.row.cells[columns.pop(field)]
        if field == "effects" and "text" not in columns:
            columns["text"] = header.columns[field]
            readings.append(f"The column {heading} was read as printed text, since it holds sentences and no phrase.")
            continue
        readings.append(
            f"The column {heading} was not read as {field}, since it holds values such as “{value[:30]}”. "
            "To have it read, correct its heading or its values."
        )
    for index in columns.values():
        if fold(heading := header.row.cells[index]) in _VAGUE:
            readings.append(f"The column {heading} was read as {_VAGUE[fold(heading)]}. If it is not, rename it.")
    return header._replace(columns=columns)


def _read_lines(lines: list[tuple[str, CardRow]], default_set: str, result: CardList) -> None:
    seen: dict[CardRecord, str] = {}
    sets: dict[str, str] = {}  # Each set's first spelling.
    for where, line in lines:
        try:
            card = _card(line, default_set)
            if not is_exact(line.fields):
                card = replace(card, set=sets.setdefault(fold(card.set), card.set))
            if card in seen:
                raise UserError(f"it repeats {seen[card]}")
        except UserError as error:
            result.skipped.append(Remark(where, line.fields["title"][:40], str(error)))
            continue
        seen[card] = where
        result.cards.append(card)
        result.sources.append(Source(where, is_exact(line.fields)))
        if gap := _gap(card, line):
            result.notes.append(Remark(where, card.name, gap))


def _card(line: CardRow, default_set: str) -> CardRecord:
    if not is_exact(line.fields) and is_total(line.fields):
        raise UserError("it is a total or a footer; if it is a card, give it a type and its text")
    if line.overflows:
        raise UserError("it has more cells than headings; put quotes around a cell that holds a comma or a semicolon")
    title = line.fields["title"]
    if title and sum(map(bool, line.fields.values())) == 1 and (len(line.fields) > 2 or is_not_a_title(title)):
        raise UserError("it has nothing but a title, like a heading or a note; give it a set or a type")
    card = read_card(line.fields, default_set)
    if len(shipped_matches(card)) > 1 and not is_exact(line.fields):
        raise UserError(f"{card.set} has several cards with this title; add its number, such as TS-051")
    return card


def _gap(card: CardRecord, line: CardRow) -> str:
    if ours := next((match for match in shipped_matches(card) if match.origin == "shipped"), None):
        return "its grid is not given" if ours.lacks_grid and not card.grid else ""
    if card.kind == "unknown" and not card.pre_game:
        given = line.fields.get("type")
        return f"its type {repr(given[:30]) + ' is not one we know' if given else 'is not given'}"
    return "its grid is not given" if card.lacks_grid else ""


def _for_weapons(cards: list[CardRecord], sources: list[Source]) -> list[CardRecord]:
    """The cards, where a subtitle that names a known Weapon of Choice makes its card one for that weapon."""
    weapons = {fold(card.title): card.title for card in (*shipped_cards(), *cards) if card.weapon}
    return [
        replace(card, for_weapon=weapons.get(fold(card.owners[0]), ""))
        if len(card.owners) == 1 and not (card.for_weapon or card.weapon or card.kind == "persona" or source.exact)
        else card
        for card, source in zip(cards, sources, strict=True)
    ]


def _with_unique_names(cards: list[CardRecord], sources: list[Source]) -> list[CardRecord]:
    """The cards, with a number added to the name of those that share a name, set and owner."""
    names = Counter(fold(card.full_name) for card in cards)
    numbers = Counter((fold(card.full_name), fold(card.number)) for card in cards)
    met: Counter[str] = Counter()
    ids: Counter[str] = Counter()
    apart = []
    for card, source in zip(cards, sources, strict=True):
        name = fold(card.full_name)
        met[name] += 1
        ids[card.id] += 1
        if ids[card.id] > 1:
            card = replace(card, id=f"{card.id}~{ids[card.id]}")
        if (
            names[name] > 1
            and not source.exact
            and not any(match.origin == "shipped" for match in shipped_matches(card))
        ):
            mark = card.number if card.number and numbers[name, fold(card.number)] == 1 else str(met[name])
            card = replace(card, part=f"{card.part} {mark}".strip())
        apart.append(card)
    return apart
