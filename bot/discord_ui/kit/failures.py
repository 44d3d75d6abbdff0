"""The one error handler, for commands, autocomplete, controls and forms."""

import logging

import aiohttp
import discord
from discord import app_commands

from bot.discord_ui.kit.error_text import error_text
from bot.discord_ui.kit.permissions import missing_permissions
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.text import CONTENT, clip, escape
from bot.errors import UserError
from bot.store.errors import StorageError

log = logging.getLogger(__name__)

# Unknown webhook, unknown interaction, invalid webhook token.
_EXPIRED = (10015, 10062, 50027)
_ALREADY_ACKNOWLEDGED = 40060
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


def describe(interaction: discord.Interaction) -> dict[str, object]:
    """An interaction's log fields. They leave out typed text and custom ids, which may name a secret card."""
    name = interaction.command.qualified_name if interaction.command else interaction.type.name
    return {"interaction": interaction.id, "command": name, "server": interaction.guild_id}


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Tells the user privately what went wrong, and the log whatever the host should know."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    elif isinstance(error, app_commands.TransformerError) and isinstance(error.__cause__, UserError):
        error = error.__cause__
    if isinstance(error, discord.HTTPException) and error.code in _EXPIRED:
        log.warning("The interaction expired before it was answered", extra=describe(interaction))
        return
    message = clip(_explain(interaction, error), CONTENT)
    try:
        if interaction.type is not discord.InteractionType.autocomplete:
            await _tell(interaction, message)
        elif not interaction.response.is_done():
            await interaction.response.autocomplete([])
    except UNREACHABLE as failure:
        log.warning("Could not tell the user of a failure: %s", failure, extra=describe(interaction))


async def _tell(interaction: discord.Interaction, message: str) -> None:
    try:
        await reply(interaction, message, private=True)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        # An earlier answer did arrive, though its receipt was lost. It may be a public "thinking".
        await interaction.followup.send("Discord had trouble. Look before you try again.", ephemeral=True)


def _explain(interaction: discord.Interaction, error: BaseException) -> str:
    if isinstance(error, StorageError):
        log.warning("Storage failed: %s", error.__cause__ or error, extra=describe(interaction))
    if isinstance(error, UserError):
        return error_text(interaction, str(error))
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has changed. Restart Discord, then pick it from the list again."
    if isinstance(error, app_commands.CheckFailure | app_commands.TransformerError):
        return escape(str(error))
    if isinstance(error, discord.Forbidden):
        log.warning("Discord refused a request: %s", error, extra=describe(interaction))
        needed = ", ".join(missing_permissions(interaction)) or "a permission"
        return f"I lack {needed} here. Someone who manages the server can check with `/setup`."
    if isinstance(error, discord.DiscordServerError | aiohttp.ClientError | ConnectionError) or (
        isinstance(error, discord.HTTPException) and (error.status == 429 or error.code == _ALREADY_ACKNOWLEDGED)
    ):
        log.warning("Discord had trouble: %s", error, extra=describe(interaction))
        return "Discord had trouble. What you did may have been saved, so look before you try again."
    log.error("An interaction failed", exc_info=error, extra=describe(interaction))
    return f"Something went wrong on my side. If it happens again, give the host this number: {interaction.id}."
