"""The board and the hand as PNG files. Equal views give equal bytes, on any thread."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import OTHER, SEATS, Action, View
from bot.engine.model.grid import Grid
from bot.render.duel import words
from bot.render.duel.alt import board_alt, hand_alt
from bot.render.duel.canvas import EDGE, INDENT, TAG_PADDING, WIDTH, Box, Canvas
from bot.render.duel.drawn_chain import draw_chain
from bot.render.duel.drawn_hand import GAP, draw_caption, draw_cards
from bot.render.duel.drawn_side import draw_side
from bot.render.duel.grids import draw_grid
from bot.render.duel.held import Held, held_cards
from bot.render.duel.lettering import BODY, BOLD, LARGE, TITLE, fit, legible, width
from bot.render.duel.palette import BLUE, GOLD, INK, MUTED, NIGHT, RAISED, ROSE
from bot.render.duel.text import hand_heading
from bot.render.duel.words import Names

CARDS_A_PAGE = 15
_ROOM = WIDTH - 2 * INDENT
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
    y = draw_side(canvas, y, view, view.side(far), drawn) + EDGE
    y = _combat(canvas, y, view, drawn)
    y = draw_side(canvas, y, view, view.side(near), drawn)
    return Picture(canvas.png(y + EDGE), board_alt(view, names))


def _heading(canvas: Canvas, view: View, names: Names) -> int:
    canvas.block(Box(0, 0, WIDTH, 42), GOLD)
    band = canvas.on(GOLD)
    turn = band.text(WIDTH - INDENT, 6, f"Turn {view.turn}", LARGE, NIGHT, "right")
    short = {seat: fit(name, TITLE, 250) for seat, name in names.items()}
    headline, room = words.headline(view, short), _ROOM - turn - 16
    font = TITLE if width(headline, TITLE) <= room else LARGE
    band.text(INDENT, 21 - font.line // 2, fit(headline, font, room), font, NIGHT)
    x = INDENT - TAG_PADDING
    if view.outcome:
        x += canvas.tag(x, 47, words.phase(view), NIGHT, INK)
    else:
        for phase, step in _STEPS.items():
            style = (NIGHT, INK, BOLD) if phase == view.phase else (MUTED, NIGHT, BODY)
            x += canvas.tag(x, 47, step, *style)
    setting = words.setting(view).replace("Master Format", "Master").replace("table mode", "table")
    canvas.text(WIDTH - INDENT, 48, fit(setting, BODY, WIDTH - INDENT - x - 8), BODY, MUTED, "right")
    return 79


def _combat(canvas: Canvas, top: int, view: View, names: Names) -> int:
    y, waiting = top, OTHER[view.active]
    for seat in words.seating(view):
        chain = view.side(seat).chain
        # A player's attacks stay until their next Sweep, but once answered by an attack they are old news.
        if chain and not (seat == waiting and view.side(view.active).chain):
            live = seat == waiting and not view.outcome
            y = draw_chain(canvas, y, f"Attack{'s' if len(chain) > 1 else ''} by {names[seat]}", chain, live)
    if y == top:
        canvas.block(Box(INDENT, y + 14, 210, 2), RAISED)
        canvas.block(Box(WIDTH - INDENT - 210, y + 14, 210, 2), RAISED)
        canvas.text(WIDTH // 2, y + 2, "No attack in play", BODY, MUTED, "centre")
        y += 30 + EDGE
    covers = [
        (f"{names[s]}'s Guard", "Its player cannot attack there", view.side(s).guard) for s in words.seating(view)
    ]
    covers.append((f"Just blocked by {names[view.active]}", "Their Primary Attack may not go there", view.just_blocked))
    for what, meaning, squares in covers:
        if squares and not view.outcome:
            draw_grid(canvas, INDENT, y, 46, 0, squares)
            canvas.text(INDENT + 58, y - 2, fit(what, BOLD, _ROOM - 58), BOLD, BLUE)
            canvas.text(INDENT + 58, y + 22, meaning, BODY, MUTED)
            y += 48 + EDGE
    return y


def hand_pages(view: View, legal: Sequence[Action]) -> int:
    return _pages(held_cards(view, legal))


def hand_picture(view: View, legal: Sequence[Action], page: int = 0) -> Picture:
    """Pages count from 0, and one out of range gives the nearest."""
    every = held_cards(view, legal)
    pages = _pages(every)
    page = max(0, min(page, pages - 1))
    cards = every[page * CARDS_A_PAGE : (page + 1) * CARDS_A_PAGE]
    incoming = _incoming(view) if any(held.card.defenses for held in cards) else 0
    place = f"Page {page + 1} of {pages}" if pages > 1 else ""
    keys = {
        (place, INK): place,
        ("• their attack", ROSE): incoming,
        ("* applied by hand", MUTED): any(held.card.automation != "automatic" for held in cards),
        ("▶ playable", GOLD): any(held.playable for held in cards),
    }
    canvas, y = Canvas(), GAP
    if turned := [held for held in cards if held.exerted]:
        y = draw_cards(canvas, draw_caption(canvas, y, "Turned over"), turned, incoming)
    heading = hand_heading(view)
    y = draw_caption(canvas, y, heading, [key for key, needed in keys.items() if needed])
    y = draw_cards(canvas, y, [held for held in cards if not held.exerted], incoming)
    return Picture(canvas.png(y), hand_alt(f"{heading}. {place}" if place else heading, cards, incoming))


def _pages(cards: Sequence[Held]) -> int:
    return max(1, -(-len(cards) // CARDS_A_PAGE))


def _incoming(view: View) -> Grid:
    """The squares of the attack that the viewer is answering, if they can see them."""
    attack = words.next_attack(view) if view.seat == view.to_move == view.active else None
    return attack.grid or 0 if attack else 0
