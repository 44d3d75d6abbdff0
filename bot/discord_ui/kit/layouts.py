"""Messages made of Components V2, in which text, pictures and controls go in any order.

Such a message has no content and no embed, and can never be edited back into one that has.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import discord
from discord.ui import ActionRow, Button, Container, Item, LayoutView, MediaGallery, TextDisplay, View

MOST_COMPONENTS = 40
MOST_TEXT = 4000
_ACROSS = 5


def layout_of(*items: Item[Any]) -> LayoutView:
    """As `replies.view_of`, for Components V2."""
    layout = LayoutView(timeout=None)
    for item in items:
        layout.add_item(item)
    layout.stop()
    return layout


def boxed(text: str, colour: int | None = None) -> Container[Any]:
    return Container(TextDisplay(text), accent_colour=colour)


def rows_of(controls: Sequence[Item[Any]]) -> list[ActionRow[Any]]:
    """A row for each menu, and one for each five buttons that follow one another."""
    rows: list[ActionRow[Any]] = []
    for are_buttons, run in groupby(controls, lambda control: isinstance(control, Button)):
        some, across = list(run), _ACROSS if are_buttons else 1
        rows += [ActionRow(*some[start : start + across]) for start in range(0, len(some), across)]
    return rows


def shown_file(file: discord.File) -> Item[Any]:
    """An attachment is seen only where a component names it."""
    if file.filename.endswith(".png"):
        return MediaGallery(discord.MediaGalleryItem(file.uri, description=file.description))
    return discord.ui.File(file.uri)


def as_layout(content: str, view: View | None, files: Sequence[discord.File]) -> LayoutView:
    """A plain message, in the form in which it can replace a layout."""
    controls = sorted(view.children, key=lambda control: control.row or 0) if view else []
    return layout_of(*[TextDisplay(content)] * bool(content), *map(shown_file, files), *rows_of(controls))
