"""The text of a PDF as runs of letters, each with its place, size and weight."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from bot.errors import UserError
from bot.judge.documents.sections import check_length

MAX_PAGES = 1000

_BOLD_NAME = re.compile(rb"bold|black|heavy|demi", re.I)
_FULL_STOP = re.compile(r"[a-z]{2}\.")
_FORCE_BOLD = 1 << 18
# PDFium's mark for a hyphen at the end of a line, and the bullets of symbol fonts.
_REPLACEMENTS = {0x02: "-", 0xFFFE: "-", 0xF0B7: "•", 0xF0A7: "•", 0xF0D8: "•"}


@dataclass(slots=True)
class Run:
    """Letters on one baseline with no wide gap between them. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    # How many of the first characters are bold.
    bold: int
    # Whether it is bold that starts a sentence in the middle of a line, as a heading with no break before it does.
    interrupts: bool = False


@dataclass(frozen=True, slots=True)
class PdfPage:
    number: int
    height: float
    runs: list[Run]


def read_pages(data: bytes) -> list[PdfPage]:
    # PDFium would quietly rebuild what is left of a cut-off file.
    end = data.rfind(b"%%EOF")
    if end < 0 or b" obj" in data[end:]:
        raise UserError("The PDF is cut off: its end is missing. Download it again.")
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise UserError(f"The PDF has over {MAX_PAGES:,} pages. Import the rules alone, or in parts.")
            return list(_pages(document))
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UserError("The PDF is encrypted. Open it with its password and save a copy without one.") from error
        raise UserError("The PDF is damaged and cannot be opened. Download it again.") from error


def _pages(document: pdfium.PdfDocument) -> Iterator[PdfPage]:
    characters = 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            check_length(characters)
            _, bottom, _, top = page.get_bbox()
            yield PdfPage(index + 1, top - bottom, _runs(text, top))


def _runs(text: pdfium.PdfTextPage, top: float) -> list[Run]:
    runs: list[Run] = []
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    space, was_bold = "", False
    for index in range(text.count_chars()):
        letter = _letter(raw.FPDFText_GetUnicode(text.raw, index))
        if not letter.strip():
            space = " "
            continue
        size, bold, upright = _style(text, index)
        raw.FPDFText_GetLooseCharBox(text.raw, index, box)
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        # Slanted text is a watermark or a tab in the margin.
        if not upright or not math.isfinite(size + box.left + box.right + y.value):
            continue
        run = runs[-1] if runs else None
        near = run and abs(top - y.value - run.y) < run.size * 0.6 and -run.size < box.left - run.right < run.size
        interrupts = bool(run and near and bold and space and not was_bold and _FULL_STOP.fullmatch(run.text[-3:]))
        if run and near and not interrupts:
            # An editor's selection often misses the first letter of a heading.
            if bold and (run.bold == len(run.text) or (len(run.text) == 1 and not space)):
                run.bold = len(run.text + space + letter)
            run.text += space + letter
            run.right = box.right
        else:
            runs.append(Run(letter, box.left, box.right, top - y.value, size, int(bold), interrupts))
        space, was_bold = "", bold
    return runs


def _letter(code: int) -> str:
    letter = _REPLACEMENTS.get(code) or (chr(code) if code <= 0x10FFFF else " ")
    return letter if letter.isprintable() else " "


def _style(text: pdfium.PdfTextPage, index: int) -> tuple[float, bool, bool]:
    """A letter's size as printed, whether it is bold, and whether it is upright."""
    matrix, flags, name = raw.FS_MATRIX(), ctypes.c_int(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    raw.FPDFText_GetFontInfo(text.raw, index, name, len(name), flags)
    size = abs(raw.FPDFText_GetFontSize(text.raw, index) * matrix.d)
    # A word processor outlines the letters of a font that has no bold face.
    outlined = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text.raw, index))
    bold = _BOLD_NAME.search(name.value) or flags.value & _FORCE_BOLD or outlined == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    return round(size, 1), bool(bold), abs(matrix.b) <= abs(matrix.a) * 0.2
