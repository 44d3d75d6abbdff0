"""Clocks and reminders, and the heartbeat that they count by."""

from discord.ext import commands

from bot.discord_ui.features.clocks import clock, reminders
from bot.discord_ui.kit.client import Client
from bot.service.clocks.heartbeat import BEAT_SECONDS, Heartbeat


class ShardListener(commands.Cog):
    """Tells the heartbeat which shards are connected."""

    def __init__(self, heartbeat: Heartbeat) -> None:
        self.heartbeat = heartbeat

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard: int) -> None:
        self.heartbeat.connected(shard)

    @commands.Cog.listener("on_shard_disconnect")
    async def disconnected(self, shard: int) -> None:
        self.heartbeat.disconnected(shard)


async def setup(bot: Client) -> None:
    keeper = bot.app.timekeeper
    await bot.add_cog(ShardListener(keeper.heartbeat))
    bot.every(BEAT_SECONDS, lambda: keeper.tick(bot.shard_count or 1, bot.serves))
    bot.tree.add_command(clock.group)
    bot.tree.add_command(reminders.reminders)
    bot.add_dynamic_items(clock.ClockButton)
