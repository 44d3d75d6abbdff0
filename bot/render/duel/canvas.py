"""A sheet of fixed width that is as tall as what is drawn on it, and the colours."""

import io
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.render.duel import lettering
from bot.render.duel.lettering import BOLD, Font

WIDTH = 800
EDGE = 14
SMOOTHING = 4  # Shapes are drawn this many times too large, then reduced.
_BLENDS = 7
_SMALL = 4000  # Up to this many pixels, one paste through a mask is quicker than a shape's seven parts.

Colour = tuple[int, int, int]
NIGHT: Colour = (17, 20, 28)
PANEL: Colour = (31, 36, 49)
RAISED: Colour = (50, 57, 75)
INK: Colour = (242, 238, 228)
MUTED: Colour = (166, 174, 192)
GOLD: Colour = (238, 192, 92)
RED: Colour = (212, 62, 58)
ROSE: Colour = (255, 142, 130)
BLUE: Colour = (108, 182, 255)
GREEN: Colour = (112, 214, 156)


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)


class _Mark(NamedTuple):
    paint: Colour | Image.Image
    box: Box
    mask: Image.Image | None = None


class Canvas:
    def __init__(self) -> None:
        self._panels: list[_Mark] = []
        self._marks: list[_Mark] = []

    def panel(self, box: Box, colour: Colour = PANEL, border: Colour | None = None) -> None:
        """Goes under everything else, so it can be sized after its contents."""
        self._panels += _rounded(box, border or colour, 14)
        if border:
            self._panels += _rounded(box.inset(3), colour, 11)

    def block(self, box: Box, colour: Colour, radius: int = 4) -> None:
        self._marks += _rounded(box, colour, min(radius, box.w // 2, box.h // 2))

    def image(self, x: int, y: int, image: Image.Image) -> None:
        self._marks.append(_Mark(image, Box(x, y, *image.size), image))

    def text(
        self, x: int, y: int, text: str, font: Font, colour: Colour, align: Literal["left", "centre", "right"] = "left"
    ) -> int:
        """Returns its width."""
        width, mask = lettering.width(text, font), lettering.shape(text, font)
        left = x - {"left": 0, "centre": width // 2, "right": width}[align] - lettering.margin(font)
        self._marks.append(_Mark(colour, Box(left, y, *mask.size), mask))
        return width

    def tag(self, x: int, y: int, text: str, ink: Colour, ground: Colour, font: Font = BOLD) -> int:
        """Returns its width."""
        width = tag_width(text, font)
        self.block(Box(x, y, width, font.line + 4), ground, 8)
        self.text(x + width // 2, y + 2, text, font, ink, "centre")
        return width

    def tile(self, width: int, height: int) -> Image.Image:
        """What is drawn, in our palette. Tiles can be kept, and put together far quicker than they are drawn."""
        sheet = Image.new("RGB", (width, height), NIGHT)
        for paint, (x, y, w, h), mask in (*self._panels, *self._marks):
            sheet.paste(paint, (x, y, x + w, y + h), mask)
        return sheet.quantize(palette=_palette(), dither=Image.Dither.NONE)

    def png(self, height: int) -> bytes:
        return _png(self.tile(WIDTH, height))


class Mosaic:
    """A sheet of tiles that do not overlap."""

    def __init__(self) -> None:
        self._tiles: list[tuple[Image.Image, tuple[int, int]]] = []

    def put(self, x: int, y: int, tile: Image.Image) -> None:
        self._tiles.append((tile, (x, y)))

    def png(self, height: int) -> bytes:
        sheet = Image.new("P", (WIDTH, height), 0)  # NIGHT is the palette's first colour
        sheet.putpalette(_palette().getpalette() or [])
        for tile, place in self._tiles:
            sheet.paste(tile, place)
        return _png(sheet)


def _png(sheet: Image.Image) -> bytes:
    saved = io.BytesIO()
    sheet.save(saved, "PNG", compress_level=3)
    return saved.getvalue()


def tag_width(text: str, font: Font = BOLD) -> int:
    return lettering.width(text, font) + 20


@cache
def _palette() -> Image.Image:
    """Our colours and the blends at their edges. Finding a palette for each picture is slower than drawing it."""
    grounds, inks = (NIGHT, PANEL, RAISED), (INK, MUTED, GOLD, RED, ROSE, BLUE, GREEN)
    pairs = [*product(grounds, inks), (RED, INK), (RED, BLUE), (RED, GOLD), (BLUE, INK), (GOLD, INK)]
    blends = [
        tuple(a + (b - a) * step // _BLENDS for a, b in zip(*pair, strict=True))
        for pair in pairs
        for step in range(1, _BLENDS)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in (*grounds, *inks, *blends) for part in colour])
    Image.new("RGB", (1, 1)).quantize(palette=palette)  # Pillow sets up its lookup table on first use
    return palette


def _rounded(box: Box, colour: Colour, radius: int) -> list[_Mark]:
    if box.w * box.h <= _SMALL:
        return [_Mark(colour, box, _small_shape(box.w, box.h, radius))]
    return _in_parts(box, colour, radius)


@lru_cache(maxsize=256)
def _small_shape(w: int, h: int, radius: int) -> Image.Image:
    shape = Image.new("L", (w, h))
    for _, (x, y, across, down), mask in _in_parts(Box(0, 0, w, h), INK, radius):
        shape.paste(255, (x, y, x + across, y + down), mask)
    return shape


def _in_parts(box: Box, colour: Colour, radius: int) -> list[_Mark]:
    x, y, w, h = box
    marks = [
        _Mark(colour, Box(x + radius, y, w - 2 * radius, h)),
        _Mark(colour, Box(x, y + radius, radius, h - 2 * radius)),
        _Mark(colour, Box(x + w - radius, y + radius, radius, h - 2 * radius)),
    ]
    corners = [(right, low) for right in (0, 1) for low in (0, 1) if radius]
    for right, low in corners:
        place = Box(x + right * (w - radius), y + low * (h - radius), radius, radius)
        marks.append(_Mark(colour, place, _corner(radius, right, low)))
    return marks


@cache
def _corner(radius: int, right: int, low: int) -> Image.Image:
    size = 2 * radius * SMOOTHING
    disc = Image.new("L", (size, size))
    ImageDraw.Draw(disc).ellipse((0, 0, size - 1, size - 1), 255)
    return disc.reduce(SMOOTHING).crop((right * radius, low * radius, (right + 1) * radius, (low + 1) * radius))
