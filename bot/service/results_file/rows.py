"""The rows of a results file, each checked by itself."""

from contextlib import suppress
from typing import NamedTuple

from bot.catalog.sheets import Row, read_sheets
from bot.errors import UserError
from bot.text import clip, fold, normalize, printable, without_controls

COLUMNS = ("round", "player", "opponent", "result")
RESULTS = ("win", "loss", "draw", "bye", "drop", "absent")
MAX_BYTES = 10_000_000
MAX_ROWS = 150_000  # A round robin of the most players has 131,328.
MAX_NAME = 100
MAX_ROUND = 999
_HEADER_WITHIN = 30


class ResultRow(NamedTuple):
    number: int
    round: int
    player: str
    opponent: str
    result: str  # Empty in an entry.


def row_error(number: int, message: str) -> UserError:
    return UserError(f"Row {number}: {message}")


def plain_name(name: str) -> str:
    """The name as it is once it has been through a file."""
    return printable(without_controls(normalize(name))).strip()


def read_rows(data: bytes) -> list[ResultRow]:
    """The rows under the header, in the first sheet that has one."""
    sheets = read_sheets(data, max_rows=MAX_ROWS, max_unpacked=5 * MAX_BYTES, is_heading=_is_heading)
    for sheet in sheets:
        for at, header in enumerate(sheet.rows[:_HEADER_WITHIN]):
            if set(COLUMNS).issubset(map(_heading, header.cells)):
                columns = _columns(header)
                return [read for row in sheet.rows[at + 1 :] if (read := _read(row, columns))]
    needed = f"The header row must name the columns {', '.join(COLUMNS)}."
    if not sheets:
        raise UserError(f"This file is empty. {needed}")
    nearest = max(sheets[0].rows[:_HEADER_WITHIN], key=lambda row: sum(map(_is_heading, row.cells)))
    missing = [column for column in COLUMNS if column not in map(_heading, nearest.cells)]
    raise row_error(nearest.number, f"There is no column “{missing[0]}”. {needed}")


def _heading(cell: str) -> str:
    return fold(cell[:MAX_NAME])


def _is_heading(cell: str) -> bool:
    return _heading(cell) in COLUMNS


def _columns(header: Row) -> dict[str, int]:
    headings = list(map(_heading, header.cells))
    for column in COLUMNS:
        if headings.count(column) > 1:
            raise row_error(header.number, f"Two columns are called “{column}”. Rename or remove one.")
    return {column: headings.index(column) for column in COLUMNS}


def _read(row: Row, columns: dict[str, int]) -> ResultRow | None:
    if any(map(_holds_rows, row.cells)):
        raise row_error(row.number, "A quotation mark is not closed, and hides the rows below. Close or remove it.")
    round, player, opponent, result = map(plain_name, row.by_field(columns).values())
    if not (round or player or opponent or result):  # A note in another column.
        return None
    if _heading(round) == "round" and _heading(player) == "player":  # The header again, above a pasted round.
        return None
    read = ResultRow(row.number, _round(round, row.number), player, opponent, result.casefold())
    if fault := _fault(read):
        raise row_error(row.number, fault)
    return read


def _round(cell: str, row: int) -> int:
    with suppress(ValueError):
        number = float(cell.replace(",", "."))  # A spreadsheet may save 1 as 1.0 or 1,00.
        if number.is_integer() and 0 <= number <= MAX_ROUND:
            return int(number)
    found = f"The round is “{clip(cell, 40)}”." if cell else "There is no round."
    raise row_error(row, f"{found} Write a whole number up to {MAX_ROUND}, or 0 for an entry.")


def _holds_rows(cell: str) -> bool:
    return any(line.count(mark) >= len(COLUMNS) - 1 for line in cell.split("\n")[1:] for mark in ",;\t")


def _fault(row: ResultRow) -> str | None:
    words = f"{', '.join(RESULTS[:-1])} or {RESULTS[-1]}"
    if not row.player:
        return "There is no player. Name one, or remove the row."
    if max(len(row.player), len(row.opponent)) > MAX_NAME:
        return f"A name has at most {MAX_NAME} characters. Shorten it."
    if row.result and row.result not in RESULTS:
        return f"“{clip(row.result, 40)}” is not a result. Write {words}."
    if row.round == 0 and (row.opponent or row.result not in ("", "drop")):
        return "Round 0 enters a player. Leave the opponent and the result empty, or correct the round."
    if row.round and not row.result:
        return f"{row.player} has no result in round {row.round}. Write {words}."
    if row.opponent and row.result in ("drop", "absent"):
        return f"“{row.result}” takes no opponent. Give the match a row of its own."
    return None
