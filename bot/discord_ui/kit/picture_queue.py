"""Draws pictures one at a time, off the event loop."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import discord

from bot.discord_ui.kit.replies import acknowledge
from bot.render.duel.pictures import Picture

# Pictures waiting to be drawn: past the first figure the answer is deferred, and past the second it is text.
_QUEUE_TO_DEFER, _QUEUE_TO_GIVE_UP = 6, 16
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="pictures")
_waiting: set[object] = set()


async def draw(
    name: str, paint: Callable[[], Picture], interaction: discord.Interaction | None = None
) -> list[discord.File]:
    """The picture, or none if so many are waiting that text is the better answer."""
    if len(_waiting) >= _QUEUE_TO_GIVE_UP:
        return []
    drawing = asyncio.get_running_loop().run_in_executor(_THREAD, paint)
    _waiting.add(drawing)
    try:
        if interaction and len(_waiting) > _QUEUE_TO_DEFER:
            await acknowledge(interaction)
        picture = await drawing
    finally:
        _waiting.discard(drawing)
    return [discord.File(io.BytesIO(picture.png), f"{name}.png", description=picture.alt)]
