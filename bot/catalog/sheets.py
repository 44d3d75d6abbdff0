"""Rows out of CSV, TSV and XLSX files as people save them, and cells that are safe to write."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.errors import UserError
from bot.text import decode

MAX_COLUMNS = 64  # Columns further right are ignored.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # From a list copied out of a terminal.
_MAX_SHEETS = 100
_MAX_PARTS = 1000
_MAX_BLANK_ROWS = 1_048_576  # As many as one Excel sheet has.
_HEADINGS_WITHIN = 30
_DELIMITERS = "\t;,|"
_SEP_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,]*\n', re.IGNORECASE)
# A parser copies an entity, a default attribute or a namespace into every element that uses it.
_MULTIPLIER = re.compile(rb"""<!DOCTYPE|xmlns(?::[^\s=:]*+)?\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGED = "This is not a readable .xlsx workbook. Save it again as .xlsx or CSV, without a password."

IsHeading = Callable[[str], bool]


class Row(NamedTuple):
    number: int  # As the spreadsheet or the editor shows it.
    cells: tuple[str, ...]  # Trimmed, without the empty cells at the end.

    def by_field(self, columns: dict[str, int]) -> dict[str, str]:
        """The cell in each named column, or "" where the row ends before it."""
        return {field: self.cells[index] if index < len(self.cells) else "" for field, index in columns.items()}


class Sheet(NamedTuple):
    name: str  # Empty for a text file.
    rows: list[Row]  # Without the blank ones.


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", _OLD_OFFICE))


def read_sheets(data: bytes, *, max_rows: int, max_unpacked: int, is_heading: IsHeading | None = None) -> list[Sheet]:
    """The visible sheets that hold anything, recognised by content and not by file name. A text file is one sheet."""
    if is_workbook(data):
        try:
            sheets = _workbook(_repacked(data, max_unpacked), max_rows, max_unpacked)
        except UserError:
            raise
        except Exception as error:  # zipfile, zlib and openpyxl raise a dozen kinds for a damaged file.
            raise UserError(_DAMAGED) from error
    else:
        sheets = [Sheet("", delimited_rows(decode(data), max_rows=max_rows, is_heading=is_heading))]
    return [sheet for sheet in sheets if sheet.rows]


def delimited_rows(text: str, *, max_rows: int, is_heading: IsHeading | None = None) -> list[Row]:
    """The rows of a table whose cells are separated by tabs, semicolons, commas or bars."""
    hint = _SEP_HINT.match(text)
    if hint:
        text = text[hint.end() - 1 :]
    delimiter = hint[1] if hint else (is_heading and _between_headings(text, is_heading)) or _delimiter(text)
    try:
        return _filled(_quoted(text, delimiter), max_rows)
    except csv.Error:
        # LackeyCCG quotes nothing, so a cell may open a quotation that it never closes.
        return _filled(enumerate((line.split(delimiter) for line in text.split("\n")), 1), max_rows)


def inert(cell: str) -> str:
    """The cell, marked as text if a spreadsheet would take it for a formula. Reading removes the mark."""
    bare = cell.lstrip("'")  # A cell that already looks marked gets another mark, so that reading restores it.
    return f"'{cell}" if bare.lstrip().startswith(("=", "+", "-", "@")) or bare.startswith(("\t", "\r")) else cell


def refuse_xml_tricks(xml: bytes) -> None:
    if _MULTIPLIER.search(xml.replace(b"\0", b"")):  # Without its zeros, UTF-16 reads as ASCII.
        raise UserError("This file declares XML entities or the like, which are refused. Save it as CSV or text.")


def _between_headings(text: str, is_heading: IsHeading) -> str:
    """The mark that parts the most headings in a line near the top. Every other line may hold semicolons as text."""
    lines = list(islice(filter(str.strip, text[:100_000].split("\n")), _HEADINGS_WITHIN))
    counts = {
        mark: max((sum(map(is_heading, line.split(mark)[:MAX_COLUMNS])) for line in lines), default=0)
        for mark in _DELIMITERS
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > 1 else ""


def _delimiter(text: str) -> str:
    """The mark that the most lines hold outside quotes. Prose has commas too, so they lose a near tie."""
    lines = list(islice(filter(str.strip, re.sub(r'"[^"\t]*"', "x", text[:100_000]).split("\n")), 200))
    counts = {mark: sum(mark in line for line in lines) for mark in _DELIMITERS}
    return next(mark for mark in _DELIMITERS if counts[mark] >= 0.8 * max(counts.values()))


def _quoted(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=delimiter == "\t")
    number = 1
    for cells in reader:
        yield number, cells
        number = reader.line_num + 1


def _filled(lines: Iterable[tuple[int, Iterable[object]]], max_rows: int) -> list[Row]:
    rows = []
    for number, values in lines:
        if not values:
            continue
        cells = [_text(value) for value in islice(values, MAX_COLUMNS)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > max_rows:
            raise UserError("This file has too many rows. Split it, or remove the rows that are not needed.")
    return rows


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    cell = str(value).replace("\u00a0", " ").replace("\u200b", "").strip()
    if cell.startswith('="') and cell.endswith('"'):  # How exports keep Excel from reading text as a number.
        return cell[2:-1]
    return cell[1:] if cell.startswith("'") and inert(cell[1:]) == cell else cell


def _repacked(data: bytes, max_unpacked: int) -> io.BytesIO:
    """The workbook's XML, unpacked once under a cap, so that no later reader meets a bomb or an entity."""
    if data.startswith(_OLD_OFFICE):
        raise UserError("This is an old .xls file, or it has a password. Save it as .xlsx or CSV and try again.")
    safe = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(safe, "w") as copy:
        parts = {part.filename: part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))}
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts.values()) > max_unpacked:
            raise UserError(
                f"This workbook unpacks to over {max_unpacked / 1e6:.0f} MB. Save the one sheet as CSV instead."
            )
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UserError(_DAMAGED)
            with source.open(part) as file:
                xml = file.read(part.file_size)  # A part may be larger than it says.
            refuse_xml_tricks(xml)
            copy.writestr(name, xml)
    return safe


def _workbook(file: io.BytesIO, max_rows: int, max_text: int) -> list[Sheet]:
    import openpyxl  # Slow to import, and most lists are text.

    blanks = 0

    def numbered(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, tuple[object, ...]]]:
        nonlocal blanks, max_text
        for number, values in enumerate(rows, 1):
            if values.count(None) < len(values):
                # One stored string can fill any number of cells.
                if (max_text := max_text - sum(len(value) for value in values if isinstance(value, str))) < 0:
                    raise UserError("This workbook holds too much text. Save the one sheet as CSV instead.")
                yield number, values
            elif (blanks := blanks + 1) > _MAX_BLANK_ROWS:
                raise UserError("This workbook has over a million blank rows. Save the one sheet as CSV instead.")

    sheets: list[Sheet] = []
    with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which we don't read.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        if len(book.worksheets) > _MAX_SHEETS:
            raise UserError(f"This workbook has over {_MAX_SHEETS} sheets. Save the one sheet as CSV instead.")
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs state a wrong size.
                rows = _filled(numbered(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)), max_rows)
                max_rows -= len(rows)
                sheets.append(Sheet(sheet.title, rows))
    return sheets
