"""Clocks and reminders, and the heartbeat that they count by."""

from discord.ext import commands

from bot.discord_ui.features.clocks import clock, reminders
from bot.discord_ui.features.match.feature import install
from bot.discord_ui.kit.client import Client
from bot.service.clocks.heartbeat import BEAT_SECONDS
from bot.service.clocks.timekeeper import Timekeeper


class Timekeeping(commands.Cog):
    def __init__(self, keeper: Timekeeper) -> None:
        self.keeper = keeper

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard: int) -> None:
        self.keeper.heartbeat.connected(shard)

    @commands.Cog.listener("on_shard_disconnect")
    async def disconnected(self, shard: int) -> None:
        self.keeper.heartbeat.disconnected(shard)


async def setup(bot: Client) -> None:
    keeper = Timekeeper((await install(bot)).hall)
    await bot.add_cog(Timekeeping(keeper))
    bot.every(BEAT_SECONDS, lambda: keeper.tick(bot.shard_count or 1, bot.serves))
    bot.tree.add_command(clock.group)
    bot.tree.add_command(reminders.reminders)
    bot.add_dynamic_items(clock.ClockButton)
