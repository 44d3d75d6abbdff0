"""Showing a player what rests on their opponent's word."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.text import escape
from bot.render.duel import words
from bot.service.by_hand import contesting
from bot.service.matches.match_view import MatchView
from bot.text import length

_ROOM = 1000
_HEADING = "**On your opponent's word**"
_ACCEPTS = "Your next move accepts this. **Refuse** takes it back."
_TOO_LONG = "It is too long to show here, so read {where} first."


class ShownClaims(NamedTuple):
    text: str = ""
    files: Sequence[discord.File] = ()
    overflow: str = ""  # for a message of its own


def shown(match_view: MatchView, *, attach: bool) -> ShownClaims:
    """The opponent's open claims, for a panel. If they do not fit, they go in a file or else in a message."""
    if not match_view.claims:
        return ShownClaims()
    counts = Counter(words.fill(claim, match_view.match.names) for claim in match_view.claims)
    lines = [f"• {claim} ({count} times)" if count > 1 else f"• {claim}" for claim, count in counts.items()]
    text = "\n".join([*map(escape, lines), _ACCEPTS])
    if length(whole := f"{_HEADING}\n{text}") <= _ROOM:
        return ShownClaims(whole)
    pointer = (
        f"{_HEADING}\n{_TOO_LONG.format(where='the attached file' if attach else 'the messages below')} {_ACCEPTS}"
    )
    if attach:
        return ShownClaims(pointer, [discord.File(io.BytesIO("\n".join(lines).encode()), "claims.txt")])
    return ShownClaims(pointer, overflow=text)


async def note_shown(interaction: Interaction, match_view: MatchView) -> None:
    """Call it once the panel has been sent."""
    await contesting.note_shown(matches_of(interaction), match_view)
