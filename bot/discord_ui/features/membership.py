"""Follows which servers the bot is in, and removes a server's data some time after it has left."""

import logging

import discord
from discord.ext import commands

from bot.discord_ui.kit.client import Client
from bot.service import servers

log = logging.getLogger(__name__)


class Membership(commands.Cog):
    """A server in an outage stays in `bot.guilds`, marked unavailable, so it never counts as left."""

    def __init__(self, bot: Client) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.note_joined(self.bot.database, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.note_left(self.bot.database, guild.id, self.bot.clock())
        log.info("Left a server; its data goes in %d days", servers.GRACE_DAYS, extra={"server": guild.id})

    async def sweep(self) -> None:
        bot = self.bot
        if not bot.is_ready():
            return
        # First, so that a server joined again while the bot was down is never removed.
        member_of = {guild.id for guild in bot.guilds}
        if left := await servers.note_membership(bot.database, member_of, bot.serves, bot.clock()):
            log.warning("No longer in %d servers; their data goes in %d days", left, servers.GRACE_DAYS)
        if removed := await servers.remove_departed(bot.database, bot.serves, bot.clock()):
            log.info("Removed the data of servers that the bot has left", extra={"servers": removed})


async def setup(bot: Client) -> None:
    await bot.add_cog(membership := Membership(bot))
    bot.every(3600, membership.sweep)
