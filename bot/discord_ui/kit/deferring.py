"""Answering within Discord's three seconds, in one request where possible."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import discord

from bot.discord_ui.kit.controls import on_private_message
from bot.discord_ui.kit.replies import defer, reply, update

_PATIENCE = 1.0


async def acknowledge(interaction: discord.Interaction) -> None:
    """Defers, so that `answer` can come later."""
    if not on_private_message(interaction):
        await defer(interaction, private=True)
    elif not interaction.response.is_done():
        await interaction.response.defer()


@asynccontextmanager
async def in_time(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Defers, privately, only if the work inside turns out to be slow. The work itself must not answer."""
    late: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        _PATIENCE, lambda: late.append(asyncio.create_task(acknowledge(interaction)))
    )
    try:
        yield
    finally:
        timer.cancel()
        for task in late:
            await task


async def answer(
    interaction: discord.Interaction,
    content: str,
    *,
    embed: discord.Embed | None = None,
    view: discord.ui.View | None = None,
    files: Sequence[discord.File] = (),
) -> None:
    """Answers privately: by editing the private message whose control was used, or else with a new one."""
    if on_private_message(interaction):
        await update(interaction, content, embed=embed, view=view, files=files)
    else:
        await reply(interaction, content, private=True, embed=embed, view=view, files=files)
