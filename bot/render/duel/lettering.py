"""Measuring, fitting and drawing text in the bundled fonts."""

import threading
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

# A FreeType face may be used by one thread at a time.
_FREETYPE = threading.Lock()
_NO_SUCH_LETTER = "\uffff"


class Font(NamedTuple):
    file: str
    size: int

    @property
    def line(self) -> int:
        return self.size * 5 // 4


# A picture is shown at half its size on a phone, so nothing is smaller than 20.
BODY = Font("DejaVuSansCondensed", 20)
BOLD = Font("DejaVuSansCondensed-Bold", 20)
LARGE = Font("DejaVuSansCondensed-Bold", 24)
TITLE = Font("DejaVuSerifCondensed-Bold", 28)
FIGURE = Font("DejaVuSerifCondensed-Bold", 40)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine.
    path = Path(__file__).with_name("fonts") / f"{font.file}.ttf"
    return ImageFont.truetype(path, font.size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _letter(letter: str, font: Font) -> tuple[Image.Image, float]:
    """Its shape, drawn one margin in from the left, and how far it moves the pen."""
    with _FREETYPE:
        face = _face(font)
        advance = face.getlength(letter)
        shape = Image.new("L", (round(advance) + 2 * margin(font), font.line))
        ImageDraw.Draw(shape).text((margin(font), font.size * 0.97), letter, 255, face, "ls")
    return shape, advance


def margin(font: Font) -> int:
    """Room for a letter that leans out of its place."""
    return font.size // 6


def shape(text: str, font: Font) -> Image.Image:
    """A line as a mask. Setting it from cached words and letters is several times quicker than FreeType."""
    return _joined([_word(word, font) for word in text.split(" ")], _letter(" ", font)[1], font)[0]


@lru_cache(maxsize=1024)  # 2 kB each as a rule
def _word(word: str, font: Font) -> tuple[Image.Image, float]:
    return _joined([_letter(letter, font) for letter in word], 0, font)


def _joined(parts: Sequence[tuple[Image.Image, float]], space: float, font: Font) -> tuple[Image.Image, float]:
    if len(parts) == 1:
        return parts[0]
    length = sum([advance + space for _, advance in parts]) - space
    mask, pen = Image.new("L", (round(length) + 2 * margin(font), font.line)), 0.0
    drawing = ImageDraw.Draw(mask)
    for part, advance in parts:
        drawing.bitmap((round(pen), 0), part, 255)  # half the overhead of `paste`
        pen += advance + space
    return mask, length


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> int:
    return round(sum([_letter(c, font)[1] for c in text]))


@lru_cache(maxsize=4096)
def _has(letter: str, font: Font) -> bool:
    return letter == " " or _letter(letter, font)[0].tobytes() != _letter(_NO_SUCH_LETTER, font)[0].tobytes()


@lru_cache(maxsize=1024)
def legible(text: str, font: Font, otherwise: str) -> str:
    """Without the signs that the font lacks; `otherwise`, if that loses most of the letters."""
    plain = unicodedata.normalize("NFKC", text)
    kept = " ".join("".join(c for c in plain if _has(c, font)).split())
    return kept if kept and 2 * sum(map(str.isalnum, kept)) >= sum(map(str.isalnum, plain)) else otherwise


def fit(text: str, font: Font, room: int) -> str:
    if width(text, font) <= room:
        return text
    left = float(room - width("…", font))
    for count, letter in enumerate(text):
        left -= _letter(letter, font)[1]
        if left < 0:
            return text[:count].rstrip() + "…"
    return text


def wrap(text: str, font: Font, room: int, most: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", font) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fit(line, font, room) for line in lines]
