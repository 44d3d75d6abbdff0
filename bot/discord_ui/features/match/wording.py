"""The pieces of Markdown that boards, panels and logs share."""

import re
from collections.abc import Iterable
from typing import Any

import discord
from discord.ui import Button

from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.text import escape
from bot.engine import SEATS, Seat, View
from bot.render.duel import words
from bot.render.duel.words import Names
from bot.store.matches.entries import LogLine
from bot.text import clip, length

_OUR_MARKUP = re.compile(r"(`/[a-z ]+`|<t:[0-9]{1,12}:[A-Za-z]>)")
_EARLIER = "… `/match log` has the rest."
_LONGEST_LINE = 900


def your_move(match_id: int) -> Button[Any]:
    return button("Your move", f"match:open:{match_id}", discord.ButtonStyle.primary)


def said(text: str, names: Names) -> str:
    """Returns a sentence with the players' names filled in, escaped. A `/command` and a timestamp are kept."""
    parts = _OUR_MARKUP.split(text)
    return "".join(part if index % 2 else escape(words.fill(part, names)) for index, part in enumerate(parts))


def log_line(line: LogLine, names: Names) -> str:
    text = escape(words.fill(line.text, names))
    return f"~~{text}~~ (undone)" if line.undone else text


def latest(lines: Iterable[LogLine], names: Names, limit: int) -> str:
    """Returns as many of the log's last lines as fit in `limit`."""
    kept: list[str] = []
    room = limit - len(_EARLIER) - 1
    for line in reversed(list(lines)):
        text = log_line(LogLine(clip(line.text, _LONGEST_LINE), line.undone), names)
        room -= length(text) + 1
        if room < 0:
            kept.append(_EARLIER)
            break
        kept.append(text)
    return "\n".join(reversed(kept))


def sums(view: View, names: Names, *, skip: Seat | None = None) -> list[str]:
    """How the modified damage figures on the board come about, as plain text. `skip` leaves out one seat's attacks."""
    found = []
    for seat in SEATS:
        side = view.side(seat)
        for attack in () if seat == skip else side.chain:
            if attack.status == "pending" and attack.modified:
                found.append(
                    f"{{{seat}}}'s {words.attack_name(attack)} would deal {attack.damage}: {attack.damage_sum}"
                )
        if side.pending and side.pending_modified:
            found.append(f"{{{seat}}} has {side.pending} damage pending: {side.pending_sum}")
    return [words.fill(line, names) for line in found]
