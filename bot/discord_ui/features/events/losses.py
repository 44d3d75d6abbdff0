"""Notices what an event has lost: its message, a match's thread, or a player who has left the server.

The gateway tells of deletions, but not of those made while the bot was down, and never of a member who leaves, as the
bot has no members intent. So everything in use is also asked about, slowly, at each start and then every hour.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Collection
from functools import partial

import discord
from discord.ext import commands

from bot.discord_ui.features.events.servers import reaches
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import (
    UNKNOWN_CHANNEL,
    UNKNOWN_MEMBER,
    UNKNOWN_MESSAGE,
    UNKNOWN_USER,
    UNREACHABLE,
    code_of,
)
from bot.service.tournaments import delivery, entering, places, threads

CHECK_SECONDS = 10
_CHECKS_AT_ONCE = 10
_PASS_SECONDS = 3600


class Losses(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._checks: deque[Callable[[], Awaitable[object]]] = deque()
        self._listed_at = 0.0

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._bot.spawn(threads.lost(self._bot.app.matches, deleted.guild_id, deleted.thread_id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its archived threads go too, with no word of them."""
        if any(one.channel_id == channel.id for one in await places.open_in(self._bot.app.matches, channel.guild.id)):
            self._listed_at = 0

    @commands.Cog.listener()
    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        await self._bot.spawn(self._deleted(deleted.guild_id or 0, {deleted.message_id}))

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        await self._bot.spawn(self._deleted(deleted.guild_id or 0, deleted.message_ids))

    async def _deleted(self, server_id: int, message_ids: Collection[int]) -> None:
        """The message of an event that has ended may be tidied away."""
        for tournament in await places.open_in(self._bot.app.matches, server_id):
            if tournament.message_id and tournament.message_id in message_ids:
                await delivery.message_lost(self._bot.app.matches, server_id, tournament.message_id)

    async def check_some(self) -> None:
        if not self._checks and abs(self._bot.clock() - self._listed_at) >= _PASS_SECONDS:
            await self._list_checks()
        for _ in range(min(len(self._checks), _CHECKS_AT_ONCE)):
            if not self._bot.draining:
                await self._checks.popleft()()

    async def _list_checks(self) -> None:
        """The threads come first, as a match waits for each."""
        bot = self._bot
        self._listed_at, every = bot.clock(), await places.in_use(bot.app.matches, partial(reaches, bot))
        for tournament, thread_ids, _ in every:
            unknown = (one for one in thread_ids if bot.get_channel(one) is None)  # archived, or deleted
            self._checks += (partial(self._check_thread, tournament.server_id, one) for one in unknown)
        for tournament, *_ in every:
            if tournament.message_id:
                where = tournament.server_id, tournament.channel_id, tournament.message_id
                self._checks.append(partial(self._check_message, *where))
        members = dict.fromkeys((one.tournament.server_id, user) for one in every for user in one.users)
        self._checks += (partial(drop_if_gone, bot, *member) for member in members)

    async def _check_thread(self, server_id: int, thread_id: int) -> None:
        if await _code(self._bot.fetch_channel(thread_id)) == UNKNOWN_CHANNEL:
            await threads.lost(self._bot.app.matches, server_id, thread_id)

    async def _check_message(self, server_id: int, channel_id: int, message_id: int) -> None:
        if await _code(self._bot.get_partial_messageable(channel_id).fetch_message(message_id)) == UNKNOWN_MESSAGE:
            await self._deleted(server_id, {message_id})


async def drop_if_gone(bot: Client, server_id: int, user_id: int) -> bool:
    """Drops the user from the server's events if Discord says that they have left it, and never in doubt."""
    server = bot.get_guild(server_id)
    if (
        server is None
        or user_id <= 0
        or await _code(server.fetch_member(user_id)) not in (UNKNOWN_MEMBER, UNKNOWN_USER)
    ):
        return False
    await entering.left_server(bot.app.matches, server_id, user_id)
    return True


async def _code(request: Awaitable[object]) -> int:
    try:
        await request
    except UNREACHABLE as error:
        return code_of(error)
    return 0
