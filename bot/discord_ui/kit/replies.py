"""Answering an interaction, whether or not it has been acknowledged yet."""

from collections.abc import Sequence
from typing import Any

import discord
from discord.ui import Item, View

from bot.discord_ui.kit.text import CONTENT
from bot.render.pages import paginate

_THINKING_IN_PUBLIC = "thinking in public"


def view_of(*items: Item[Any]) -> View:
    """The view for a message. Build every view here: none then stays in memory, and a `Control` answers by id."""
    view = View(timeout=None)
    for item in items:
        view.add_item(item)
    # discord.py stores only a live view, and would keep this one for ever.
    view.stop()
    return view


def view_of_rows(rows: Sequence[Sequence[Item[Any]]]) -> View:
    """Like `view_of`, with each control in the row given."""
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
    return view_of(*(item for row in rows for item in row))


async def defer(interaction: discord.Interaction, *, private: bool = False) -> None:
    """Shows "thinking" before slow work. The next `reply` takes its place."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras[_THINKING_IN_PUBLIC] = not private


async def reply(
    interaction: discord.Interaction,
    content: str = "",
    *,
    private: bool = False,
    embed: discord.Embed | None = None,
    view: View | None = None,
    files: Sequence[discord.File] = (),
    ping: Sequence[int] = (),
) -> int | None:
    """Sends a new message and returns its id. Only the users in `ping` are pinged.

    Content over Discord's limit goes as several messages, with everything else on the last.
    """
    *earlier, last = paginate(content, CONTENT)
    for page in earlier:
        await reply(interaction, page, private=private, ping=ping)
    parts: dict[str, Any] = {"content": last or None, "ephemeral": private}
    if embed is not None:
        parts["embed"] = embed
    if view is not None:
        parts["view"] = view
    if files:
        parts["files"] = files
    if ping:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user_id) for user_id in ping])
    if not interaction.response.is_done():
        return (await interaction.response.send_message(**parts)).message_id

    # The first follow-up takes over the "thinking" message and its audience, so a public one is used up first.
    exposed = private and await _thinking_in_public(interaction)
    if exposed:
        await interaction.edit_original_response(content="Answered privately.")
    message: discord.WebhookMessage = await interaction.followup.send(**parts, wait=True)
    interaction.extras[_THINKING_IN_PUBLIC] = False
    if exposed:
        await interaction.delete_original_response()
    return message.id


async def update(
    interaction: discord.Interaction,
    content: str = "",
    *,
    embed: discord.Embed | None = None,
    view: View | None = None,
    files: Sequence[discord.File] = (),
) -> None:
    """Replaces the whole of the message whose control was used. Its audience stays what it was."""
    edit = interaction.edit_original_response if interaction.response.is_done() else interaction.response.edit_message
    await edit(content=content or None, embed=embed, view=view, attachments=files)
    interaction.extras[_THINKING_IN_PUBLIC] = False


async def _thinking_in_public(interaction: discord.Interaction) -> bool:
    if interaction.response.type is not discord.InteractionResponseType.deferred_channel_message:
        return False
    if _THINKING_IN_PUBLIC in interaction.extras:
        return bool(interaction.extras[_THINKING_IN_PUBLIC])
    flags = (await interaction.original_response()).flags
    return flags.loading and not flags.ephemeral
