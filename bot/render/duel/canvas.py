"""A sheet that is as tall as what is drawn on it. It is put together from tiles, which are kept for the next."""

import io
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.render.duel import lettering
from bot.render.duel.lettering import BOLD, Font
from bot.render.duel.palette import NIGHT, PALETTE, PANEL, Colour, index, inked

# Two pixels to each of a phone's 330 points. Encoding is most of a picture's cost, and it is paid by the pixel.
WIDTH = 660
EDGE, INDENT = 6, 18  # from the side of the board to a panel, and to text
SMOOTHING = 4  # Shapes are drawn this many times too large, then reduced.
TAG_PADDING = 8
_PANEL_RADIUS, _BORDER = 9, 3

Tile = Image.Image  # in mode L, and its values are indexes into the palette
_Mark = tuple[Tile | int, tuple[int, int] | tuple[int, int, int, int]]


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)


class Canvas:
    """Tiles are opaque, so each is made for the `ground` that it lies on, and covers any that it overlaps."""

    def __init__(self, ground: Colour = NIGHT) -> None:
        self.ground = ground
        self._panels: list[_Mark] = []
        self._marks: list[_Mark] = []

    def on(self, ground: Colour) -> "Canvas":
        """The same sheet, for drawing on a part that has another colour."""
        part = Canvas(ground)
        part._panels, part._marks = self._panels, self._marks
        return part

    def panel(self, box: Box, colour: Colour = PANEL, border: Colour | None = None) -> None:
        """Goes under everything else, so it can be sized after its contents."""
        self._panels += _rounded(box, border or colour, self.ground, _PANEL_RADIUS)
        if border:
            self._panels += _rounded(box.inset(_BORDER), colour, border, _PANEL_RADIUS - _BORDER)

    def block(self, box: Box, colour: Colour, radius: int = 0) -> None:
        self._marks += _rounded(box, colour, self.ground, min(radius, box.w // 2, box.h // 2))

    def put(self, x: int, y: int, tile: Tile) -> None:
        self._marks.append((tile, (x, y)))

    def text(
        self, x: int, y: int, text: str, font: Font, colour: Colour, align: Literal["left", "centre", "right"] = "left"
    ) -> int:
        """Returns its width."""
        tile, left, top, width = _line(text, font, colour, self.ground)
        self.put(x + left - (0 if align == "left" else width if align == "right" else width // 2), y + top, tile)
        return width

    def tag(self, x: int, y: int, text: str, ink: Colour, colour: Colour, font: Font = BOLD) -> int:
        """Returns its width."""
        tile = _tag(text, font, ink, colour, self.ground)
        self.put(x, y, tile)
        return tile.width

    def tile(self, width: int, height: int) -> Tile:
        sheet = Image.new("L", (width, height), index(self.ground))
        for paint, place in (*self._panels, *self._marks):
            sheet.paste(paint, place)
        return sheet

    def png(self, height: int) -> bytes:
        sheet, saved = self.tile(WIDTH, height), io.BytesIO()
        sheet.putpalette(PALETTE)
        sheet.save(saved, "PNG", compress_level=2)
        return saved.getvalue()


def tag_width(text: str, font: Font = BOLD) -> int:
    return lettering.width(text, font) + 2 * TAG_PADDING


@lru_cache(maxsize=1024)  # 3 kB each as a rule, and 22 kB at most
def _line(text: str, font: Font, ink: Colour, ground: Colour) -> tuple[Tile, int, int, int]:
    """Cut close, so that it covers no neighbour; with how far right and down that moves it, and the text's width."""
    mask = lettering.shape(text, font)
    box = mask.getbbox() or (0, 0, 0, 0)
    return inked(mask.crop(box), ink, ground), box[0] - lettering.margin(font), box[1], lettering.width(text, font)


@lru_cache(maxsize=256)
def _tag(text: str, font: Font, ink: Colour, colour: Colour, ground: Colour) -> Tile:
    canvas, box = Canvas(ground), Box(0, 0, tag_width(text, font), font.line + 2)
    canvas.block(box, colour, 6)
    canvas.on(colour).text(TAG_PADDING, 1, text, font, ink)
    return canvas.tile(box.w, box.h)


def _rounded(box: Box, colour: Colour, ground: Colour, radius: int) -> list[_Mark]:
    x, y, w, h = box
    marks: list[_Mark] = [(index(colour), (x, y, x + w, y + h))]
    if radius:
        right, low = x + w - radius, y + h - radius
        marks += zip(_corners(radius, colour, ground), ((x, y), (right, y), (x, low), (right, low)), strict=True)
    return marks


@cache
def _corners(radius: int, colour: Colour, ground: Colour) -> list[Tile]:
    size = 2 * radius * SMOOTHING
    mask = Image.new("L", (size, size))
    ImageDraw.Draw(mask).ellipse((0, 0, size - 1, size - 1), 255)
    disc = inked(mask.reduce(SMOOTHING), colour, ground)
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]
