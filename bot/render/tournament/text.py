"""Standings and brackets as narrow text, in pages. With an `escape` it is Markdown, and without one plain."""

import unicodedata
from collections.abc import Sequence

from bot.pairing import BracketMatch, Standing, System
from bot.render.duel.text import PAGE, Escape
from bot.render.pages import line_pages
from bot.render.tournament import words
from bot.render.tournament.words import Names
from bot.text import counted, length


def standings_text(
    standings: Sequence[Standing],
    names: Names,
    escape: Escape | None = None,
    limit: int = PAGE,
    *,
    tie_breaks: bool = True,
) -> list[str]:
    """A line for each player, with a key at the foot of each page."""
    if not standings:
        return ["Nobody has entered."]
    draws, lines = words.has_draws(standings), []
    for place, standing in enumerate(standings, 1):
        parts = [_name(standing.player, names, escape), counted(standing.points, "pt"), words.record(standing, draws)]
        parts[-1] = " + ".join([parts[-1], *words.byes(standing)])
        parts += [f"{float(standing.schedule):.2f}"] * tie_breaks + ["out"] * standing.out
        lines.append(f"{_bold(str(place), escape)} {' · '.join(parts)}")
    key = f"{'-# ' if escape else ''}Points · won–lost{'–drawn' * draws}{' · strength of schedule' * tie_breaks}"
    return [f"{page}\n{key}" for page in line_pages(lines, limit - length(key) - 1)]


def bracket_text(
    matches: Sequence[BracketMatch], system: System, names: Names, escape: Escape | None = None, limit: int = PAGE
) -> list[str]:
    """The latest round first. A round that runs over a page has its heading again."""
    blocks = []
    for heading, stage in words.stages(matches, system):
        heading = _bold(heading, escape)
        lines = (words.outcome(match, lambda player: _name(player, names, escape)) for match in stage)
        # The dot keeps a name such as “1. Ann” from beginning a list.
        pages = line_pages((f"· {line}" for line in lines), limit - length(heading) - 1)
        blocks += [f"{heading}\n{page}" for page in pages]
    return line_pages(blocks, limit) or ["Nobody has been paired."]


def _name(player: str, names: Names, escape: Escape | None) -> str:
    name = words.name_of(player, names)
    # Without the mark, the figures after a name in Arabic or Hebrew would be shown in reverse order.
    mark = "\u200e" if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name) else ""
    return f"{escape(name) if escape else name}{mark}"


def _bold(text: str, escape: Escape | None) -> str:
    return f"**{text}**" if escape else text
