"""`/library`: teaching cards, reviewing them, and passing them between servers."""

from bot.discord_ui.features.library.files import ImportButton
from bot.discord_ui.features.library.group import library
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    if library.commands:
        bot.tree.add_command(library)
    bot.add_dynamic_items(ImportButton)
