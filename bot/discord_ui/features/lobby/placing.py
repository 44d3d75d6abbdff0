"""Where two players whom the lobby pairs can play."""

import discord

from bot.discord_ui.features.match.challenge_inputs import NoThread, open_thread
from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.errors import UserError
from bot.service.matches import challenges


async def place_for(interaction: Interaction, rival: discord.Member, title: str) -> int:
    """Opens a thread, or else finds a free channel, among those that the two share."""
    channels, why = shared_channels(interaction, rival), "I may not open a thread that you can both play in."
    everyone = _everyone(interaction, rival)
    for channel in channels:
        in_threads = all(channel.permissions_for(one).send_messages_in_threads for one in everyone)
        if in_threads and channel.permissions_for(channel.guild.me).create_public_threads:
            try:
                return await open_thread(channel, title)
            except NoThread as refusal:
                why = str(refusal)
                break
    for channel in channels:
        if not await challenges.is_taken(matches_of(interaction), channel.id):
            return channel.id
    raise UserError(
        f"Someone waits for that game, but there is nowhere to play it. {why} Every channel that you share has a"
        " match. They go on waiting: try again once one is free, or ask a server manager."
    )


def shared_channels(interaction: Interaction, rival: discord.Member) -> list[discord.TextChannel]:
    """The channels in which both can play and the bot can post, with the interaction's first."""
    here = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else interaction.channel_id
    *players, bot = _everyone(interaction, rival)

    def usable(channel: discord.TextChannel) -> bool:
        theirs = [channel.permissions_for(player) for player in players]
        plays = all(
            held.send_messages and held.use_application_commands and held.read_message_history for held in theirs
        )
        return plays and channel.permissions_for(bot).send_messages

    return sorted(filter(usable, rival.guild.text_channels), key=lambda channel: channel.id != here)


def _everyone(interaction: Interaction, rival: discord.Member) -> tuple[discord.Member, ...]:
    assert isinstance(interaction.user, discord.Member)
    return interaction.user, rival, rival.guild.me
