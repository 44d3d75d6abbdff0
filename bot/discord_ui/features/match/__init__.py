"""Duels: challenging, moving, and looking back."""

from discord import app_commands

from bot.discord_ui.features.match import cards, challenge, look_controls, move_commands, move_controls, upkeep, viewing
from bot.discord_ui.kit.client import Client
from bot.service.matches import challenges


async def setup(bot: Client) -> None:
    group = app_commands.Group(name="match", description="Duels, refereed by the bot")
    for command in (*challenge.SUBCOMMANDS, *viewing.SUBCOMMANDS, cards.cards, *upkeep.SUBCOMMANDS):
        group.add_command(command)
    for command in (*move_commands.COMMANDS, viewing.matches):
        bot.tree.add_command(command)
    bot.tree.add_command(group)
    bot.add_dynamic_items(*challenge.CONTROLS, *move_controls.CONTROLS, *upkeep.CONTROLS, *viewing.CONTROLS)
    bot.add_dynamic_items(*cards.CONTROLS, *look_controls.CONTROLS)
    bot.every(6 * 3600, lambda: challenges.expire(bot.app.matches))
