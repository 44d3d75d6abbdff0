"""`/judge`: a player's call, and the judge's answer."""

from discord import app_commands

from bot.discord_ui.features.disputes import calling, judge_commands, saving_verdicts
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    group = app_commands.Group(
        name="judge",
        description="Settle a dispute in this match",
        guild_only=True,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
    )
    for command in (*calling.SUBCOMMANDS, *judge_commands.SUBCOMMANDS):
        group.add_command(command)
    bot.tree.add_command(group)
    bot.add_dynamic_items(calling.DisputeButton, calling.WithdrawCallButton, saving_verdicts.SaveVerdictButton)
