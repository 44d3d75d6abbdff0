"""The standings and the bracket as PNG files, for a phone. A large event shows its top, or its latest rounds."""

from collections.abc import Sequence

from bot.pairing import BracketMatch, Standing, System
from bot.render.duel.canvas import EDGE, INDENT, WIDTH, Box, Canvas
from bot.render.duel.lettering import BODY, BOLD, LARGE, TITLE, fit, legible, width
from bot.render.duel.palette import GOLD, INK, MUTED, NIGHT, PANEL
from bot.render.duel.pictures import Picture
from bot.render.tournament import words
from bot.render.tournament.drawn_bracket import draw_matches, drawn_name
from bot.render.tournament.words import Names
from bot.text import counted, one_line

MOST_PLAYERS = 16
_ROW = 40
_ROOM = WIDTH - 2 * INDENT


def standings_picture(
    standings: Sequence[Standing], names: Names, title: str, stage: str = "", *, tie_breaks: bool = True
) -> Picture:
    """`title` is the event's name, and `stage` a few words such as “Round 2 of 5”."""
    canvas, shown, draws = Canvas(), standings[:MOST_PLAYERS], words.has_draws(standings)
    y = _heading(canvas, title, stage, "Standings")
    # The right edge of each column of figures.
    byes_x, byes = WIDTH - INDENT - (112 if tie_breaks else 0), any(standing.byes for standing in shown)
    record_x = byes_x - (width("Byes", BODY) + 18) * byes
    records = [words.record(standing, draws) for standing in shown]
    label = "W–L–D" if draws else "W–L"
    points_x = record_x - max(width(text, BODY) for text in (label, *records)) - 26
    optional = [(byes_x, "Byes")] * byes + [(WIDTH - INDENT, "Schedule")] * tie_breaks
    for x, text in ((points_x, "Points"), (record_x, label), *optional):
        canvas.text(x, y, text, BODY, MUTED, "right")
    y += 30
    room = points_x - max((width(str(standing.points), LARGE) for standing in shown), default=0) - 82
    for place, (standing, record) in enumerate(zip(shown, records, strict=True), 1):
        if place % 2:
            canvas.panel(Box(EDGE, y, WIDTH - 2 * EDGE, _ROW))
        row = canvas.on(PANEL if place % 2 else NIGHT)
        ink = MUTED if standing.out else GOLD if place == 1 and standing.points else INK
        row.text(50, y + 7, str(place), BOLD, MUTED, "right")
        name = fit(drawn_name(standing.player, names, LARGE), LARGE, room - 42 * standing.out)
        end = 66 + row.text(66, y + 4, name, LARGE, ink)
        if standing.out:
            row.text(end + 10, y + 8, "out", BODY, MUTED)
        row.text(points_x, y + 4, str(standing.points), LARGE, ink, "right")
        row.text(record_x, y + 7, record, BODY, MUTED if standing.out else INK, "right")
        if standing.byes:
            row.text(byes_x, y + 7, str(standing.byes), BODY, MUTED if standing.out else INK, "right")
        if tie_breaks:
            row.text(WIDTH - INDENT, y + 7, f"{float(standing.schedule):.2f}", BODY, MUTED, "right")
        y += _ROW
    y = _footer(canvas, y, len(standings) - len(shown), "player") if standings else _say(canvas, y, "No players")
    told = [
        f"{place}: {words.name_of(one.player, names)}, {counted(one.points, 'point')}, "
        + ", ".join([record, *words.byes(one), *["out"] * one.out])
        for place, (one, record) in enumerate(zip(shown, records, strict=True), 1)
    ]
    return Picture(
        canvas.png(y + EDGE), words.alt_text(_about("Standings", title, stage), told, len(standings), "player")
    )


def bracket_picture(
    matches: Sequence[BracketMatch], system: System, names: Names, title: str, stage: str = ""
) -> Picture:
    """For single or double elimination, and a cut. A match whose result is None is shown as being played."""
    canvas, left_out = Canvas(), len(matches)
    y = _heading(canvas, title, stage, "Bracket")
    if system == "double":
        sides = {name: [match for match in matches if match.side == side] for side, name in words.SIDES.items()}
    else:
        sides = {"": list(matches)}
    for name, side in ((name, side) for name, side in sides.items() if side):
        if name:
            canvas.text(INDENT, y, name, LARGE, INK)
            y += 32
        y, drawn = draw_matches(canvas, y, side, names, most_rows=4 if sides.get(words.SIDES["losers"]) else 8)
        left_out -= drawn
    y = _footer(canvas, y - EDGE, left_out, "match") if matches else _say(canvas, y, "Nobody has been paired")
    told = [
        f"{'' if index else f'{heading}: '}{words.outcome(match, lambda player: words.name_of(player, names))}"
        for heading, stage_matches in words.stages(matches, system)
        for index, match in enumerate(stage_matches)
    ]
    return Picture(canvas.png(y + EDGE), words.alt_text(_about("Bracket", title, stage), told, len(matches), "match"))


def _heading(canvas: Canvas, title: str, stage: str, otherwise: str) -> int:
    canvas.block(Box(0, 0, WIDTH, 42), GOLD)
    band, stage = canvas.on(GOLD), fit(legible(one_line(stage), BOLD, ""), BOLD, _ROOM // 2)
    room = _ROOM - (band.text(WIDTH - INDENT, 9, stage, BOLD, NIGHT, "right") + 16 if stage else 0)
    title = legible(one_line(title), TITLE, otherwise)
    font = TITLE if width(title, TITLE) <= room else LARGE
    band.text(INDENT, 21 - font.line // 2, fit(legible(title, font, otherwise), font, room), font, NIGHT)
    return 50


def _footer(canvas: Canvas, y: int, left_out: int, noun: str) -> int:
    return _say(canvas, y, f"and {words.more(left_out, noun)}") if left_out else y


def _say(canvas: Canvas, y: int, text: str) -> int:
    canvas.text(WIDTH // 2, y + EDGE, text, BODY, MUTED, "centre")
    return y + EDGE + BODY.line


def _about(what: str, title: str, stage: str) -> str:
    return ", ".join(filter(None, (what, title, stage)))
