"""An Attack Chain on the board, each attack with its defense laid over it."""

from collections.abc import Sequence

from bot.engine.views import AttackView
from bot.render.duel import words
from bot.render.duel.canvas import EDGE, INDENT, WIDTH, Box, Canvas
from bot.render.duel.grids import draw_grid
from bot.render.duel.lettering import BODY, BOLD, LARGE, TITLE, Font, fit, legible
from bot.render.duel.palette import BLUE, GOLD, INK, MUTED, PANEL, ROSE, Colour

_GAP, _GRID, _ROOM = 6, 76, WIDTH - 2 * EDGE
_WIDE_UP_TO, _ACROSS = 2, 5
_SIGNS = {"pending": ("▶", GOLD), "successful": ("✕", ROSE), "unsuccessful": ("✓", BLUE), "removed": ("–", MUTED)}


def draw_chain(canvas: Canvas, y: int, heading: str, chain: Sequence[AttackView], live: bool) -> int:
    """Returns where it ends. A long chain shows two rows, and they hold the attack that is met next."""
    first = next((attack for attack in chain if attack.status == "pending"), chain[-1])
    start = max(0, min(chain.index(first) - 2, len(chain) - 2 * _ACROSS))
    shown = chain[start : start + 2 * _ACROSS]
    if len(shown) < len(chain):
        heading = f"{shown[0].number}–{shown[-1].number} of {len(chain)} · {heading}"
    canvas.text(INDENT, y - 2, fit(heading, BOLD, WIDTH - 2 * INDENT), BOLD, MUTED)
    y += BOLD.line
    borders = [GOLD if live and attack is first and attack.status == "pending" else None for attack in shown]
    if len(shown) <= _WIDE_UP_TO:
        for attack, border in zip(shown, borders, strict=True):
            y = _wide(canvas, y, attack, border) + _GAP
        return y
    step = (_ROOM + _GAP) // max(4, min(len(shown), _ACROSS))
    height = _GRID + (82 if any(map(_traits, shown)) else 60)
    for index, (attack, border) in enumerate(zip(shown, borders, strict=True)):
        box = Box(EDGE + index % _ACROSS * step, y + index // _ACROSS * (height + _GAP), step - _GAP, height)
        _narrow(canvas, box, attack, border)
    return box.y + box.h + _GAP


def _grid(canvas: Canvas, x: int, y: int, attack: AttackView) -> None:
    met = attack.defense
    draw_grid(canvas, x, y, _GRID, attack.grid, met.grid if met else 0, met.kind if met else "")


def _wide(sheet: Canvas, top: int, attack: AttackView, border: Colour | None) -> int:
    box, canvas = Box(EDGE, top, _ROOM, _GRID + 16), sheet.on(PANEL)
    sheet.panel(box, border=border)
    _grid(canvas, INDENT, top + 8, attack)
    left, right = INDENT + _GRID + 14, WIDTH - INDENT
    canvas.text(right, top + 56, "damage", BODY, MUTED, "right")
    canvas.text(right, top + 22, "?" if attack.damage is None else str(attack.damage), TITLE, INK, "right")
    sign, colour = _SIGNS[attack.status]
    traits = _traits(attack)
    lines: list[tuple[str, Font, Colour, int]] = [
        (f"{attack.number}. {legible(words.attack_name(attack), LARGE, 'Attack')}", LARGE, INK, 44),
        (" · ".join(traits), BOLD, ROSE, 44),
        (f"{sign} {legible(words.attack_result(attack), BOLD, words.STATUSES[attack.status])}", BOLD, colour, 84),
    ]
    y = top + (5 if traits else 18)
    for text, font, ink, kept in lines:
        if text:
            canvas.text(left, y, fit(text, font, right - left - kept), font, ink)
            y += font.line
    return top + box.h


def _narrow(sheet: Canvas, box: Box, attack: AttackView, border: Colour | None) -> None:
    sheet.panel(box, border=border)
    canvas, middle = sheet.on(PANEL), box.x + box.w // 2
    canvas.text(box.x + 9, box.y + 4, f"{attack.number}.", BOLD, MUTED)
    damage = "?" if attack.damage is None else attack.damage
    canvas.text(box.x + box.w - 8, box.y + 4, f"{damage} dmg", BODY, INK, "right")
    _grid(canvas, middle - _GRID // 2, box.y + 30, attack)
    if traits := _traits(attack):
        first = traits[0].removesuffix(" Blow") + ("+" if len(traits) > 1 else "")
        canvas.text(middle, box.y + _GRID + 31, fit(first, BODY, box.w - 8), BODY, ROSE, "centre")
    sign, colour = _SIGNS[attack.status]
    canvas.text(middle, box.y + box.h - 29, f"{sign} {words.STATUSES[attack.status]}", BODY, colour, "centre")


def _traits(attack: AttackView) -> list[str]:
    return words.attack_traits(attack) + words.attack_limits(attack)
