"""`/event`: leagues and tournaments, from sign-up to champion."""

from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    bot.tree.add_command(event_group)
