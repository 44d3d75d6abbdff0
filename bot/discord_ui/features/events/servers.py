"""What the bot knows of an event's server without asking Discord."""

import discord

from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.permissions import NEEDED

FOR_THREADS = ("view_channel", "create_public_threads", "send_messages_in_threads")


def reaches(bot: Client, server_id: int) -> bool:
    """Whether this process serves the server and is in it. In an outage its channels would all seem deleted."""
    server = bot.get_guild(server_id)
    return bot.serves(server_id) and server is not None and not server.unavailable


def lacking(bot: Client, channel_id: int, *flags: str) -> list[str]:
    """The names of those permissions that the bot is known not to have in the channel."""
    channel = bot.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel) or channel.guild.me is None:
        return []
    granted = channel.permissions_for(channel.guild.me)
    return [NEEDED[flag] for flag in flags if not getattr(granted, flag)]
