"""Draws pictures one at a time, off the event loop."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec

import discord

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.deferring import add_footnote
from bot.discord_ui.kit.replies import acknowledge
from bot.discord_ui.kit.uploads import UploadRefused, why_no_upload
from bot.render.duel.pictures import Picture

# Pictures waiting to be drawn: past the first figure the answer is deferred, and past the second it is text.
# Deferring costs a second request, so it waits for a real backlog.
_QUEUE_TO_DEFER, _QUEUE_TO_GIVE_UP = 32, 64
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="pictures")
_waiting: set[object] = set()

P = ParamSpec("P")


def text_if_refused(show: Callable[P, Awaitable[None]]) -> Callable[P, Awaitable[None]]:
    """Decorates a function that draws and answers. If Discord refuses the picture it runs again, and gets none."""

    @wraps(show)
    async def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            await show(*args, **kwargs)
        except UploadRefused:
            await show(*args, **kwargs)

    return guarded


async def draw(name: str, paint: Callable[[], Picture], interaction: Interaction | None = None) -> list[discord.File]:
    """The picture, or none if Discord would not take it, or so many are waiting that text is the better answer."""
    if interaction and (reason := why_no_upload(interaction)):
        add_footnote(interaction, f"There is no picture, as {reason}.")
        return []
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
