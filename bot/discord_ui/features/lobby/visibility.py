"""Which of a server's channels and threads a member can read. In doubt, they cannot."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

import discord
from discord.ext import commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.error_codes import UNREACHABLE, failure_of

# For one screen: the archived threads that are looked up, and the private threads whose members are asked for.
MOST_LOOKUPS = 5
_KEEP_FOUND, _KEEP_MISSING = 7 * 86400, 3600


class _Place(NamedTuple):
    channel_id: int  # the channel whose permissions hold, which for a thread is its parent
    private_thread: discord.Thread | None = None


def _place_of(channel: discord.abc.GuildChannel | discord.Thread) -> _Place:
    if isinstance(channel, discord.Thread):
        return _Place(channel.parent_id, channel if channel.is_private() else None)
    return _Place(channel.id)


class ArchivedThreads(commands.Cog):
    """discord.py forgets a thread once it is archived. Its parent and its privacy never change, so they are kept."""

    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._known: dict[int, tuple[_Place | None, float]] = {}  # with the time at which to forget it

    def knows(self, thread_id: int) -> bool:
        return thread_id in self._known

    def place(self, thread_id: int) -> _Place | None:
        return self._known[thread_id][0] if thread_id in self._known else None

    async def look_up(self, server: discord.Guild, thread_id: int) -> None:
        try:
            found = _place_of(await server.fetch_channel(thread_id))
            self._known[thread_id] = found, self._bot.clock() + _KEEP_FOUND
        except (*UNREACHABLE, discord.InvalidData) as error:
            if failure_of(error) != "passing":  # deleted, or closed to the bot
                self._known[thread_id] = None, self._bot.clock() + _KEEP_MISSING

    async def forget_old(self) -> None:
        now = self._bot.clock()
        self._known = {thread_id: known for thread_id, known in self._known.items() if known[1] > now}


async def readable(interaction: Interaction, channel_ids: Iterable[int]) -> set[int]:
    """Those of the channels that the user can read. The first have the first claim on the look-ups."""
    server, member = interaction.client.get_guild(interaction.guild_id or 0), interaction.user
    found = {interaction.channel_id or 0}
    if server is None or not isinstance(member, discord.Member):
        return found
    archived = interaction.client.get_cog(ArchivedThreads.__name__)
    assert isinstance(archived, ArchivedThreads)
    cached = {one: server.get_channel_or_thread(one) for one in channel_ids if one not in found}
    unknown = [one for one, channel in cached.items() if channel is None and not archived.knows(one)]
    await asyncio.gather(*(archived.look_up(server, one) for one in unknown[:MOST_LOOKUPS]))

    granted: dict[int, discord.Permissions] = {}
    private: list[discord.Thread] = []
    for channel_id, channel in cached.items():
        place = _place_of(channel) if channel else archived.place(channel_id)
        if place is None or (parent := server.get_channel(place.channel_id)) is None:
            continue
        if parent.id not in granted:
            granted[parent.id] = parent.permissions_for(member)
        held = granted[parent.id]
        if not (held.view_channel and held.read_message_history):
            continue
        if place.private_thread and not held.manage_threads:
            private.append(place.private_thread)
        else:
            found.add(channel_id)
    joined = await asyncio.gather(*(_is_in(thread, member) for thread in private[:MOST_LOOKUPS]))
    return found | {thread.id for thread, is_in in zip(private, joined, strict=False) if is_in}


async def _is_in(thread: discord.Thread, member: discord.Member) -> bool:
    """Asked each time, as the bot is not told when somebody is removed from a thread."""
    try:
        await thread.fetch_member(member.id)
    except UNREACHABLE:
        return False
    return True
