"""`/lobby`: what the server has open, and finding a game."""

from bot.discord_ui.features.lobby import finding, screens
from bot.discord_ui.features.lobby.visibility import ArchivedThreads
from bot.discord_ui.kit.client import Client


async def setup(bot: Client) -> None:
    await bot.add_cog(archived := ArchivedThreads(bot))
    bot.tree.add_command(screens.lobby)
    bot.add_dynamic_items(*screens.CONTROLS, *finding.CONTROLS)
    bot.every(600, bot.app.waits.expire)
    bot.every(3600, archived.forget_old)
