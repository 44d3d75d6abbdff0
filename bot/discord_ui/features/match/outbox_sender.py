"""Sends the outbox's posts: in order, once, and again after a failure or a restart.

A post that Discord refuses is tried in plainer forms. If the channel takes none, those whom it pings get a direct
message, and it is kept to be tried again while the posts behind it go ahead.
"""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

import discord

from bot.discord_ui.features.match import board
from bot.discord_ui.features.match.wording import your_move
from bot.discord_ui.kit import uploads
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import (
    MISSING_PERMISSIONS,
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    UNREACHABLE,
    code_of,
    failure_of,
    reason_for,
)
from bot.discord_ui.kit.permissions import NEEDED
from bot.discord_ui.kit.replies import view_of
from bot.service.matches import delivery
from bot.service.matches.delivery import OutboxBatch
from bot.store.matches.outbox import Post, QueuedPost
from bot.store.matches.rows import Match

log = logging.getLogger(__name__)

# Discord drops a repeated nonce for "a few minutes". Past this, the channel itself is asked.
NONCE_SECONDS = 60
_MOST_AT_ONCE = 20
# The player who moved is looking at their screen, so their answer is made and sent before the board is.
_HEAD_START = 0.05
_MOVE = "`/match move` in another channel carries on there."
_WAKE = "If that thread is archived, writing anything in it wakes it."

