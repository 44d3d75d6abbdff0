"""`/deck`: a user's private decks."""

from bot.discord_ui.features.deck.builder import BuilderControl
from bot.discord_ui.features.deck.commands import DeckCommands
from bot.discord_ui.features.deck.panel import DeckPageButton, WhichCardMenu
from bot.discord_ui.features.deck.untaught import UntaughtButton
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    await bot.add_cog(DeckCommands())
    bot.add_dynamic_items(BuilderControl, DeckPageButton, UntaughtButton, WhichCardMenu)
