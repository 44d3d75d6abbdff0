"""Conceding, moving a match, and noticing a deleted board or a player who has left."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.panel import act
from bot.discord_ui.features.match.requests import judge_of, matches_of, requester_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import UNKNOWN_MEMBER, UNKNOWN_MESSAGE, UNKNOWN_USER, UNREACHABLE
from bot.discord_ui.kit.permissions import NEEDED, lacks_bot_user, no_bot_user
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.suggesting import suggester
from bot.discord_ui.kit.text import CHOICE, clip, escape
from bot.engine import OTHER, SEATS
from bot.errors import UserError
from bot.service.matches import upkeep
from bot.service.rate_limits import Rate
from bot.store.matches.rows import BOT, Match
from bot.text import fold

MOVINGS = Rate("match moves", 6, 3600)  # each pings both players

Number = Range[int, 1, 2**52]


def as_choices(matches: list[Match], typed: str) -> list[Choice[int]]:
    named = {f"{match.id}: {match.a_name} v {match.b_name}, turn {match.turn}": match.id for match in matches}
    return [
        Choice(name=clip(name, CHOICE), value=number) for name, number in named.items() if fold(typed) in fold(name)
    ]


@suggester
async def _under_way(interaction: Interaction, typed: str) -> list[Choice[int]]:
    mine = await matches_of(interaction).open_matches(interaction.user.id)
    return as_choices([match for match in mine if match.status == "playing"], str(typed))


@suggester
async def _movable(interaction: Interaction, typed: str) -> list[Choice[int]]:
    mine = await matches_of(interaction).open_matches(interaction.user.id)
    here = [m for m in mine if m.status == "playing" and m.server_id == interaction.guild_id and not m.private]
    return as_choices(here, str(typed))


def require_posting(interaction: Interaction, *, new_thread: bool = False) -> None:
    """Raises UserError unless the bot may post boards here, which takes permissions that a reply does not."""
    if interaction.guild_id is None:
        raise UserError("A match is played in a server's channel. Run this there.")
    if lacks_bot_user(interaction):
        raise UserError(no_bot_user(interaction))
    in_thread = isinstance(interaction.channel, discord.Thread)
    flags = ["view_channel", "send_messages_in_threads" if in_thread or new_thread else "send_messages"]
    if new_thread:
        flags.append("create_public_threads")
    if lacking := [NEEDED[flag] for flag in flags if not getattr(interaction.app_permissions, flag)]:
        raise UserError(f"I lack {' and '.join(lacking)} here. Ask a server manager for that, or use another channel.")


@app_commands.command()
@app_commands.describe(number="Which of your matches; by default, this channel's")
@app_commands.autocomplete(number=_under_way)
async def concede(interaction: Interaction, number: Number | None = None) -> None:
    """Give up a match. You are asked to confirm."""
    match, place = await upkeep.to_concede(matches_of(interaction), requester_of(interaction, number))
    confirm = button("Concede", f"match:concede:{match.id}", discord.ButtonStyle.danger)
    what = f"duel {place} of your best of three" if place else f"match {match.id}"
    text = f"Concede {what}, {escape(match.a_name)} v {escape(match.b_name)}? It cannot be undone."
    if place:
        text += " It gives up this duel only; `/event drop` gives up the match and leaves the event."
    await reply(interaction, text, private=True, view=view_of(confirm))


class ConcedeButton(Control, template=f"match:concede:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        await upkeep.concede(matches_of(interaction), requester_of(interaction, self.fields["match"]))
        await answer(interaction, "You have conceded.")


@app_commands.command()
@app_commands.describe(number="The match to bring here")
@app_commands.autocomplete(number=_movable)
async def move(interaction: Interaction, number: Number) -> None:
    """Carry on a match of this server in this channel or thread."""
    require_posting(interaction)
    interaction.client.limit(interaction, MOVINGS)
    judge = await judge_of(interaction)
    before = await upkeep.move_here(matches_of(interaction), requester_of(interaction, number), judge)
    await reply(interaction, f"Match {number} goes on here.", private=True)
    with suppress(*UNREACHABLE):
        old = interaction.client.get_partial_messageable(before.channel_id)
        # They may not be able to see the new channel, and then this is the only ping that reaches them.
        others = [user for seat in SEATS if (user := before.player(seat).id) != interaction.user.id]
        await old.send(
            f"{' '.join(f'<@{user}>' for user in others)} Match {number} has moved to <#{interaction.channel_id}>."
            " If you cannot play there, `/match move` here brings it back.",
            allowed_mentions=discord.AllowedMentions(users=list(map(discord.Object, others))),
        )


async def check_board(interaction: Interaction, match: Match) -> None:
    """Posts the board again if it is gone. The bot is not told of deleted messages, so it looks when asked."""
    if match.status != "playing" or match.private or match.message_id is None:
        return
    try:
        await interaction.client.get_partial_messageable(match.channel_id).fetch_message(match.message_id)
    except UNREACHABLE as error:
        if getattr(error, "code", 0) == UNKNOWN_MESSAGE:
            await upkeep.post_again(matches_of(interaction), match.id, match.message_id)


async def check_opponent(interaction: Interaction, match: Match) -> None:
    if match.status == "playing" and await _opponent_has_left(interaction, match):
        text = "Your opponent has left this server. You can wait for them to return, or claim the win."
        await reply(interaction, text, private=True, view=view_of(button("Claim the win", f"match:left:{match.id}")))


class ClaimWinButton(Control, template=f"match:left:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        found = await matches_of(interaction).match(requester_of(interaction, self.fields["match"]))
        if not await _opponent_has_left(interaction, found):
            raise UserError("As far as I can tell your opponent is on this server, so the match goes on.")
        await act(interaction, found.id, upkeep.opponent_left)


async def _opponent_has_left(interaction: Interaction, match: Match) -> bool:
    seat = match.seat_of(interaction.user.id)
    server = interaction.client.get_guild(match.server_id or 0)
    if seat is None or server is None or (opponent := match.player(OTHER[seat]).id) <= BOT:
        return False
    try:
        await server.fetch_member(opponent)
    except UNREACHABLE as error:
        return getattr(error, "code", 0) in (UNKNOWN_MEMBER, UNKNOWN_USER)
    return False


SUBCOMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (concede, move)


CONTROLS = (ConcedeButton, ClaimWinButton)