# The forms of a post, from the fullest to the plainest.
_Form = Literal["whole", "text", "nameless", "bare"]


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
                await self._try_each(match_id)
        finally:
            del self._more[match_id]

    async def _try_each(self, match_id: int) -> None:
        after = 0
        while (batch := await delivery.next_batch(self._bot.app.matches, match_id, after)) and batch.posts:
            after = batch.posts[0].id
            # Getting through after trouble may queue a board.
            if not await self._deliver(batch, batch.posts[0]) or not (batch.posts[1:] or batch.match.trouble):
                return

    async def _deliver(self, batch: OutboxBatch, queued: QueuedPost) -> bool:
        """Returns False if those behind the post must wait for it."""
        matches, match, post = self._bot.app.matches, batch.match, queued.post
        if post is None:
            log.warning("Dropped a message that cannot be read", extra={"match": match.id})
            await delivery.mark_done(matches, match, queued)
            return True
        if post.dm and await self._send_direct(post.dm, batch, queued, post):
            await delivery.mark_done(matches, match, queued)
            return True
        sent = await self._send_to_channel(batch, queued, post)
        if isinstance(sent, int):
            await delivery.mark_done(matches, match, queued, sent)
        elif failure_of(sent) == "passing" and not delivery.is_overdue(matches, queued):
            await delivery.put_off(matches, match, queued)
            return False
        elif post.replaceable and any(later.post and later.post.view and later.post.users for later in batch.posts[1:]):
            await delivery.mark_done(matches, match, queued)
        else:
            await self._go_around(match, queued, post, sent)
        return True

    async def _send_direct(self, user: int, batch: OutboxBatch, queued: QueuedPost, post: Post) -> bool:
        try:
            await self._send(await self._bot.create_dm(discord.Object(user)), batch, queued, post, "whole")
        except UNREACHABLE:
            return False
        return True

    async def _send_to_channel(self, batch: OutboxBatch, queued: QueuedPost, post: Post) -> int | Exception:
        """Sends the fullest form that Discord takes. Returns the message's id, or else the last failure."""
        match = batch.match
        channel = self._bot.get_partial_messageable(match.channel_id, guild_id=match.server_id)
        forms: list[_Form] = ["whole", "text", "nameless", "bare"] if post.view else ["whole", "nameless", "bare"]
        why = ""
        while True:
            try:
                return await self._send(channel, batch, queued, post, forms.pop(0), why)
            except Exception as error:
                ours = not isinstance(error, UNREACHABLE)
                level = logging.ERROR if ours else logging.WARNING
                log.log(level, "Could not post: %s", error, exc_info=ours, extra={"match": match.id})
                uploads.note_failure(self._bot, match.server_id, error)
                if not (forms and self._may_take(forms[0], error, queued)):
                    return error
                why = "I lack Attach Files here" if failure_of(error) == "closed" else reason_for(error)

    def _may_take(self, form: _Form, error: Exception, queued: QueuedPost) -> bool:
        """Whether Discord may take the post in a plainer form, after that error."""
        if failure_of(error) == "passing":
            return delivery.is_overdue(self._bot.app.matches, queued)
        if failure_of(error) == "closed":  # perhaps only to pictures and embeds
            return form == "text" and code_of(error) in (0, MISSING_PERMISSIONS)
        return failure_of(error) == "refused"

    async def _send(
        self,
        channel: discord.abc.Messageable,
        batch: OutboxBatch,
        queued: QueuedPost,
        post: Post,
        form: _Form,
        why: str = "",
    ) -> int:
        """`why` says what was wrong with the form before this one."""
        match = batch.match
        head = {"nameless": board.nameless, "bare": board.bare}.get(form, board.heading)(match, post)
        nonce_expired = self._bot.clock() - queued.queued_at > NONCE_SECONDS
        if nonce_expired and (sent := await self._find(channel, match, queued, head)):
            return sent
        if isinstance(channel, discord.DMChannel):
            head += f" {self._way_there(match)}"
        if form in ("whole", "text"):
            shown = await self._compose(head, batch, post, why)
        else:
            shown = board.BoardMessage(f"{head}\n-# This is cut short, as {why}.", None, [])
        buttons = board.controls(match, post)
        if form == "bare":  # nobody should agree to a request that they cannot read
            buttons = [your_move(match.id)] if match.status == "playing" else []
        parts: dict[str, Any] = {"embed": shown.embed, "files": shown.files or None}
        if buttons:
            parts["view"] = view_of(*buttons)
        pinged = discord.AllowedMentions(
            users=list(map(discord.Object, post.users)), roles=list(map(discord.Object, post.roles))
        )
        nonce = f"{queued.id}.{queued.queued_at * 1000:.0f}"  # with the time, as a restored backup gives out ids again
        message = await channel.send(shown.content, nonce=nonce, allowed_mentions=pinged, **parts)
        return message.id

    async def _compose(self, head: str, batch: OutboxBatch, post: Post, why_text: str) -> board.BoardMessage:
        match = batch.match
        lacking = self._lacking(match, "attach_files", "embed_links")
        embeds = not why_text and "embed_links" not in lacking
        if "attach_files" in lacking:
            why_text = "I lack Attach Files here"
        why_text = why_text or uploads.why_paused(self._bot, match.server_id)
        if post.view and why_text and not batch.text_only:
            head += f"\n-# This board is text, as {why_text}."
        text_only = batch.text_only or bool(why_text)
        return await board.compose(head, match, post.view, post.lines, text_only=text_only, embeds=embeds)

    async def _go_around(self, match: Match, queued: QueuedPost, post: Post, error: Exception) -> None:
        """Tells those whom the post pings, by direct message, that the channel did not take it."""
        log.warning("A match's channel takes no message", extra={"match": match.id, "server": match.server_id})
        failure, trouble = failure_of(error), self._trouble(match, error)
        warned, try_again = [], False
        for number, user in enumerate(post.users):
            if not post.owes_ping(user):
                continue
            text = f"There is news for you in match {match.id}"
            text += f": it is your move. {trouble}" if user == match.waiting_on else f". {trouble}"
            if failure != "gone":
                text += f"\n`/hand` opens your panel in {self._way_there(match)}"
            try:
                channel = await self._bot.create_dm(discord.Object(user))
                await channel.send(text, nonce=f"{queued.id}.{queued.queued_at:.0f}.{number}")
                warned.append(user)
            except UNREACHABLE as warning_error:
                try_again |= failure_of(warning_error) == "passing"
        await delivery.mark_undelivered(
            self._bot.app.matches,
            match,
            queued,
            post,
            trouble,
            warned,
            channel_closed=failure in ("gone", "closed"),
            passing=try_again or failure == "passing",
            give_up=failure == "gone" and not try_again,
        )

    async def _find(self, channel: discord.abc.Messageable, match: Match, queued: QueuedPost, head: str) -> int | None:
        """Returns the message's id if it arrived before a crash. In doubt, two pings are better than none."""
        earliest = discord.utils.time_snowflake(datetime.fromtimestamp(queued.queued_at - NONCE_SECONDS, UTC))
        with suppress(*UNREACHABLE):
            async for message in channel.history(limit=100, after=discord.Object(max(earliest, match.message_id or 0))):
                if message.author == self._bot.user and message.content.startswith(head):
                    return message.id
        return None

    def _trouble(self, match: Match, error: Exception) -> str:
        if failure_of(error) == "gone":
            return f"This match's channel has been deleted. {_MOVE}"
        if failure_of(error) == "closed":
            return f"I cannot post in this match's channel: {self._lack(match, error)}. Otherwise, {_MOVE}"
        return f"My message did not reach this match's channel: {reason_for(error)}. I will keep trying."

    def _way_there(self, match: Match) -> str:
        """Returns a link to the match's channel, for a direct message."""
        link = f"<#{match.channel_id}>"
        return f"{link}\n{_WAKE}" if self._in_thread(match) else link

    def _in_thread(self, match: Match) -> bool:
        # A channel that is not in the cache is an archived thread.
        return not isinstance(self._bot.get_channel(match.channel_id), discord.abc.GuildChannel)

    def _lack(self, match: Match, error: Exception) -> str:
        if code_of(error) == THREAD_LOCKED:
            return "the thread is locked, and a moderator can unlock it"
        if code_of(error) == THREAD_ARCHIVED:
            return "the thread is archived, and writing anything in it wakes it"
        sending = "send_messages_in_threads" if self._in_thread(match) else "send_messages"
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
