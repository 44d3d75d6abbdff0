"""`/judge`: a player's call, and the judge's answer."""

from discord import app_commands

from bot.discord_ui.client import Highlander
from bot.discord_ui.cogs.disputes import calling, judge_commands
from bot.discord_ui.matches.arena import install


async def setup(bot: Highlander) -> None:
    await install(bot)
    group = app_commands.Group(
        name="judge",
        description="Settle a dispute in this match",
        guild_only=True,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
    )
    for command in (*calling.SUBCOMMANDS, *judge_commands.SUBCOMMANDS):
        group.add_command(command)
    bot.tree.add_command(group)
