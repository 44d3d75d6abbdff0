"""A LackeyCCG carddata file, CSV or XLSX as cards, with a report by row."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord
from bot.catalog.imports.columns import CardRow, find_header, lines_under
from bot.catalog.imports.merge import shipped_matches
from bot.catalog.imports.rows import read_card
from bot.catalog.sheets import read_sheets
from bot.errors import UserError
from bot.text import fold

MAX_BYTES = 10_000_000
MAX_CARDS = 10_000
_ROWS_A_CARD = 5
_MAX_UNPACKED = 50_000_000


class Remark(NamedTuple):
    where: str  # `row 7`, with the sheet's name in a workbook of several.
    title: str
    text: str


class CardList(NamedTuple):
    cards: list[CardRecord]
    skipped: list[Remark]
    notes: list[Remark]  # Cards that were read, with a gap that will show in play.
    columns: list[str]
    ignored_columns: list[str]


def read_card_list(data: bytes, default_set: str) -> CardList:
    """The file's cards, and the rows that were skipped. A file with no card raises UserError."""
    if len(data) > MAX_BYTES:
        raise UserError(f"This card list is over {MAX_BYTES / 1e6:.0f} MB. Split it by set.")
    sheets = read_sheets(data, max_rows=MAX_CARDS * _ROWS_A_CARD, max_unpacked=_MAX_UNPACKED)
    result = CardList([], [], [], [], [])
    lines: list[tuple[str, CardRow]] = []
    for sheet in sheets:
        header = find_header(sheet.rows)
        if header is None:
            result.skipped.append(Remark(f"sheet {sheet.name}", "", "it has no Name or Title column"))
            continue
        result.columns.extend(header.row.cells[index] for index in sorted(header.columns.values()))
        result.ignored_columns.extend(header.ignored)
        prefix = f"sheet {sheet.name}, " if len(sheets) > 1 else ""
        lines += [(f"{prefix}row {line.number}", line) for line in lines_under(header, sheet.rows)]
    if not result.columns:
        raise UserError(
            "This file has no Name or Title column. Give it a first row of headings, such as: Name, Set, Type, Text."
        )
    if len(lines) > MAX_CARDS:
        raise UserError(f"This list has over {MAX_CARDS:,} cards. Split it by set, and import each part.")
    _read_lines(lines, default_set, result)
    if not result.cards:
        why = f" In {result.skipped[0].where}, {result.skipped[0].text}." if result.skipped else ""
        raise UserError(f"No card could be read from this file.{why} Put one card in each row under the headings.")
    return result._replace(
        cards=_with_unique_names(result.cards),
        columns=list(dict.fromkeys(result.columns)),
        ignored_columns=list(dict.fromkeys(result.ignored_columns)),
    )


def _read_lines(lines: list[tuple[str, CardRow]], default_set: str, result: CardList) -> None:
    seen: dict[CardRecord, str] = {}
    for where, line in lines:
        try:
            card = _card(line, default_set)
            if card in seen:
                raise UserError(f"it repeats {seen[card]}")
        except UserError as error:
            result.skipped.append(Remark(where, line.fields["title"][:40], str(error)))
            continue
        seen[card] = where
        result.cards.append(card)
        if gap := _gap(card, line):
            result.notes.append(Remark(where, card.name, gap))


def _card(line: CardRow, default_set: str) -> CardRecord:
    if line.overflows:
        raise UserError("it has more cells than there are headings; put quotes around a cell that holds a comma")
    if len(line.fields) > 2 and sum(map(bool, line.fields.values())) == 1 and line.fields["title"]:
        raise UserError("it has nothing but a title, like a heading or a note; give it a set or a type")
    card = read_card(line.fields, default_set)
    if len(shipped_matches(card)) > 1:
        raise UserError(f"{card.set} has several cards with this title; add its number, such as TS-051")
    return card


def _gap(card: CardRecord, line: CardRow) -> str:
    if any(match.origin == "shipped" for match in shipped_matches(card)):
        return ""
    if card.kind == "unknown" and not card.pre_game:
        given = line.fields.get("type")
        return f"its type {repr(given[:30]) + ' is not one we know' if given else 'is not given'}"
    return "its grid is not given" if card.kind in (*ATTACKS, *DEFENSES) and not card.grid else ""


def _with_unique_names(cards: list[CardRecord]) -> list[CardRecord]:
    """The cards, with a number added to the name of those that share a name, set and owner."""
    names = Counter(fold(card.full_name) for card in cards)
    numbers = Counter((fold(card.full_name), fold(card.number)) for card in cards)
    met: Counter[str] = Counter()
    ids: Counter[str] = Counter()
    apart = []
    for card in cards:
        name = fold(card.full_name)
        met[name] += 1
        ids[card.id] += 1
        if ids[card.id] > 1:
            card = replace(card, id=f"{card.id}~{ids[card.id]}")
        if names[name] > 1 and not any(match.origin == "shipped" for match in shipped_matches(card)):
            mark = card.number if card.number and numbers[name, fold(card.number)] == 1 else str(met[name])
            card = replace(card, part=f"{card.part} {mark}".strip())
        apart.append(card)
    return apart
