"""Sends the outbox's posts: in order, once, and again after a failure or a restart."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord

from bot.discord_ui.features.match import board
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.failures import UNREACHABLE
from bot.discord_ui.kit.permissions import NEEDED
from bot.discord_ui.kit.replies import view_of
from bot.service.matches import delivery
from bot.service.matches.delivery import OutboxBatch
from bot.store.matches.outbox import Post, QueuedPost
from bot.store.matches.rows import Match

log = logging.getLogger(__name__)

# Discord drops a repeated nonce for "a few minutes". Past this, the channel itself is asked.
_NONCE_SECONDS = 60
_MOST_AT_ONCE = 20
# The player who moved is looking at their screen, so their answer is made and sent before the board is.
_HEAD_START = 0.05
_THREAD_LOCKED = 160005
_MOVE = "`/match move` in another channel carries on there."


class OutboxSender:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._more: dict[int, bool] = {}  # the matches whose posts are being sent, and whether more are queued since
        self._taken_over = False

    async def retry(self) -> None:
        def mine(match_id: int, server_id: int | None) -> bool:
            return match_id not in self._more and self._bot.serves(server_id)

        if not self._taken_over:
            await delivery.take_over(self._bot.app.matches, mine)
            self._taken_over = True
        for match_id in await delivery.claim_due(self._bot.app.matches, mine, max(0, _MOST_AT_ONCE - len(self._more))):
            self._start(match_id)

    def send_queued(self, match_id: int) -> None:
        """Sends the posts that the current task has just committed."""
        self._start(match_id, asyncio.current_task())

    def _start(self, match_id: int, cause: asyncio.Task[Any] | None = None) -> None:
        if match_id not in self._more:
            self._bot.spawn(self._send_all(match_id, cause))
        self._more[match_id] = True

    async def _send_all(self, match_id: int, cause: asyncio.Task[Any] | None) -> None:
        try:
            if cause in self._bot.in_flight:
                await asyncio.wait([cause], timeout=_HEAD_START)
            while self._more[match_id]:
                self._more[match_id] = False
                batch = await delivery.next_batch(self._bot.app.matches, match_id)
                if batch and batch.posts and await self._deliver(batch, batch.posts[0]):
                    self._more[match_id] |= len(batch.posts) > 1
        finally:
            del self._more[match_id]

    async def _deliver(self, batch: OutboxBatch, queued: QueuedPost) -> bool:
        """Returns False if the post must wait, and with it those behind it."""
        matches, match, post = self._bot.app.matches, batch.match, queued.post
        if post is None:
            log.warning("Dropped a message that cannot be read", extra={"match": match.id})
            await delivery.mark_done(matches, match, queued)
            return True
        try:
            changes = await self._post(batch, queued, post)
        except discord.NotFound:
            changes = {"trouble": f"This match's channel has been deleted. {_MOVE}"}
            await self._warn(match, post, changes["trouble"])
        except discord.Forbidden as error:
            trouble = f"I cannot post in this match's channel: {self._lack(match, error)}. Otherwise, {_MOVE}"
            await delivery.put_off(matches, match, queued, trouble)
            if not (queued.failures and match.trouble):
                await self._warn(match, post, trouble)
            return False
        except Exception as error:
            temporary = isinstance(error, UNREACHABLE) and getattr(error, "status", 0) != 400
            level = logging.WARNING if temporary else logging.ERROR
            log.log(level, "Could not post: %s", error, exc_info=not temporary, extra={"match": match.id})
            if temporary or queued.failures < 2:
                await delivery.put_off(matches, match, queued)
                return False
            changes = {}
        await delivery.mark_done(matches, match, queued, **changes)
        return True

    async def _post(self, batch: OutboxBatch, queued: QueuedPost, post: Post) -> dict[str, Any]:
        """Sends it, and returns what the match should note."""
        match = batch.match
        if post.dm:
            with suppress(discord.Forbidden, discord.NotFound):
                await self._send(await self._bot.create_dm(discord.Object(post.dm)), batch, queued, post)
                return {}
        channel = self._bot.get_partial_messageable(match.channel_id, guild_id=match.server_id)
        try:
            message_id = await self._send(channel, batch, queued, post)
        except discord.Forbidden:
            if post.view is None:
                raise
            message_id = await self._send(channel, batch, queued, post, plain=True)
        changes: dict[str, Any] = {"trouble": ""} if match.trouble else {}
        return changes | {"message_id": message_id} if post.view else changes

    async def _send(
        self,
        channel: discord.abc.Messageable,
        batch: OutboxBatch,
        queued: QueuedPost,
        post: Post,
        *,
        plain: bool = False,
    ) -> int:
        match = batch.match
        head = board.heading(match, post)
        nonce_expired = self._bot.clock() - queued.queued_at > _NONCE_SECONDS
        if nonce_expired and (sent := await self._find(channel, match, queued, head)):
            return sent
        if post.dm and isinstance(channel, discord.DMChannel):
            head += f" <#{match.channel_id}>"
        lacking = ["attach_files", "embed_links"] if plain else self._lacking(match, "attach_files", "embed_links")
        if post.view and not batch.text_only and "attach_files" in lacking:
            head += "\n-# This board is text, as I lack Attach Files here."
        text_only = batch.text_only or "attach_files" in lacking
        shown = await board.compose(
            head, match, post.view, post.lines, text_only=text_only, embeds="embed_links" not in lacking
        )
        parts: dict[str, Any] = {"embed": shown.embed, "files": shown.files or None}
        if buttons := board.controls(match, post):
            parts["view"] = view_of(*buttons)
        pinged = discord.AllowedMentions(
            users=list(map(discord.Object, post.users)), roles=list(map(discord.Object, post.roles))
        )
        nonce = f"{queued.id}.{queued.queued_at * 1000:.0f}"  # with the time, as a restored backup gives out ids again
        message = await channel.send(shown.content, nonce=nonce, allowed_mentions=pinged, **parts)
        return message.id

    async def _find(self, channel: discord.abc.Messageable, match: Match, queued: QueuedPost, head: str) -> int | None:
        """Returns the message's id if it arrived before a crash. In doubt, two pings are better than none."""
        earliest = discord.utils.time_snowflake(datetime.fromtimestamp(queued.queued_at - _NONCE_SECONDS, UTC))
        with suppress(discord.Forbidden):
            async for message in channel.history(limit=100, after=discord.Object(max(earliest, match.message_id or 0))):
                if message.author == self._bot.user and message.content.startswith(head):
                    return message.id
        return None

    def _lack(self, match: Match, error: discord.Forbidden) -> str:
        if error.code == _THREAD_LOCKED:
            return "the thread is locked, and a moderator can unlock it"
        channel = self._bot.get_channel(match.channel_id)
        # A channel that is not in the cache is an archived thread.
        sending = "send_messages" if isinstance(channel, discord.abc.GuildChannel) else "send_messages_in_threads"
        flags = self._lacking(match, "view_channel", sending) or ["view_channel", sending]
        return f"I need {' and '.join(NEEDED[flag] for flag in flags)} there, which a server manager can give me"

    def _lacking(self, match: Match, *flags: str) -> list[str]:
        """Those of the permissions that the bot is known not to have in the match's channel."""
        server = self._bot.get_guild(match.server_id or 0)
        if server and server.me and (channel := server.get_channel_or_thread(match.channel_id)):
            with suppress(discord.ClientException):
                granted = channel.permissions_for(server.me)
                return [flag for flag in flags if not getattr(granted, flag)]
        return []

    async def _warn(self, match: Match, post: Post, trouble: str) -> None:
        """Tells the players by direct message that the channel takes no post. The panel and `/matches` say it too."""
        log.warning("A match's channel takes no message", extra={"match": match.id, "server": match.server_id})
        for user in post.users:
            with suppress(*UNREACHABLE):
                channel = await self._bot.create_dm(discord.Object(user))
                await channel.send(f"There is news for you in match {match.id}. {trouble}")
