"""An Attack Chain on the board, each attack with its defense laid over it."""

from collections.abc import Sequence

from bot.engine.views import AttackView
from bot.render.duel import words
from bot.render.duel.canvas import BLUE, EDGE, GOLD, INK, MUTED, ROSE, WIDTH, Box, Canvas, Colour
from bot.render.duel.grids import draw_grid
from bot.render.duel.lettering import BODY, BOLD, LARGE, TITLE, Font, fit, legible

_GAP, _ROOM = 10, WIDTH - 2 * EDGE
_WIDE_UP_TO, _ACROSS = 2, 5
_SIGNS = {"pending": ("▶", GOLD), "successful": ("✕", ROSE), "unsuccessful": ("✓", BLUE), "removed": ("–", MUTED)}


def draw_chain(canvas: Canvas, y: int, heading: str, chain: Sequence[AttackView], live: bool) -> int:
    """Returns where it ends. A long chain shows two rows, and they hold the attack that is met next."""
    first = next((attack for attack in chain if attack.status == "pending"), chain[-1])
    start = max(0, min(chain.index(first) - 2, len(chain) - 2 * _ACROSS))
    shown = chain[start : start + 2 * _ACROSS]
    if len(shown) < len(chain):
        heading = f"{shown[0].number}–{shown[-1].number} of {len(chain)} · {heading}"
    canvas.text(EDGE + 6, y, fit(heading, BOLD, _ROOM - 12), BOLD, MUTED)
    y += BOLD.line + 4
    borders = [GOLD if live and attack is first and attack.status == "pending" else None for attack in shown]
    if len(shown) <= _WIDE_UP_TO:
        for attack, border in zip(shown, borders, strict=True):
            y = _wide(canvas, y, attack, border) + _GAP
        return y
    step = (_ROOM + _GAP) // max(4, min(len(shown), _ACROSS))
    for index, (attack, border) in enumerate(zip(shown, borders, strict=True)):
        box = Box(EDGE + index % _ACROSS * step, y + index // _ACROSS * 214, step - _GAP, 204)
        _narrow(canvas, box, attack, border)
    return box.y + box.h + _GAP


def _grid(canvas: Canvas, x: int, y: int, size: int, attack: AttackView) -> None:
    met = attack.defense
    draw_grid(canvas, x, y, size, attack.grid, met.grid if met else 0, met.kind if met else "")


def _wide(canvas: Canvas, top: int, attack: AttackView, border: Colour | None) -> int:
    box = Box(EDGE, top, _ROOM, 142)
    canvas.panel(box, border=border)
    _grid(canvas, box.x + 20, top + 14, 114, attack)
    left, right = box.x + 154, box.x + box.w - 20
    canvas.text(right, top + 82, "damage", BODY, MUTED, "right")
    canvas.text(right, top + 40, "?" if attack.damage is None else str(attack.damage), TITLE, INK, "right")
    sign, colour = _SIGNS[attack.status]
    traits = words.attack_traits(attack) + words.attack_limits(attack)
    lines: list[tuple[str, Font, Colour, int]] = [
        (f"{attack.number}. {legible(words.attack_name(attack), LARGE, 'Attack')}", LARGE, INK, 50),
        (" · ".join(traits), BOLD, ROSE, 50),
        (f"{sign} {legible(words.attack_result(attack), BOLD, words.STATUSES[attack.status])}", BOLD, colour, 100),
    ]
    y = top + (18 if traits else 32)
    for text, font, ink, kept in lines:
        if text:
            canvas.text(left, y, fit(text, font, right - left - kept), font, ink)
            y += font.line + 4
    return top + box.h


def _narrow(canvas: Canvas, box: Box, attack: AttackView, border: Colour | None) -> None:
    canvas.panel(box, border=border)
    middle = box.x + box.w // 2
    canvas.text(box.x + 12, box.y + 6, f"{attack.number}.", BOLD, MUTED)
    damage = "?" if attack.damage is None else attack.damage
    canvas.text(box.x + box.w - 10, box.y + 6, f"{damage} dmg", BODY, INK, "right")
    traits = words.attack_traits(attack) + words.attack_limits(attack)
    _grid(canvas, middle - 48, box.y + (40 if traits else 52), 96, attack)
    if traits:
        first = traits[0].removesuffix(" Blow") + ("+" if len(traits) > 1 else "")
        canvas.text(middle, box.y + 139, fit(first, BODY, box.w - 8), BODY, ROSE, "centre")
    sign, colour = _SIGNS[attack.status]
    canvas.text(middle, box.y + 167, f"{sign} {words.STATUSES[attack.status]}", BODY, colour, "centre")
