"""What a player looks up during a match can give away their hand, so it is private until they share it."""

from typing import Any

import discord
from discord.ui import Item

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, on_private_message
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.opponents import live_opponents

_SHARE_ID = "share"


async def in_live_match(interaction: Interaction) -> bool:
    """Whether the user is playing someone on this server or, outside a server, anywhere."""
    if interaction.context.dm_channel:  # only the bot can see this
        return False
    return bool(await live_opponents(interaction.client.database, interaction.user.id, interaction.guild_id))


async def share_buttons(interaction: Interaction) -> list[Item[Any]]:
    """The Share button for a private answer, if its reader is in a live match."""
    return [button("Share", _SHARE_ID)] if await in_live_match(interaction) else []


class ShareButton(Control, template=_SHARE_ID):
    """Posts the private answer that it is on in the channel, as it now reads."""

    async def use(self, interaction: Interaction) -> None:
        message = interaction.message
        if message is None or not on_private_message(interaction) or not message.embeds:
            raise UserError("There is nothing to share here. Ask again.")
        controls = discord.ui.View.from_message(message).children
        kept = (one for one in controls if not (isinstance(one, discord.ui.Button) and one.custom_id == _SHARE_ID))
        text = f"Shared by {escape(interaction.user.display_name)}:"
        await reply(interaction, text, embed=message.embeds[0], view=view_of(*kept))
