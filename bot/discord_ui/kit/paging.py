"""Turning the pages of a message. Pages count from 0."""

from collections.abc import Callable
from typing import Any

from discord import ButtonStyle
from discord.ui import Item

from bot.discord_ui.kit.controls import button


def page_note(page: int, count: int) -> str:
    return f"Page {page + 1} of {count}" if count > 1 else ""


def page_buttons(
    page: int,
    count: int,
    id_of: Callable[[int], str],
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    both: bool = False,
) -> list[Item[Any]]:
    """Previous and Next. One that leads nowhere is left out or, with `both`, greyed out."""
    row = {to: button(label, id_of(to), style) for label, to in (("Previous", page - 1), ("Next", page + 1))}
    for to, item in row.items():
        item.disabled = not 0 <= to < count
    return [item for item in row.values() if both or not item.disabled]
