"""Knowing when Discord takes no file: for one answer, or for a whole server."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import discord

from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import MISSING_PERMISSIONS, UPLOADS_LIMITED, code_of, failure_of, reason_for
from bot.errors import UserError

_PAUSE = 3600
_REFUSED = "upload refused"


class UploadRefused(UserError):
    """An answer was not sent, and may be if its files are left out."""


def note_failure(bot: Client, server_id: int | None, error: BaseException) -> None:
    """Stops uploading to the server for a while, if the error says that Discord has limited it."""
    if server_id and code_of(error) == UPLOADS_LIMITED:
        bot.upload_pauses[server_id] = bot.clock() + _PAUSE, reason_for(error)


def why_paused(bot: Client, server_id: int | None) -> str:
    """Returns why nothing is uploaded to the server just now, or ""."""
    until, reason = bot.upload_pauses.get(server_id or 0, (0, ""))
    return reason if bot.clock() < until else ""


def why_no_upload(interaction: discord.Interaction[Client]) -> str:
    """Returns why the interaction's answer can carry no file, or ""."""
    return interaction.extras.get(_REFUSED) or why_paused(interaction.client, interaction.guild_id)


@contextmanager
def uploading(interaction: discord.Interaction[Client], files: Sequence[discord.File]) -> Iterator[None]:
    """Goes around the request that answers. Raises `UploadRefused` if the files may be why it cannot be made."""
    if not (files and why_no_upload(interaction)):
        try:
            yield
            return
        except discord.HTTPException as error:
            if not files or not (failure_of(error) == "refused" or error.code == MISSING_PERMISSIONS):
                raise
            note_failure(interaction.client, interaction.guild_id, error)
            interaction.extras[_REFUSED] = reason_for(error)
    raise UploadRefused(f"I could not send the file here: {why_no_upload(interaction)}.")
