"""What both sides of a challenge may be asked for: a deck, its size at the table, and a thread to play in."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import discord

from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Form, menu, option
from bot.discord_ui.kit.error_codes import TOO_MANY_THREADS, failure_of, reason_for
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.text import CHOICE, CHOICES
from bot.errors import UserError
from bot.service.matches import challenges
from bot.text import clip

_NEUTRAL_TITLE = "Highlander duel"


class NoThread(UserError):
    """Discord refused to open a thread."""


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
    """Opens a thread in the interaction's channel."""
    if not isinstance(interaction.channel, discord.TextChannel):
        raise UserError("A thread can be opened only in a text channel. Challenge there, or leave `thread` out.")
    return await open_thread(interaction.channel, name)


async def open_thread(channel: discord.TextChannel, name: str) -> int:
    """Opens a thread, under a neutral title if Discord refuses `name`. Raises `NoThread` if it opens none."""
    create = partial(channel.create_thread, type=discord.ChannelType.public_thread, auto_archive_duration=10080)
    for title in (clip(name, CHOICE), _NEUTRAL_TITLE):
        try:
            return (await create(name=title)).id
        except discord.HTTPException as error:
            if failure_of(error) != "refused":
                raise
            reason = reason_for(error)
            if error.code == TOO_MANY_THREADS:
                break
    raise NoThread(f"I could not open a thread: {reason}.")


async def free_channels(interaction: Interaction) -> AsyncIterator[discord.TextChannel]:
    """Yields the server's channels that hold no match, and in which the user can play and the bot can post."""
    server, member = interaction.guild, interaction.user
    if server is None or server.me is None or not isinstance(member, discord.Member):
        return
    for channel in server.text_channels:
        ours, theirs = channel.permissions_for(server.me), channel.permissions_for(member)
        usable = ours.send_messages and theirs.send_messages and theirs.use_application_commands
        if usable and not await challenges.is_taken(matches_of(interaction), channel.id):
            yield channel


async def offer_channels(interaction: Interaction, match_id: int, refusal: NoThread) -> None:
    """Answers that the challenge has nowhere to be played yet, with a menu of the free channels."""
    options = [option(f"#{channel.name}", str(channel.id)) async for channel in free_channels(interaction)]
    text = f"{refusal} The challenge stays open, and can be accepted once a thread is archived or this channel is free."
    menus = [menu(f"match:place:{match_id}", "Or play in a free channel…", options[:CHOICES])] if options else []
    await reply(interaction, text, private=True, view=view_of(*menus))
