"""Turns an interaction into what the match use cases take."""

from contextlib import suppress

import discord

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.judges import is_judge
from bot.render.duel.pictures import can_draw
from bot.service.matches.finding import Requester, places_of
from bot.service.matches.match_service import MatchService
from bot.store.matches.rows import Participant


def matches_of(interaction: Interaction) -> MatchService:
    return interaction.client.app.matches


def requester_of(interaction: Interaction, match_id: int | str | None = None) -> Requester:
    number = None if match_id is None else int(match_id)
    return Requester(interaction.user.id, interaction.guild_id, interaction.channel_id or 0, number)


def viewer_of(interaction: Interaction, match_id: int | str | None = None) -> Requester:
    """A requester who only looks, so the channel's match comes before their practice duel."""
    return requester_of(interaction, match_id)._replace(looking=True)


async def watcher_of(interaction: Interaction, match_id: int | str | None) -> Requester:
    """Like `viewer_of`, but one who can read a finished match's channel counts as being in it."""
    viewer, server, member = viewer_of(interaction, match_id), interaction.guild, interaction.user
    if viewer.match_id is None or server is None or not isinstance(member, discord.Member):
        return viewer
    for place in await interaction.client.database.read(places_of, viewer.match_id, server.id):
        channel = server.get_channel_or_thread(place)
        # Permissions do not tell who is in a private thread.
        if channel and channel.type is not discord.ChannelType.private_thread:
            with suppress(discord.ClientException):  # a thread whose channel is not known
                granted = channel.permissions_for(member)
                if granted.view_channel and granted.read_message_history:
                    return viewer._replace(channel_id=place)
    return viewer


def player_of(user: discord.User | discord.Member) -> Participant:
    return Participant(user.id, user.display_name if can_draw(user.display_name) else user.name)


async def judge_of(interaction: Interaction) -> Participant | None:
    """The user, if they are one of the server's judges."""
    return player_of(interaction.user) if await is_judge(interaction) else None
