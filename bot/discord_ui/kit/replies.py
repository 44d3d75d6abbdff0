"""Answering an interaction, whether or not it has been acknowledged yet.

The deadline may acknowledge one at any moment, so features answer through here and never use `interaction.response`.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import discord
from discord.ui import Item, LayoutView, View

from bot.discord_ui.kit.error_codes import THREAD_ARCHIVED
from bot.discord_ui.kit.layouts import as_layout
from bot.discord_ui.kit.text import CONTENT
from bot.discord_ui.kit.uploads import uploading
from bot.errors import UserError
from bot.render.pages import paginate


@dataclass
class _Progress:
    """How far an interaction's answer has come."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # Discord takes only one first response
    thinking_in_private: bool = False
    filled: bool = False  # the "thinking" message has been replaced


def _progress(interaction: discord.Interaction) -> _Progress:
    progress: _Progress = interaction.extras.setdefault("progress", _Progress())
    return progress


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
    """Shows "thinking" at once, before work that is known to be slow. The next `reply` takes its place."""
    progress = _progress(interaction)
    async with progress.lock:
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=private, thinking=True)
            progress.thinking_in_private = private


async def acknowledge(interaction: discord.Interaction) -> None:
    """Defers in the way that leaves every answer possible: private or public, a `reply` or an `update`."""
    if interaction.message is None:
        await defer(interaction, private=True)
        return
    async with _progress(interaction).lock:
        if not interaction.response.is_done():
            await interaction.response.defer()


async def open_form(interaction: discord.Interaction, form: discord.ui.Modal) -> None:
    """A form can only be the first response, so do nothing slow before this."""
    async with _progress(interaction).lock:
        if interaction.response.is_done():
            raise UserError("I was too slow to open the form, so nothing was done. Try again.")
        await interaction.response.send_modal(form)


async def reply(
    interaction: discord.Interaction[Any],
    content: str = "",
    *,
    private: bool = False,
    embed: discord.Embed | None = None,
    view: View | LayoutView | None = None,
    files: Sequence[discord.File] = (),
    ping: Sequence[int] = (),
) -> int | None:
    """Sends a new message and returns its id. Only the users in `ping` are pinged.

    Content over Discord's limit goes as several messages, with everything else on the last.
    """
    *earlier, last = paginate(content, CONTENT)
    for page in earlier:
        await reply(interaction, page, private=private, ping=ping)
    parts: dict[str, Any] = {"content": last or None}
    if embed is not None:
        parts["embed"] = embed
    if view is not None:
        parts["view"] = view
    if ping:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user_id) for user_id in ping])
    async with _progress(interaction).lock:
        with uploading(interaction, files):
            return await _send(interaction, parts, files, private=private)


async def _send(
    interaction: discord.Interaction, parts: dict[str, Any], files: Sequence[discord.File], *, private: bool
) -> int | None:
    new = {**parts, "ephemeral": private, "files": files or discord.utils.MISSING}
    if not interaction.response.is_done():
        return (await interaction.response.send_message(**new)).message_id

    progress = _progress(interaction)
    thinking = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    if not thinking or progress.filled:
        return await _follow_up(interaction, new)
    # An edit keeps the audience of the "thinking" message, and pings nobody.
    if private == progress.thinking_in_private and "allowed_mentions" not in parts:
        message = await interaction.edit_original_response(**parts, attachments=files)
        progress.filled = True
        return message.id
    # It is filled first, or Discord may put the follow-up in its place.
    await interaction.edit_original_response(content="Answered privately." if private else "Answered below.")
    progress.filled = True
    try:
        return await _follow_up(interaction, new)
    finally:
        with suppress(discord.HTTPException):
            await interaction.delete_original_response()


async def _follow_up(interaction: discord.Interaction, parts: dict[str, Any]) -> int:
    message: discord.WebhookMessage = await interaction.followup.send(**parts, wait=True)
    return message.id


async def update(
    interaction: discord.Interaction[Any],
    content: str = "",
    *,
    embed: discord.Embed | None = None,
    view: View | LayoutView | None = None,
    files: Sequence[discord.File] = (),
) -> None:
    """Replaces the whole of the message whose control was used. Its audience stays what it was.

    A layout cannot hold an embed, in which some screens keep their state. So such an answer is a new message.
    """
    progress, response, old = _progress(interaction), interaction.response, interaction.message
    private = old is None or old.flags.ephemeral
    if old and old.flags.components_v2 and not isinstance(view, LayoutView):
        if embed:
            await reply(interaction, content, private=private, embed=embed, view=view, files=files)
            return
        content, view = "", as_layout(content, view, files)
    try:
        async with progress.lock:
            edit = interaction.edit_original_response if response.is_done() else response.edit_message
            with uploading(interaction, files):
                await edit(content=content or None, embed=embed, view=view, attachments=files)
            progress.filled = True
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        # Nothing can be edited there, but a new message can be sent.
        for file in files:
            file.reset()
        await reply(interaction, content, private=private, embed=embed, view=view, files=files)
