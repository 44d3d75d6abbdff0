"""The one error handler, for commands, autocomplete, controls and forms."""

import logging

import aiohttp
import discord
from discord import app_commands

from bot.discord_ui.kit.error_codes import (
    ALREADY_ACKNOWLEDGED,
    BAD_BODY,
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    UNREACHABLE,
    code_of,
    failure_of,
    reason_for,
)
from bot.discord_ui.kit.error_text import error_text
from bot.discord_ui.kit.permissions import missing_permissions
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.text import CONTENT, clip, escape
from bot.errors import UserError
from bot.store.errors import StorageError

log = logging.getLogger(__name__)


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
    if failure_of(error) == "expired":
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
        if error.code != ALREADY_ACKNOWLEDGED:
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
    # A bad body is a fault of ours, and so is asking for what is not there.
    from_discord = isinstance(error, discord.HTTPException | aiohttp.ClientError | ConnectionError)
    if from_discord and code_of(error) != BAD_BODY and failure_of(error) != "gone":
        log.warning("A request to Discord failed: %s", error, extra=describe(interaction))
        return _explain_discord(interaction, error)
    log.error("An interaction failed", exc_info=error, extra=describe(interaction))
    return f"Something went wrong on my side. If it happens again, give the host this number: {interaction.id}."


def _explain_discord(interaction: discord.Interaction, error: BaseException) -> str:
    if code_of(error) == THREAD_ARCHIVED:
        return "This thread is archived. Write anything in it to wake it, then try again."
    if code_of(error) == THREAD_LOCKED:
        return "This thread is locked. A moderator can unlock it."
    if failure_of(error) == "closed":
        needed = ", ".join(missing_permissions(interaction)) or "a permission"
        return f"I lack {needed} here. Someone who manages the server can check with `/setup`."
    cause = "Discord had trouble" if failure_of(error) == "passing" else f"I could not answer: {reason_for(error)}"
    return f"{cause}. What you did may have been saved, so look before you try again."
