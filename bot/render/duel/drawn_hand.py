"""A page of the hand."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.render.duel import words
from bot.render.duel.canvas import EDGE, GOLD, INK, MUTED, NIGHT, RAISED, ROSE, WIDTH, Box, Canvas, Mosaic
from bot.render.duel.grids import draw_grid
from bot.render.duel.held import Held
from bot.render.duel.lettering import BODY, BOLD, FIGURE, LARGE, fit, legible, wrap

_ACROSS, _GAP, _HEIGHT, _HEADING = 4, 10, 226, 48
_STEP = (WIDTH - 2 * EDGE + _GAP) // _ACROSS


def draw_heading(mosaic: Mosaic, y: int, heading: str, corner: str) -> int:
    """Returns where it ends."""
    mosaic.put(0, y, _heading(heading, corner))
    return y + _HEADING


def draw_cards(mosaic: Mosaic, y: int, cards: Sequence[Held]) -> int:
    """Returns where they end."""
    for index, held in enumerate(cards):
        row, column = divmod(index, _ACROSS)
        mosaic.put(EDGE + column * _STEP, y + row * (_HEIGHT + _GAP), _card(held))
    y += -(-len(cards) // _ACROSS) * (_HEIGHT + _GAP)
    if any(held.card.automation != "automatic" for held in cards):
        mosaic.put(0, y, _footnote())
        y += BODY.line + _GAP
    return y


@lru_cache(maxsize=64)
def _heading(heading: str, corner: str) -> Image.Image:
    canvas = Canvas()
    canvas.text(WIDTH - EDGE - 6, 5, corner, BOLD, GOLD, "right")
    canvas.text(EDGE + 6, 0, heading, LARGE, INK)
    return canvas.tile(WIDTH, _HEADING)


@cache
def _footnote() -> Image.Image:
    canvas = Canvas()
    canvas.text(EDGE + 6, 0, "* Some or all of its text is applied by hand.", BODY, ROSE)
    return canvas.tile(WIDTH, BODY.line)


@lru_cache(maxsize=384)  # 42 kB each
def _card(held: Held) -> Image.Image:
    canvas, box = Canvas(), Box(0, 0, _STEP - _GAP, _HEIGHT)
    card, middle = held.card, box.w // 2
    canvas.panel(box, border=GOLD if held.playable else None)
    name = wrap(legible(card.name, BODY, "A card"), BODY, box.w - 14, 2)
    for row, line in enumerate(name):
        y = 8 + row * 27 + 14 * (len(name) == 1)
        canvas.text(middle, y, line, BODY, INK if held.playable else MUTED, "centre")
    size = 96 if len(card.faces) < 2 else 78
    left = middle - (len(card.faces[:2]) * (size + 8) - 8) // 2
    for index, face in enumerate(card.faces[:2]):
        attack, defense = (face.grid, 0) if face in card.attacks else (0, face.grid)
        draw_grid(canvas, left + index * (size + 8), 124 - size // 2, size, attack, defense, face.kind)
    if not card.faces:
        canvas.block(Box(middle - 48, 76, 96, 96), RAISED, 48)
        canvas.text(middle, 84, words.card_kind(card)[0], FIGURE, INK if held.playable else MUTED, "centre")
    if held.copies > 1:
        canvas.text(box.w - 7, 156, f"×{held.copies}", BOLD, INK, "right")
    kind = "Hybrid" if len(card.faces) > 1 else words.card_kind(card).replace(" Attack", "")
    kind += "" if card.automation == "automatic" else "*"
    if held.playable:
        canvas.block(Box(0, box.h - 40, box.w, 40), GOLD, 14)
        canvas.block(Box(0, box.h - 40, box.w, 20), GOLD, 0)
        canvas.text(middle, box.h - 35, fit(f"▶ {kind}", BOLD, box.w - 10), BOLD, NIGHT, "centre")
    else:
        canvas.text(middle, box.h - 37, fit(kind, BODY, box.w - 10), BODY, MUTED, "centre")
    return canvas.tile(box.w, box.h)
