"""`/privacy`: a user takes a copy of their data, or deletes it."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.files import send_file
from bot.discord_ui.kit.replies import acknowledge, defer, reply, update, view_of
from bot.service.privacy import export_user, forget_user
from bot.service.rate_limits import Rate
from bot.text import counted

EXPORTS = Rate("privacy exports", 3, 600)
_WARNING = (
    "This deletes what I hold about you, in every server, and cannot be undone. Messages already posted on Discord"
    " stay, as do your approved library cards, without your name. `/privacy export` gives you a copy first."
    "\nAn open event that you have played in or ruled on keeps a hash of your id until it ends, so that you cannot"
    " enter it as someone new."
)


class DeleteDataButton(Control, template=r"privacy:(?P<choice>delete|keep)"):
    async def use(self, interaction: Interaction) -> None:
        if self.fields["choice"] == "keep":
            await update(interaction, "Nothing was deleted.")
            return
        await acknowledge(interaction)
        text = "Your data is deleted."
        if events := await forget_user(interaction.client.database, interaction.user.id):
            text += (
                f" A hash of your id stays with {counted(events, 'open event')}, and goes when the event ends."
                " Until then you cannot join it, or rule on it if you played."
            )
        await update(interaction, text)


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class Privacy(commands.GroupCog, name="privacy", description="See or delete what the bot holds about you"):
    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a file of all that I hold about you."""
        bot = interaction.client
        bot.limit(interaction, EXPORTS)
        await defer(interaction, private=True)
        name, data = await export_user(bot.database, interaction.user.id, bot.clock(), interaction.filesize_limit)
        otherwise = "You can also run this in another server that has me, or ask the bot's host for a copy."
        await send_file(interaction, "This is what I hold about you, in every server.", name, data, otherwise=otherwise)

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete what I hold about you. Asks first."""
        delete = button("Delete my data", "privacy:delete", discord.ButtonStyle.danger)
        await reply(interaction, _WARNING, view=view_of(delete, button("Keep it", "privacy:keep")), private=True)


async def setup(bot: Client) -> None:
    await bot.add_cog(Privacy())
    bot.add_dynamic_items(DeleteDataButton)
