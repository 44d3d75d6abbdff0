"""`/event`: leagues and tournaments, from sign-up to champion."""

from bot.discord_ui.features.events import (
    creating,
    decks,
    joining,
    losses,
    my_match,
    organiser,
    organiser_records,
    standings,
)
from bot.discord_ui.features.events.announcer import Announcer
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.events.message_keeper import MessageKeeper
from bot.discord_ui.features.events.thread_opener import ThreadOpener
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    bot.tree.add_command(event_group)
    for module in (creating, decks, joining, my_match, organiser, organiser_records, standings):
        bot.add_dynamic_items(*module.CONTROLS)
    await bot.add_cog(watcher := losses.Losses(bot))
    bot.every(losses.CHECK_SECONDS, watcher.check_some)
    bot.every(1, MessageKeeper(bot).update_stale)
    bot.every(1, Announcer(bot).send_due)
    bot.every(1, ThreadOpener(bot).open_due)
