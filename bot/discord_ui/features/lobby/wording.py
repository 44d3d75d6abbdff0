"""The words and buttons that the lobby's screens share."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ui import Button

from bot.discord_ui.kit.controls import button
from bot.discord_ui.kit.error_codes import failure_of
from bot.engine import FORMATS
from bot.service.lobby.waits import expires_at
from bot.service.servers import CLOCKS
from bot.store.matches.rows import Match


async def named_if_allowed(show: Callable[[bool], Awaitable[None]]) -> None:
    """Shows a screen, and again without names if Discord refuses it: one blocked name must not close the lobby."""
    try:
        await show(True)
    except discord.HTTPException as error:
        if failure_of(error) != "refused":
            raise
        await show(False)


def terms(format: str, clock: str) -> str:
    pace = CLOCKS.get(clock, clock)
    return f"{FORMATS[format].title}, {pace[0].lower()}{pace[1:]}"


def your_wait(wait: Match) -> str:
    return (
        f"**You are waiting for a game**\n{terms(wait.rules.format, wait.clock)} · ends <t:{int(expires_at(wait))}:R>"
    )


def commitment_line(commitment: str) -> str:
    return f"-# Shuffle commitment: `{commitment}`"


def cancel_button() -> Button[Any]:
    return button("Stop waiting", "lobby:cancel")


def back_button() -> Button[Any]:
    return button("Lobby", "lobby:home")


def address(server_id: int | None, *ids: int | None) -> str:
    """That of a channel, or of a message in it."""
    return "https://discord.com/channels/" + "/".join(str(part) for part in (server_id, *ids) if part)


def link_button(label: str, server_id: int | None, *ids: int | None) -> Button[Any]:
    return Button(label=label, url=address(server_id, *ids))
