"""Buttons, menus and forms: building them, and answering them."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, Self, cast

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import Button, DynamicItem, Item, Select

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.failures import report
from bot.discord_ui.kit.text import CHOICE, LABEL
from bot.text import clip

RULE_ID = "rule:open:{entry}"


class Control(DynamicItem[Item[Any]], template="(?!)"):
    """Answers the buttons or menus whose custom id fits its template. The id holds all state, so it survives a restart.

    A subclass gives a `template` and writes `use`, and its feature's `setup` passes it to `add_dynamic_items`.
    """

    pattern: ClassVar[re.Pattern[str]]

    def __init_subclass__(cls, *, template: str) -> None:
        cls.pattern = re.compile(template)  # discord.py shows the template only on instances
        super().__init_subclass__(template=cls.pattern)

    def __init__(self, item: Item[Any], fields: re.Match[str]) -> None:
        super().__init__(item)
        self.fields = fields

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Item[Any], match: re.Match[str], /) -> Self:
        return cls(item, match)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        try:
            interaction.client.admit(interaction)
            await interaction.client.use_control(self, interaction)
        except Exception as error:  # discord.py would only log it
            await report(interaction, error)

    async def use(self, interaction: Interaction) -> None:
        """`self.fields` holds the template's groups. They are user input: who acts comes from `interaction.user`."""
        raise NotImplementedError


def offered_id(interaction: discord.Interaction) -> str:
    """The custom id of the control that was used, or "" if its message has no such control."""
    data = cast(dict[str, Any], interaction.data)
    parts: list[Any] = list(interaction.message.components) if interaction.message else []
    while parts:
        part = parts.pop()
        if (part.type.value, getattr(part, "custom_id", None)) == (data["component_type"], data["custom_id"]):
            return str(part.custom_id)
        parts += [part.accessory] if isinstance(part, discord.SectionComponent) else getattr(part, "children", ())
    return ""


def button(label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary) -> Button[Any]:
    """A button, which the `Control` whose template fits the id answers."""
    return Button(label=clip(label, LABEL), custom_id=custom_id, style=style)


def rule_button(entry_id: str, label: str = "Why?") -> Button[Any]:
    """A button that opens a rule entry privately. The rules feature answers it."""
    return button(label, RULE_ID.format(entry=entry_id))


def option(label: str, value: str, description: str = "") -> SelectOption:
    return SelectOption(label=clip(label, CHOICE), value=value, description=clip(description, CHOICE) or None)


def menu(custom_id: str, hint: str, options: Sequence[SelectOption], most: int = 1) -> Select[Any]:
    """A menu in which up to `most` options can be picked."""
    hint, most = clip(hint, CHOICE), min(most, len(options))
    return Select(custom_id=custom_id, placeholder=hint, options=list(options), max_values=most)


def picked(interaction: discord.Interaction) -> list[str]:
    """The values chosen in a menu."""
    return list(cast(dict[str, Any], interaction.data).get("values", ()))


def picked_one(interaction: discord.Interaction) -> str:
    return next(iter(picked(interaction)), "")


def on_private_message(interaction: discord.Interaction) -> bool:
    """Whether the control is on an ephemeral message. No other message may be edited to show secrets."""
    return interaction.message is not None and interaction.message.flags.ephemeral


class Form(discord.ui.Modal):
    """A modal; a subclass writes `submit`. It lives in memory for an hour, and not past a restart."""

    def __init__(self, *, title: str) -> None:
        super().__init__(title=title, timeout=3600)

    async def submit(self, interaction: Interaction) -> None:
        raise NotImplementedError

    async def on_submit(self, interaction: discord.Interaction[Any], /) -> None:
        try:
            interaction.client.admit(interaction)
            await self.submit(interaction)
        except Exception as error:
            await report(interaction, error)
