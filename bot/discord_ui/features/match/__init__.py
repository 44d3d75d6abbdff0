"""Duels: challenging, moving, and looking back."""

from bot.discord_ui.features.match import challenge, move_commands, move_controls, upkeep, viewing
from bot.discord_ui.features.match.feature import install
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    group = (await install(bot)).group
    for command in (*challenge.SUBCOMMANDS, *viewing.SUBCOMMANDS, *upkeep.SUBCOMMANDS):
        group.add_command(command)
    for command in (*move_commands.COMMANDS, viewing.matches):
        bot.tree.add_command(command)
    bot.add_dynamic_items(*challenge.CONTROLS, *move_controls.CONTROLS, *upkeep.CONTROLS, *viewing.CONTROLS)
