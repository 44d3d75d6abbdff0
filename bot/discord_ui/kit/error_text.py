"""An error's message as Markdown. It mixes our words, which name commands in code spans, with what users wrote."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.kit.permissions import invite_link
from bot.discord_ui.kit.text import escape

_QUOTATION = "“[^”]*”"
_COMMAND = r"`(?:/[a-z]|highlander )[\w :]*`"
_OPTION = r"`(?P<option>[a-z_]+)(?:: True)?`"


def error_text(interaction: discord.Interaction, message: str) -> str:
    """Escapes all but our invite link and the code spans that name a command or an option, unless a user wrote them."""
    link, typed = invite_link(interaction.application_id), str(interaction.data)
    text, start = "", 0
    for found in re.finditer("|".join((_QUOTATION, _COMMAND, _OPTION, re.escape(link))), message):
        by_user = found[0].startswith("“") or found[0] in typed
        if not by_user and (not found["option"] or _is_option(interaction, found["option"])):
            text += escape(message[start : found.start()]) + found[0]
            start = found.end()
    return text + escape(message[start:])


def _is_option(interaction: discord.Interaction, name: str) -> bool:
    assert isinstance(interaction.client, commands.AutoShardedBot)
    every = interaction.client.tree.walk_commands()
    return any(isinstance(command, app_commands.Command) and command.get_parameter(name) for command in every)
