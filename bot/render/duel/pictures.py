"""The board and the hand as PNG files. Equal views give equal bytes, on any thread."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import OTHER, SEATS, Action, View
from bot.render.duel import words
from bot.render.duel.alt import board_alt, hand_alt
from bot.render.duel.canvas import BLUE, EDGE, GOLD, INK, MUTED, NIGHT, RAISED, WIDTH, Box, Canvas, Mosaic
from bot.render.duel.drawn_chain import draw_chain
from bot.render.duel.drawn_hand import draw_cards, draw_heading
from bot.render.duel.drawn_side import draw_side
from bot.render.duel.grids import draw_grid
from bot.render.duel.held import held_cards
from bot.render.duel.lettering import BODY, BOLD, LARGE, TITLE, fit, legible, width
from bot.render.duel.text import hand_heading
from bot.render.duel.words import Names

CARDS_A_PAGE = 16
_ROOM = WIDTH - 2 * EDGE
_STEPS = {"may-do": "May Do", "defense": "Defense", "attack": "Attack", "draw": "Draw"}


class Picture(NamedTuple):
    png: bytes
    alt: str


def can_draw(name: str) -> bool:
    """A name in a script that the font lacks is drawn as `Player A`, so a caller may prefer another."""
    return bool(legible(name, TITLE, ""))


def board_picture(view: View, names: Names) -> Picture:
    drawn = {seat: legible(words.player(names, seat), TITLE, f"Player {seat}") for seat in SEATS}
    canvas, (far, near) = Canvas(), words.seating(view)
    y = _heading(canvas, view, drawn)
    y = draw_side(canvas, y, view, view.side(far), drawn) + 12
    y = _combat(canvas, y, view, drawn)
    y = draw_side(canvas, y + 2, view, view.side(near), drawn)
    return Picture(canvas.png(y + EDGE), board_alt(view, names))


def _heading(canvas: Canvas, view: View, names: Names) -> int:
    canvas.block(Box(0, 0, WIDTH, 62), GOLD, 0)
    turn = canvas.text(WIDTH - EDGE - 6, 13, f"Turn {view.turn}", LARGE, NIGHT, "right")
    short = {seat: fit(name, TITLE, 300) for seat, name in names.items()}
    headline, room = words.headline(view, short), _ROOM - turn - 32
    font = TITLE if width(headline, TITLE) <= room else LARGE
    canvas.text(EDGE + 6, 31 - font.line // 2, fit(headline, font, room), font, NIGHT)
    x = EDGE
    if view.outcome:
        x += canvas.tag(x, 72, words.phase(view), NIGHT, INK)
    else:
        for phase, step in _STEPS.items():
            style = (NIGHT, INK, BOLD) if phase == view.phase else (MUTED, NIGHT, BODY)
            x += canvas.tag(x, 72, step, *style)
    setting = words.setting(view).replace("Master Format", "Master").replace("table mode", "table")
    canvas.text(WIDTH - EDGE - 6, 74, fit(setting, BODY, WIDTH - EDGE - x - 16), BODY, MUTED, "right")
    return 116


def _combat(canvas: Canvas, top: int, view: View, names: Names) -> int:
    y, waiting = top, OTHER[view.active]
    for seat in words.seating(view):
        chain = view.side(seat).chain
        # A player's attacks stay until their next Sweep, but once answered by an attack they are old news.
        if chain and not (seat == waiting and view.side(view.active).chain):
            live = seat == waiting and not view.outcome
            y = draw_chain(canvas, y, f"Attack{'s' if len(chain) > 1 else ''} by {names[seat]}", chain, live)
    if y == top:
        canvas.block(Box(EDGE + 6, y + 26, 250, 2), RAISED, 0)
        canvas.block(Box(WIDTH - EDGE - 256, y + 26, 250, 2), RAISED, 0)
        canvas.text(WIDTH // 2, y + 12, "No attack in play", BODY, MUTED, "centre")
        y += 64
    covers = [(f"{names[s]}'s Guard", "They cannot attack there", view.side(s).guard) for s in words.seating(view)]
    covers.append((f"Just blocked by {names[view.active]}", "Their Primary Attack may not go there", view.just_blocked))
    for what, meaning, squares in covers:
        if squares and not view.outcome:
            draw_grid(canvas, EDGE + 20, y + 3, 57, 0, squares)
            canvas.text(EDGE + 94, y, fit(what, BOLD, _ROOM - 100), BOLD, BLUE)
            canvas.text(EDGE + 94, y + 30, meaning, BODY, MUTED)
            y += 72
    return y


def hand_pages(view: View, legal: Sequence[Action]) -> int:
    return max(1, -(-len(held_cards(view, legal)) // CARDS_A_PAGE))


def hand_picture(view: View, legal: Sequence[Action], page: int = 0) -> Picture:
    """Pages count from 0, and one out of range gives the nearest."""
    pages = hand_pages(view, legal)
    page = max(0, min(page, pages - 1))
    cards = held_cards(view, legal)[page * CARDS_A_PAGE : (page + 1) * CARDS_A_PAGE]
    mosaic, y = Mosaic(), EDGE
    key = "▶ playable" if any(held.playable for held in cards) else ""
    corner = f"Page {page + 1} of {pages}" if pages > 1 else key
    if turned := [held for held in cards if held.exerted]:
        y = draw_cards(mosaic, draw_heading(mosaic, y, "Turned over", corner), turned) + 4
    y = draw_heading(mosaic, y, hand_heading(view), "" if turned else corner)
    y = draw_cards(mosaic, y, [held for held in cards if not held.exerted])
    heading = hand_heading(view) + (f". {corner}" if pages > 1 else "")
    return Picture(mosaic.png(y + 4), hand_alt(heading, cards))
