"""Follows which servers the bot is in, and removes a server's data some time after it has left."""

import logging

import discord
from discord.ext import commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.permissions import installed_in_server, lacks_bot_user
from bot.service import servers

log = logging.getLogger(__name__)


class Membership(commands.Cog):
    """A server in an outage stays in `bot.guilds`, marked unavailable, so it never counts as left."""

    def __init__(self, bot: Client) -> None:
        self.bot = bot
        self._used_since_sweep: set[int] = set()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A server can have the commands without the bot user. Its data stays for as long as it uses them."""
        server_id = interaction.guild_id or 0
        if lacks_bot_user(interaction) and installed_in_server(interaction) and server_id not in self._used_since_sweep:
            await self.bot.spawn(self._note_use(server_id))

    async def _note_use(self, server_id: int) -> None:
        await servers.note_use(self.bot.database, server_id, self.bot.clock())
        self._used_since_sweep.add(server_id)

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
        self._used_since_sweep.clear()
        # First, so that a server joined again while the bot was down is never removed.
        member_of = {guild.id for guild in bot.guilds}
        if left := await servers.note_membership(bot.database, member_of, bot.serves, bot.clock()):
            log.warning("No longer in %d servers; their data goes in %d days", left, servers.GRACE_DAYS)
        if removed := await servers.remove_departed(bot.database, bot.serves, bot.clock()):
            log.info("Removed the data of servers that the bot has left", extra={"servers": removed})


async def setup(bot: Client) -> None:
    await bot.add_cog(membership := Membership(bot))
    bot.every(3600, membership.sweep)
