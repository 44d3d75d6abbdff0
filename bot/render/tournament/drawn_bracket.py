"""One side of a bracket: its latest rounds as a tree, or the latest alone as a grid where that is too large."""

from collections.abc import Sequence
from itertools import count

from bot.pairing import BracketMatch
from bot.render.duel.canvas import EDGE, INDENT, WIDTH, Box, Canvas
from bot.render.duel.lettering import BODY, BOLD, Font, fit, legible
from bot.render.duel.palette import BLUE, GOLD, INK, MUTED, PANEL
from bot.render.tournament import words
from bot.render.tournament.words import Names

_MOST_ROUNDS = 3  # with more, a name would have room for under a dozen letters
_HEIGHT, _ROW, _GAP = 64, 72, 18  # of a match, from one to the next, and between rounds
_LABEL = 30


def drawn_name(player: str, names: Names, font: Font) -> str:
    return legible(words.name_of(player, names), font, words.unnamed(player))


def draw_matches(
    canvas: Canvas, top: int, matches: Sequence[BracketMatch], names: Names, most_rows: int
) -> tuple[int, int]:
    """Returns where it ends, and how many matches it shows."""
    rounds = sorted({match.round for match in matches})[-_MOST_ROUNDS:]
    while len(rounds) > 1:
        shown = [match for match in matches if match.round in rounds]
        rows, feeders = _tree(shown)
        if max(rows.values()) < most_rows:
            return _draw_tree(canvas, top, rounds, rows, feeders, names), len(shown)
        del rounds[0]
    latest = sorted((match for match in matches if match.round in rounds), key=lambda match: match.opponent is None)
    return _draw_grid(canvas, top, latest[: 2 * most_rows], names), min(len(latest), 2 * most_rows)


def _tree(matches: list[BracketMatch]) -> tuple[dict[BracketMatch, float], dict[BracketMatch, list[BracketMatch]]]:
    """Each match's row, and the matches that its players came from. It lies midway between those."""
    rows, feeders, free = dict[BracketMatch, float](), dict[BracketMatch, list[BracketMatch]](), count()
    latest_first = sorted(matches, key=lambda match: -match.round)

    def place(match: BracketMatch) -> None:
        feeders[match] = []
        for player in filter(None, (match.player, match.opponent)):
            earlier = (one for one in latest_first if one.round < match.round and player in (one.player, one.opponent))
            if (feeder := next(earlier, None)) and feeder not in feeders:
                feeders[match].append(feeder)
                place(feeder)
        from_rows = [rows[feeder] for feeder in feeders[match]] or [next(free)]
        rows[match] = sum(from_rows) / len(from_rows)

    for match in latest_first:
        if match not in feeders:
            place(match)
    return rows, feeders


def _draw_tree(
    canvas: Canvas,
    top: int,
    rounds: list[int],
    rows: dict[BracketMatch, float],
    feeders: dict[BracketMatch, list[BracketMatch]],
    names: Names,
) -> int:
    step = (WIDTH - 2 * EDGE + _GAP) // len(rounds)
    boxes = {
        match: Box(EDGE + rounds.index(match.round) * step, top + _LABEL + round(row * _ROW), step - _GAP, _HEIGHT)
        for match, row in rows.items()
    }
    for column, number in enumerate(rounds):
        canvas.text(INDENT + column * step, top, _label([one for one in rows if one.round == number]), BODY, MUTED)
    for match, box in boxes.items():
        _draw_match(canvas, box, match, names)
        for feeder in feeders[match]:
            _join(canvas, boxes[feeder], box)
    return max(box.y for box in boxes.values()) + _ROW + EDGE


def _draw_grid(canvas: Canvas, top: int, matches: list[BracketMatch], names: Names) -> int:
    canvas.text(INDENT, top, _label(matches), BODY, MUTED)
    step = (WIDTH - EDGE) // min(2, len(matches))
    for index, match in enumerate(matches):
        box = Box(EDGE + index % 2 * step, top + _LABEL + index // 2 * _ROW, step - EDGE, _HEIGHT)
        _draw_match(canvas, box, match, names)
    return top + _LABEL + (len(matches) + 1) // 2 * _ROW + EDGE


def _label(matches: list[BracketMatch]) -> str:
    """A round's matches that are being played have a border, which this explains."""
    playing = any(match.opponent and not match.result for match in matches)
    return f"Round {matches[0].round}{' · playing' * playing}"


def _draw_match(canvas: Canvas, box: Box, match: BracketMatch, names: Names) -> None:
    won = words.winner(match)
    canvas.panel(box, PANEL, None if won or match.result else BLUE)
    inside, room = canvas.on(PANEL), box.w - 24
    for y, player in ((box.y + 6, match.player), (box.y + 33, match.opponent)):
        if player is None:
            inside.text(box.x + 12, y, "bye", BODY, MUTED)
            continue
        font, ink = (BOLD, GOLD) if player == won else (BODY, MUTED if won else INK)
        drew = inside.text(box.x + box.w - 12, y, "draw", BODY, MUTED, "right") + 8 if match.result == "draw" else 0
        inside.text(box.x + 12, y, fit(drawn_name(player, names, font), font, room - drew), font, ink)


def _join(canvas: Canvas, left: Box, right: Box) -> None:
    start, bend = left.x + left.w, right.x - _GAP // 2 - 1
    from_y, to_y = (box.y + _HEIGHT // 2 - 1 for box in (left, right))
    canvas.block(Box(start, from_y, bend - start, 2), MUTED)
    canvas.block(Box(bend, min(from_y, to_y), 2, abs(to_y - from_y) + 2), MUTED)
    canvas.block(Box(bend, to_y, right.x - bend, 2), MUTED)
