"""Controls in the form that Discord takes them, for the panel: its dozens cost too much as discord.py's objects."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.discord_ui.text import CHOICE, LABEL
from bot.text import clip

Component = dict[str, Any]
_ROW, _BUTTON, _MENU = 1, 2, 3


class Rows(discord.ui.View):
    """Each control is answered by the `Control` whose template fits its id."""

    def __init__(self, rows: Sequence[Sequence[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = [{"type": _ROW, "components": list(row)} for row in rows]
        self.stop()

    def to_components(self) -> list[Component]:
        return self._rows


def button(label: str, custom_id: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary) -> Component:
    return {"type": _BUTTON, "style": style.value, "label": clip(label, LABEL), "custom_id": custom_id}


def option(label: str, value: str, description: str = "") -> Component:
    about = {"description": clip(description, CHOICE)} if description else {}
    return {"label": clip(label, CHOICE), "value": value, **about}


def menu(custom_id: str, hint: str, options: list[Component], most: int = 1) -> Component:
    hint, most = clip(hint, CHOICE), min(most, len(options))
    return {"type": _MENU, "custom_id": custom_id, "placeholder": hint, "options": options, "max_values": most}
