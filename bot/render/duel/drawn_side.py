"""One player's panel on the board."""

from bot.engine import View
from bot.engine.views import SideView
from bot.render.duel import words
from bot.render.duel.canvas import (
    EDGE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    ROSE,
    WIDTH,
    Box,
    Canvas,
    tag_width,
)  # fmt: skip
from bot.render.duel.lettering import BODY, BOLD, FIGURE, LARGE, TITLE, fit, legible
from bot.render.duel.words import Names

_LEFT, _RIGHT = EDGE + 20, WIDTH - EDGE - 20
_ROOM = _RIGHT - _LEFT
_TAG_ROWS, _EFFECTS, _MOST_PIPS = 3, 3, 30


def draw_side(canvas: Canvas, top: int, view: View, side: SideView, names: Names) -> int:
    """Returns where it ends."""
    marked = side.seat == (view.outcome.winner if view.outcome else view.to_move)
    y = top + 12
    left = _LEFT
    if marked:
        left += canvas.text(left, y + 3, "★" if view.outcome else "▶", LARGE, GOLD) + 10
    canvas.text(left, y, fit(names[side.seat], TITLE, _LEFT + 500 - left), TITLE, INK)
    persona = legible(side.persona, BODY, "Persona") if side.persona else "No Persona"
    canvas.text(_LEFT, y + 44, fit(f"{persona} (you)" if side.seat == view.seat else persona, BODY, 480), BODY, MUTED)
    right = _RIGHT - canvas.text(_RIGHT, y + 36, f"/{side.maximum}", BODY, MUTED, "right") - 4
    right -= canvas.text(right, y - 3, str(side.ability), FIGURE, INK, "right") + 10
    canvas.text(right, y + 36, "Ability", BODY, MUTED, "right")
    _ability(canvas, y + 82, side)
    y = _zones(canvas, y + 114, side)
    y = _tags(canvas, y, side)
    effects = list(dict.fromkeys(side.effects))
    if len(effects) > _EFFECTS:
        effects[_EFFECTS - 1 :] = [f"and {len(effects) - _EFFECTS + 1} more effects"]
    for effect in effects:
        said = words.fill(effect.removeprefix(f"{{{side.seat}}} "), names)
        canvas.text(_LEFT, y, fit(f"• {legible(said, BODY, 'an effect')}", BODY, _ROOM), BODY, MUTED)
        y += BODY.line
    canvas.panel(Box(EDGE, top, WIDTH - 2 * EDGE, y + 10 - top), border=GOLD if marked else None)
    return y + 10


def _ability(canvas: Canvas, y: int, side: SideView) -> None:
    """A pip for each point. Those about to be lost are hollow."""
    change, room = words.coming(side), _ROOM
    if side.adjustments:
        text = f"{change:+} pending".replace("-", "−")
        room -= tag_width(text) + 10
        canvas.tag(_RIGHT - tag_width(text), y - 7, text, NIGHT, ROSE if change < 0 else GREEN)
    most = max(side.maximum, side.ability, 1)
    pips = min(most, _MOST_PIPS)
    for pip in range(pips):
        left, point = _LEFT + pip * (room + 4) // pips, pip * most // pips
        box = Box(left, y, _LEFT + (pip + 1) * (room + 4) // pips - left - 4, 20)
        if point >= side.ability:
            canvas.block(Box(box.x, y + 7, box.w, 6), RAISED)
        elif point < side.ability + change:
            canvas.block(box, GOLD)
        else:
            canvas.block(box, ROSE)
            canvas.block(box.inset(3), PANEL, 2)


def _zones(canvas: Canvas, y: int, side: SideView) -> int:
    zones, x = words.zones(side), _LEFT
    for zone, count in zones:
        if x + tag_width(f"{zone} {count}") - 20 > _RIGHT:
            x, y = _LEFT, y + BODY.line
        x += canvas.text(x, y, zone, BODY, MUTED) + 8
        x += canvas.text(x, y, count, BOLD, INK) + 26
    return y + BODY.line + 6


def _tags(canvas: Canvas, y: int, side: SideView) -> int:
    tags = [(text, NIGHT, ROSE, BOLD) for text in words.hindrances(side)]
    if side.guard:
        tags.append((words.GUARD_UP, NIGHT, INK, BOLD))
    # With no ground of its own, the heading lines up by its letters.
    x = _LEFT if tags else _LEFT - 10
    if cards := words.in_play(side):
        tags.append(("In play", MUTED, PANEL, BODY))
        tags += [(fit(legible(name, BODY, "A card"), BODY, 440), INK, RAISED, BODY) for name in cards]
    if not tags:
        return y
    row, step = 0, BODY.line + 10
    for count, (text, ink, ground, font) in enumerate(tags):
        if x + tag_width(text, font) > _RIGHT and row < _TAG_ROWS - 1:
            x, row = _LEFT, row + 1
        more = f"+{len(tags) - count} more"
        kept = tag_width(more) if row == _TAG_ROWS - 1 and count < len(tags) - 1 else 0
        if x + tag_width(text, font) + kept > _RIGHT:
            canvas.text(x, y + row * step + 2, more, BOLD, MUTED)
            break
        x += canvas.tag(x, y + row * step, text, ink, ground, font) + 8
    return y + (row + 1) * step
