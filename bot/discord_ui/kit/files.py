"""Handing a user a file."""

import io

import discord

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.uploads import UploadRefused
from bot.errors import UserError


async def send_file(
    interaction: Interaction, text: str, name: str, data: bytes, *, otherwise: str, view: discord.ui.View | None = None
) -> None:
    """Answers privately with the file, or else sends it by direct message. If this returns, the file has arrived.

    If it arrives neither way, the UserError ends with `otherwise`, which says what the user can do instead.
    """
    try:
        await reply(interaction, text, private=True, view=view, files=[discord.File(io.BytesIO(data), name)])
    except UploadRefused as refused:
        try:
            channel = await interaction.client.create_dm(interaction.user)
            await channel.send(text, file=discord.File(io.BytesIO(data), name))
        except UNREACHABLE:
            advice = "A direct message failed too: allow those from this server, or try again later."
            raise UserError(f"{refused} {advice} {otherwise}") from None
        await reply(interaction, f"{refused} It is in your direct messages instead.", private=True, view=view)
