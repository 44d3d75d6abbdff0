"""`/help`, and from it the privacy policy and how to reach the host."""

from importlib.resources import files
from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.replies import reply, view_of

# Each line fits across a phone, and all of them down one. A command in backticks becomes a mention.
HELP = """\
**New here?**
`/tutorial` the game in five minutes
`/practice` a duel against the bot
**Duel**
`/lobby` a game · `/match challenge`
Then tap **Your move** each turn.
`/matches` yours · `/match status`
`/match note` `/undo` `/odds`
`/judge call` `/clock status` `/reminders`
`/event join` a league or tournament
**A card the bot doesn't know**
`/library add` teaches it for good
`/declare` it · `/effect` does its text
**Look it up**
`/rule` any question · `/whatif`
`/card` `/cards` `/persona` `/rules`
**Yours**
`/deck new` `/deck import`
`/deck check` `/record` `/leaderboard`
-# `/setup` `/privacy export`"""
_NO_CONTACT = "The host has given no contact. Ask whoever gave you my invite link."
_POLICY = "Privacy policy"


@app_commands.command(name="help")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def help_command(interaction: Interaction) -> None:
    """What the bot does, on one screen."""
    settings = interaction.client.settings
    policy = button(_POLICY, "help:policy")
    if settings.privacy_url:
        policy = discord.ui.Button[Any](label=_POLICY, url=settings.privacy_url)
    text = await interaction.client.command_mentions.tappable(HELP)
    if settings.contact:
        text += f"\n-# Host: {settings.contact}"
    await reply(interaction, text, view=view_of(policy, button("Report a problem", "help:contact")), private=True)


class HelpButton(Control, template="help:(?P<page>policy|contact)"):
    async def use(self, interaction: Interaction) -> None:
        contact = interaction.client.settings.contact  # the host's own text, which may well be a link
        text = f"To report a problem, or ask about your data, contact the host: {contact}" if contact else _NO_CONTACT
        if self.fields["page"] == "policy":
            text = f"{privacy_policy()}\n{text}"
        await reply(interaction, text, private=True)


def privacy_policy() -> str:
    """The text of `docs/privacy.md`, whose paragraphs are one line each, as Discord needs them."""
    return (files("bot") / "privacy.md").read_text(encoding="utf-8")


async def setup(bot: Client) -> None:
    bot.tree.add_command(help_command)
    bot.add_dynamic_items(HelpButton)
