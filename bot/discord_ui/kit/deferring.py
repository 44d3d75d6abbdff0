"""Answering within Discord's three seconds, in one request where possible."""

import asyncio
import logging
from collections.abc import Sequence

import discord
from discord.ui import LayoutView, TextDisplay, View

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import on_private_message
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.failures import describe
from bot.discord_ui.kit.replies import acknowledge, reply, update
from bot.discord_ui.kit.text import CONTENT
from bot.text import length

log = logging.getLogger(__name__)

_PATIENCE = 1.0
_FOOTNOTE = "footnote"


def start_deadline(interaction: Interaction) -> None:
    """Acknowledges the interaction if the current task, which handles it, is slow to answer. Call it on arrival."""

    def overdue() -> None:
        # The loop keeps only a weak reference to a task.
        interaction.extras["deferring"] = asyncio.create_task(_acknowledge_late(interaction))

    handler = asyncio.current_task()
    if handler and interaction.type is not discord.InteractionType.autocomplete:  # which cannot be deferred
        timer = asyncio.get_running_loop().call_later(_PATIENCE, overdue)
        handler.add_done_callback(lambda _: timer.cancel())


async def _acknowledge_late(interaction: Interaction) -> None:
    try:
        await acknowledge(interaction)
    except UNREACHABLE as error:
        log.warning("Could not defer: %s", error, extra=describe(interaction))


def add_footnote(interaction: discord.Interaction, text: str) -> None:
    """Sets a line of small print for the interaction's `answer`."""
    interaction.extras[_FOOTNOTE] = f"-# {text}"


async def answer(
    interaction: discord.Interaction,
    content: str,
    *,
    embed: discord.Embed | None = None,
    view: View | LayoutView | None = None,
    files: Sequence[discord.File] = (),
) -> None:
    """Answers privately: by editing the private message whose control was used, or else with a new one."""
    footnote = interaction.extras.get(_FOOTNOTE, "")
    if footnote and isinstance(view, LayoutView):
        view.add_item(TextDisplay(footnote))
        footnote = ""
    elif footnote and length(longer := f"{content}\n{footnote}".strip()) <= CONTENT:
        content, footnote = longer, ""
    if on_private_message(interaction):
        await update(interaction, content, embed=embed, view=view, files=files)
    else:
        await reply(interaction, content, private=True, embed=embed, view=view, files=files)
    if footnote:
        await reply(interaction, footnote, private=True)
