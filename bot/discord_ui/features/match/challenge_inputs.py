"""What both sides of a challenge may be asked for: a deck, its size at the table, and a thread to play in."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Form
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import CHOICE, CHOICES
from bot.errors import UserError
from bot.text import clip


def deck_menus(prefix: str, options: Sequence[discord.SelectOption]) -> discord.ui.View:
    menus = (
        discord.ui.Select[Any](
            custom_id=f"{prefix}:{start // CHOICES}",
            placeholder="More decks…" if start else "Your deck…",
            options=list(options[start : start + CHOICES]),
        )
        for start in range(0, len(options), CHOICES)
    )
    return view_of(*menus)


class DeckSizeForm(Form):
    def __init__(self, then: Callable[[Interaction, int], Awaitable[None]]) -> None:
        super().__init__(title="Table mode")
        self.then = then
        self.size: discord.ui.TextInput[DeckSizeForm] = discord.ui.TextInput(default="50", max_length=4)
        self.add_item(discord.ui.Label(text="Cards in your real Endurance", component=self.size))

    async def submit(self, interaction: Interaction) -> None:
        typed = self.size.value.strip()
        await self.then(interaction, int(typed) if typed.isdecimal() else 0)


def can_open_thread(interaction: Interaction) -> bool:
    held = interaction.app_permissions
    in_channel = isinstance(interaction.channel, discord.TextChannel)
    return in_channel and held.create_public_threads and held.send_messages_in_threads


async def new_thread(interaction: Interaction, name: str) -> int:
    if not isinstance(interaction.channel, discord.TextChannel):
        raise UserError("A thread can be opened only in a text channel. Challenge there, or leave `thread` out.")
    kind = discord.ChannelType.public_thread
    made = await interaction.channel.create_thread(name=clip(name, CHOICE), type=kind, auto_archive_duration=10080)
    return made.id
