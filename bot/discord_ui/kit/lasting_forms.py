"""Forms whose id holds all their state, so that what is being typed survives a restart."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import discord
from discord.ui import Label, Modal

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.failures import report
from bot.text import clip

_TITLE = 45


def lasting_form(title: str, custom_id: str, *fields: Label[Any]) -> Modal:
    """The function in the client's `lasting_forms` whose template fits the id answers it."""
    form = Modal(title=clip(title, _TITLE), custom_id=custom_id, timeout=None)
    for field in fields:
        form.add_item(field)
    form.stop()  # discord.py stores only a live one
    return form


def filled_in(interaction: discord.Interaction) -> dict[str, list[str]]:
    """What each field of the submitted form holds, by the field's id."""
    return dict(_values(cast(dict[str, Any], interaction.data)["components"]))


async def answer_lasting_form(interaction: Interaction) -> bool:
    """Answers the submitted form, if it is one of these."""
    custom_id = cast(dict[str, Any], interaction.data)["custom_id"]
    for template, submit in interaction.client.lasting_forms.items():
        if fields := template.fullmatch(custom_id):
            try:
                interaction.client.admit(interaction)
                await submit(interaction, fields)
            except Exception as error:
                await report(interaction, error)
            return True
    return False


def _values(parts: Iterable[dict[str, Any]]) -> Iterator[tuple[str, list[str]]]:
    for part in parts:
        if field := part.get("component"):
            yield field["custom_id"], field.get("values") or list(filter(None, [field.get("value")]))
