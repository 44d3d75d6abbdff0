"""The 3×3 grid. An attack is a cross and a defense is a frame, so neither depends on its colour."""

from functools import cache

from PIL import Image, ImageDraw

from bot.engine.model.grid import Grid
from bot.render.duel.canvas import BLUE, GREEN, INK, MUTED, RAISED, RED, SMOOTHING, Canvas, Colour
from bot.render.duel.lettering import BOLD

_GAP = 3


def draw_grid(canvas: Canvas, x: int, y: int, size: int, attack: Grid | None, defense: Grid, kind: str = "") -> None:
    """`attack` is None where it is Hidden. `kind` is the defense's."""
    step = (size + _GAP) // 3
    cell = step - _GAP
    for index in range(9):
        left, top = x + index % 3 * step, y + index // 3 * step
        frame = (GREEN if kind == "dodge" else BLUE) if defense >> index & 1 else None
        canvas.image(left, top, _square(cell, bool(attack and attack >> index & 1), frame))
        if attack is None:
            canvas.text(left + cell // 2, top + (cell - BOLD.line) // 2, "?", BOLD, MUTED, "centre")


@cache
def _square(cell: int, struck: bool, frame: Colour | None) -> Image.Image:
    size = cell * SMOOTHING
    square = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(square)
    ground = RED if struck else tuple((2 * a + b) // 3 for a, b in zip(RAISED, frame or RAISED, strict=True))
    # A dodge is round and a block is square.
    radius = size // 2 if frame == GREEN else size // 7
    pen.rounded_rectangle((0, 0, size - 1, size - 1), radius, ground, frame, size // 8 if frame else 0)
    if struck:
        near, far = size * 0.3, size * 0.7
        pen.line((near, near, far, far), INK, size // 8)
        pen.line((near, far, far, near), INK, size // 8)
    return square.reduce(SMOOTHING)
