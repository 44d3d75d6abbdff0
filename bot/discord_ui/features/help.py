"""`/help`."""

from discord import app_commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.replies import reply

# Each line fits across a phone, and all of them down one.
HELP = """\
**New here?**
`/tutorial` the game in five minutes
`/practice` a duel against the bot
**Duel**
`/match challenge` a friend or anyone
Then tap **Your move** each turn.
`/matches` yours · `/match status`
`/undo` · `/odds` · `/judge call`
`/clock status` · `/reminders`
**A card the bot doesn't know**
`/declare` it · `/effect` does its text
**Look it up**
`/rule` any question · `/whatif`
`/card` · `/persona` · `/rules`
**Yours**
`/deck import` · `/deck check`
`/record` · `/leaderboard`
-# `/setup` · `/privacy export`"""


@app_commands.command(name="help")
async def help_command(interaction: Interaction) -> None:
    """What the bot does, on one screen."""
    await reply(interaction, HELP, private=True)


async def setup(bot: Client) -> None:
    bot.tree.add_command(help_command)
