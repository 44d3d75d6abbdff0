"""The cells of one row of a card list, cleaned, and read with errors that name the cell."""

import html
import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.catalog.imports.columns import is_exact
from bot.errors import UserError
from bot.text import normalize, without_controls

MAX_NAME = 80
MAX_TEXT = 2000
_MAX_CELL = 4000
_PHRASE_FIELDS = ("effects", "needs", "traits")  # Their errors quote the phrase at fault, wherever it is in the cell.

_BREAK = re.compile(r"<br ?/?>|</p>", re.IGNORECASE)
_STYLE = re.compile(r"</?(?:b|i|u|p|em|strong)>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")

T = TypeVar("T")


class RowCells:
    def __init__(self, fields: Mapping[str, str]) -> None:
        self.exact = is_exact(fields)
        self.fields = {
            field: cell and without_controls(normalize(cell if self.exact else _without_html(cell))).strip()
            for field, cell in fields.items()
        }

    def __getitem__(self, field: str) -> str:
        return self.fields.get(field, "")

    def name(self, field: str) -> str:
        if len(self[field]) > MAX_NAME:
            raise UserError(f"its {field} is over {MAX_NAME} characters; shorten it")
        return " ".join(self[field].replace("’", "'").split())

    def text(self, field: str) -> str:
        if len(self[field]) > MAX_TEXT:
            raise UserError(f"its {field} is over {MAX_TEXT:,} characters; shorten it")
        return self[field]

    def read(self, field: str, reader: Callable[[str], T], longest: int = 2 * MAX_NAME) -> T:
        try:
            if len(self[field]) > longest:
                raise UserError("shorten it")
            return reader(self[field])
        except UserError as error:
            quoted = "" if field in _PHRASE_FIELDS else f" {self[field][:30]!r}"
            raise UserError(f"cannot read the {field}{quoted}: {error}") from error

    def read_long(self, field: str, reader: Callable[[str], T]) -> T:
        return self.read(field, reader, _MAX_CELL)


def _without_html(cell: str) -> str:
    """The cell without the formatting tags that a list copied from a web page keeps."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _STYLE.sub("", _BREAK.sub("\n", cell)))
