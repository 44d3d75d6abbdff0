"""One player's panel on the board."""

from functools import lru_cache

from bot.engine import View
from bot.engine.views import SideView
from bot.render.duel import words
from bot.render.duel.canvas import EDGE, INDENT, TAG_PADDING, WIDTH, Box, Canvas, Tile, tag_width
from bot.render.duel.lettering import BODY, BOLD, FIGURE, LARGE, TITLE, fit, legible, width
from bot.render.duel.palette import GOLD, GREEN, INK, MUTED, NIGHT, PANEL, RAISED, ROSE
from bot.render.duel.words import Names

_LEFT, _RIGHT = INDENT, WIDTH - INDENT
_ROOM = _RIGHT - _LEFT
_TAG_ROWS, _EFFECTS, _MOST_PIPS = 3, 3, 30
_PIP = 14


def draw_side(sheet: Canvas, top: int, view: View, side: SideView, names: Names) -> int:
    """Returns where it ends."""
    canvas, marked = sheet.on(PANEL), side.seat == (view.outcome.winner if view.outcome else view.to_move)
    y = _player(canvas, top + 8, view, side, names[side.seat], marked)
    y = _ability(canvas, y, side)
    y = _zones(canvas, y, side)
    y = _tags(canvas, y, side)
    effects = list(dict.fromkeys(side.effects))
    if len(effects) > _EFFECTS:
        effects[_EFFECTS - 1 :] = [f"and {len(effects) - _EFFECTS + 1} more effects"]
    for effect in effects:
        said = words.fill(effect.removeprefix(f"{{{side.seat}}} "), names)
        canvas.text(_LEFT, y, fit(f"• {legible(said, BODY, 'an effect')}", BODY, _ROOM), BODY, MUTED)
        y += BODY.line
    sheet.panel(Box(EDGE, top, WIDTH - 2 * EDGE, y + 4 - top), border=GOLD if marked else None)
    return y + 4


def _player(canvas: Canvas, y: int, view: View, side: SideView, name: str, marked: bool) -> int:
    """Their name, Persona and Ability. The Persona has a line of its own only beside a long name."""
    right = _RIGHT - canvas.text(_RIGHT, y + 10, f"/{side.maximum}", BODY, MUTED, "right") - 3
    right -= canvas.text(right, y - 9, str(side.ability), FIGURE, INK, "right") + 8
    right -= canvas.text(right, y + 10, "Ability", BODY, MUTED, "right") + 16
    left = _LEFT
    if marked:
        left += canvas.text(left, y + 4, "★" if view.outcome else "▶", LARGE, GOLD) + 8
    left += canvas.text(left, y + 2, fit(name, TITLE, right - left), TITLE, INK) + 12
    persona = legible(side.persona, BODY, "Persona") if side.persona else "No Persona"
    persona += " (you)" if side.seat == view.seat else ""
    if left + width(persona, BODY) > right:
        left, y = _LEFT, y + BODY.line
    canvas.text(left, y + 10, fit(persona, BODY, _ROOM), BODY, MUTED)
    return y + 40


def _ability(canvas: Canvas, y: int, side: SideView) -> int:
    change, room, spare = words.coming(side), _ROOM, 0
    if side.adjustments:
        text = f"{change:+} pending".replace("-", "−")
        room, spare = room - tag_width(text) - 8, 5
        canvas.tag(_RIGHT - tag_width(text), y - 2, text, NIGHT, ROSE if change < 0 else GREEN)
    canvas.put(_LEFT, y + spare, _pips(side.ability, max(side.maximum, side.ability, 1), min(change, 0), room))
    return y + _PIP + 2 * spare + 3


@lru_cache(maxsize=256)  # 9 kB each
def _pips(ability: int, most: int, change: int, room: int) -> Tile:
    """A pip for each point. Those about to be lost are hollow."""
    canvas, pips = Canvas(PANEL), min(most, _MOST_PIPS)
    for pip in range(pips):
        left, point = pip * (room + 4) // pips, pip * most // pips
        box = Box(left, 0, (pip + 1) * (room + 4) // pips - left - 4, _PIP)
        if point >= ability:
            canvas.block(Box(box.x, 5, box.w, _PIP - 10), RAISED)
        elif point < ability + change:
            canvas.block(box, GOLD, 3)
        else:
            canvas.block(box, ROSE, 3)
            canvas.block(box.inset(3), PANEL)
    return canvas.tile(room, _PIP)


def _zones(canvas: Canvas, y: int, side: SideView) -> int:
    zones, x = words.zones(side), _LEFT
    for zone, count in zones:
        if x + width(f"{zone} {count}", BOLD) > _RIGHT:
            x, y = _LEFT, y + BODY.line
        x += canvas.text(x, y, zone, BODY, MUTED) + 6
        x += canvas.text(x, y, count, BOLD, INK) + 20
    return y + BODY.line + 2


def _tags(canvas: Canvas, y: int, side: SideView) -> int:
    tags = [(text, NIGHT, ROSE, BOLD) for text in words.hindrances(side)]
    if side.guard:
        tags.append((words.GUARD_UP, NIGHT, INK, BOLD))
    # With no ground of its own, the heading lines up by its letters.
    x = _LEFT if tags else _LEFT - TAG_PADDING
    if cards := words.in_play(side):
        tags.append(("In play", MUTED, PANEL, BODY))
        tags += [(fit(legible(name, BODY, "A card"), BODY, 370), INK, RAISED, BODY) for name in cards]
    if not tags:
        return y
    row, step = 0, BODY.line + 6
    for count, (text, ink, ground, font) in enumerate(tags):
        if x + tag_width(text, font) > _RIGHT and row < _TAG_ROWS - 1:
            x, row = _LEFT, row + 1
        more = f"+{len(tags) - count} more"
        kept = tag_width(more) if row == _TAG_ROWS - 1 and count < len(tags) - 1 else 0
        if x + tag_width(text, font) + kept > _RIGHT:
            canvas.text(x, y + row * step + 1, more, BOLD, MUTED)
            break
        x += canvas.tag(x, y + row * step, text, ink, ground, font) + 6
    return y + (row + 1) * step
