"""A page of the hand: three cards across, each with its grid beside its name."""

from collections.abc import Sequence
from functools import lru_cache

from bot.engine import Face
from bot.engine.model.grid import Grid
from bot.render.duel import words
from bot.render.duel.canvas import WIDTH, Box, Canvas, Tile
from bot.render.duel.grids import draw_grid
from bot.render.duel.held import Held
from bot.render.duel.lettering import BODY, BOLD, fit, legible, width, wrap
from bot.render.duel.palette import GOLD, INK, MUTED, PANEL, Colour

GAP = 3
_ACROSS = 3
_CARD = Box(0, 0, (WIDTH - GAP) // _ACROSS - GAP, 72)
_PADDING, _LINE = 7, 21
_GRID, _HYBRID_GRID = 58, 40


def draw_caption(canvas: Canvas, y: int, heading: str, keys: Sequence[tuple[str, Colour]] = ()) -> int:
    """Returns where it ends. The keys go on the right, as many as fit."""
    left = GAP + _PADDING + canvas.text(GAP + _PADDING, y - 2, heading, BODY, INK)
    right = WIDTH - GAP - _PADDING
    for key, colour in keys:
        if right - width(key, BODY) >= left + 14:
            right -= canvas.text(right, y - 2, key, BODY, colour, "right") + 14
    return y + BODY.line - 1


def draw_cards(canvas: Canvas, y: int, cards: Sequence[Held], incoming: Grid) -> int:
    """Returns where they end. The squares of `incoming` are marked on each defense."""
    on_card = canvas.on(PANEL)
    for place, held in enumerate(cards):
        row, column = divmod(place, _ACROSS)
        left, top = GAP + column * (_CARD.w + GAP), y + row * (_CARD.h + GAP)
        faces = held.card.faces[:2]
        canvas.put(left, top, _card(held.card.name, _kind(held), len(faces), held.copies, held.playable))
        size = _GRID if len(faces) == 1 else _HYBRID_GRID
        for count, face in enumerate(faces):
            x, low = left + _PADDING + count * (size + 5), top + _CARD.h - (_PADDING if len(faces) == 1 else 5)
            if _is_attack(face):
                draw_grid(on_card, x, low - size, size, face.grid, 0)
            else:
                draw_grid(on_card, x, low - size, size, 0, face.grid, face.kind, incoming)
    return y + -(-len(cards) // _ACROSS) * (_CARD.h + GAP)


def _is_attack(face: Face) -> bool:
    return "attack" in face.kind


def _kind(held: Held) -> str:
    card = held.card
    kind = "Hybrid" if len(card.faces) > 1 else words.card_kind(card).replace(" Attack", "")
    return kind + ("" if card.automation == "automatic" else "*")


@lru_cache(maxsize=768)  # 16 kB each
def _card(name: str, kind: str, grids: int, copies: int, playable: bool) -> Tile:
    """All but its grids, which change with the attack to answer."""
    sheet = Canvas()
    sheet.panel(_CARD, border=GOLD if playable else None)
    canvas, ink = sheet.on(PANEL), INK if playable else MUTED
    left, right = _PADDING + (3, _GRID + 6, 2 * _HYBRID_GRID + 11)[grids], _CARD.w - _PADDING
    name, top = legible(name, BODY, "A card"), 2
    if grids == 2:  # they leave room for one line, above them
        canvas.text(_PADDING + 3, top, fit(name, BODY, right - _PADDING - 3), BODY, ink)
        lines, top = [""], top + _LINE
    else:
        lines = wrap(name, BODY, right - left, 2)
        if lines[1:] == kind.split()[:1]:  # "Lower Left" above "Block" says it all
            lines.pop()
        top += (2 - len(lines)) * _LINE // 2
    lines.append(f"▶ {kind}" if playable else kind)
    shortest = min(range(len(lines)), key=lambda row: width(lines[row], BODY))
    for row, line in enumerate(lines):
        y, room, stressed = top + row * _LINE, right - left, playable and row == len(lines) - 1
        if copies > 1 and row == shortest:
            room -= canvas.text(right, y, f"×{copies}", BOLD, INK, "right") + 2
        font = BOLD if stressed and width(line, BOLD) <= room else BODY
        canvas.text(left, y, fit(line, font, room), font, GOLD if stressed else ink)
    return sheet.tile(_CARD.w, _CARD.h)
