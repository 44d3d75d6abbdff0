"""Buttons, menus and forms. All pass the client's gate and share its error handler."""

import re
from typing import TYPE_CHECKING, Any, cast

import discord
from discord.ui import Button, DynamicItem, Item

from bot.discord_ui.failures import report
from bot.discord_ui.text import LABEL
from bot.text import clip

if TYPE_CHECKING:
    from bot.discord_ui.client import Interaction


class Control(DynamicItem[Item[Any]], template="(?!)"):
    """A button or menu whose id says all that it needs, so that it works after a restart.

    A subclass gives a `template` for its ids, an `__init__` that builds the item to show, and `use`.
    The client answers for every subclass that its cogs import.
    """

    @classmethod
    async def use(cls, interaction: "Interaction", match: re.Match[str]) -> None:
        """The id is input like any other: who is acting comes from `interaction.user`."""
        raise NotImplementedError


class Switchboard:
    """Finds the control that was used. discord.py would first rebuild every control of the message."""

    def __init__(self) -> None:
        self._templates = [(control.__discord_ui_compiled_template__, control) for control in _all_controls()]

    def find(self, interaction: discord.Interaction) -> tuple[type[Control], re.Match[str]] | None:
        """None for an id that no control knows, or that the message does not offer."""
        custom_id = cast(dict[str, Any], interaction.data)["custom_id"]
        if interaction.message and custom_id in _ids(interaction.message):
            for template, control in self._templates:
                if match := template.fullmatch(custom_id):
                    return control, match
        return None


def _ids(message: discord.Message) -> list[str | None]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [part.custom_id for row in rows for part in row.children]


def _all_controls(base: type[Control] = Control) -> list[type[Control]]:
    return [control for child in base.__subclasses__() for control in (child, *_all_controls(child))]


def button(label: str, custom_id: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary) -> Button[Any]:
    """The `Control` whose template fits the id answers it."""
    return Button(label=clip(label, LABEL), custom_id=custom_id, style=style)


def picked(interaction: discord.Interaction) -> list[str]:
    """The values chosen in a menu."""
    return list(cast(dict[str, Any], interaction.data).get("values", ()))


def picked_one(interaction: discord.Interaction) -> str:
    return next(iter(picked(interaction)), "")


def on_private_message(interaction: discord.Interaction) -> bool:
    """Only a message that the user alone can see may be replaced with their secrets."""
    return interaction.message is not None and interaction.message.flags.ephemeral


class Form(discord.ui.Modal):
    """A modal; a subclass writes `submit`. It lives in memory for an hour, and not past a restart."""

    def __init__(self, *, title: str) -> None:
        super().__init__(title=title, timeout=3600)

    async def submit(self, interaction: "Interaction") -> None:
        raise NotImplementedError

    async def on_submit(self, interaction: discord.Interaction, /) -> None:
        ours = cast("Interaction", interaction)
        try:
            ours.client.admit(ours)
            await self.submit(ours)
        except Exception as error:
            await report(interaction, error)
