"""Rows into a CSV or XLSX file that `sheets.py` reads back, with no cell that a spreadsheet would run."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from bot.catalog.sheets import inert
from bot.text import without_controls


def write_sheet(rows: Iterable[Sequence[str | int]], file_type: str, name: str, widths: Mapping[str, int]) -> bytes:
    """`file_type` is csv or xlsx. A workbook's one sheet has the `name`, and these widths by column letter."""
    safe = ([inert(without_controls(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows)
    if file_type == "csv":
        text = io.StringIO()
        # A spreadsheet that parts cells at semicolons would find a formula after one that is not in quotes.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(safe)
        return text.getvalue().encode("utf-8-sig")  # Excel needs the BOM to read UTF-8.
    import openpyxl  # Slow to import.
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(name)
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = width

    def stored(value: str | int) -> object:
        if not str(value).startswith("#"):
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, str(value))
        cell.data_type = "s"  # openpyxl would store a text such as #N/A as an error.
        return cell

    for row in safe:
        sheet.append(list(map(stored, row)))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
