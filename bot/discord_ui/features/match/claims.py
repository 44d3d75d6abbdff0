"""Showing a player what rests on their opponent's word."""

import io
from collections import Counter

import discord

from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.text import escape
from bot.render.duel import words
from bot.service.by_hand import contesting
from bot.service.matches.match_view import MatchView
from bot.text import length

_FIELD = 1024
_ACCEPTS = "Your next move accepts this. **Refuse** takes it back."
_TOO_LONG = "It is too long to show here, so read {where} first."


def add_to(embed: discord.Embed, match_view: MatchView, *, attach: bool) -> tuple[list[discord.File], str]:
    """Adds the opponent's open claims to a panel. If they do not fit, returns them as a file or else as a message."""
    if not match_view.claims:
        return [], ""
    counts = Counter(words.fill(claim, match_view.match.names) for claim in match_view.claims)
    lines = [f"• {claim} ({count} times)" if count > 1 else f"• {claim}" for claim, count in counts.items()]
    text = "\n".join([*map(escape, lines), _ACCEPTS])
    fits = length(text) <= _FIELD
    too_long = _TOO_LONG.format(where="the attached file" if attach else "the messages below")
    embed.add_field(name="On your opponent's word", value=text if fits else f"{too_long} {_ACCEPTS}", inline=False)
    if fits:
        return [], ""
    return ([discord.File(io.BytesIO("\n".join(lines).encode()), "claims.txt")], "") if attach else ([], text)


async def note_shown(interaction: Interaction, match_view: MatchView) -> None:
    """Call it once the panel has been sent."""
    await contesting.note_shown(matches_of(interaction), match_view)
