"""The 3×3 grid. An attack is a cross and a defense is a frame, so neither depends on its colour."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.engine.model.grid import Grid
from bot.render.duel.canvas import SMOOTHING, Canvas, Tile
from bot.render.duel.lettering import BOLD
from bot.render.duel.palette import BLUE, GREEN, INK, MUTED, RAISED, RED, ROSE, Colour, indexed

_GAP = 2


def draw_grid(
    canvas: Canvas, x: int, y: int, size: int, attack: Grid | None, defense: Grid, kind: str = "", incoming: Grid = 0
) -> None:
    """`attack` is None where it is Hidden. `kind` is the defense's. The squares of `incoming` get a dot."""
    canvas.put(x, y, _grid(size, attack, defense, GREEN if kind == "dodge" else BLUE, incoming, canvas.ground))


@lru_cache(maxsize=1024)  # 5 kB each
def _grid(size: int, attack: Grid | None, defense: Grid, frame: Colour, incoming: Grid, ground: Colour) -> Tile:
    canvas, step = Canvas(ground), (size + _GAP) // 3
    cell = step - _GAP
    for square in range(9):
        left, top = square % 3 * step, square // 3 * step
        struck, covered, dotted = (bool(squares >> square & 1) for squares in (attack or 0, defense, incoming))
        canvas.put(left, top, _square(cell, struck, frame if covered else None, dotted, ground))
        if attack is None:
            inside = canvas.on(_inside(frame if covered else None))
            inside.text(left + cell // 2, top + (cell - BOLD.line) // 2, "?", BOLD, MUTED, "centre")
    return canvas.tile(3 * step - _GAP, 3 * step - _GAP)


def _inside(frame: Colour | None) -> Colour:
    red, green, blue = ((5 * a + 2 * b) // 7 for a, b in zip(RAISED, frame or RAISED, strict=True))
    return red, green, blue


@cache
def _square(cell: int, struck: bool, frame: Colour | None, dotted: bool, ground: Colour) -> Tile:
    size = cell * SMOOTHING
    square = Image.new("RGB", (size, size), ground)
    pen = ImageDraw.Draw(square)
    # A dodge is round and a block is square.
    radius = size // 2 if frame == GREEN else size // 7
    pen.rounded_rectangle((0, 0, size - 1, size - 1), radius, RED if struck else _inside(frame), frame, 2 * SMOOTHING)
    if struck:
        near, far = size * 0.28, size * 0.72
        pen.line((near, near, far, far), INK, size // 7)
        pen.line((near, far, far, near), INK, size // 7)
    if dotted:
        pen.circle(((size - 1) / 2, (size - 1) / 2), size * 0.27, INK if frame else ROSE)
    return indexed(square.reduce(SMOOTHING))
