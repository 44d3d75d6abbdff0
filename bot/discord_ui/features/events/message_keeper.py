"""Keeps each event's public message current. Changes that come close together share one edit."""

import logging
from collections import Counter
from contextlib import suppress

import discord

from bot.discord_ui.features.events import message
from bot.discord_ui.features.events.message import EventMessage, Form
from bot.discord_ui.features.events.servers import lacking, reaches
from bot.discord_ui.kit import uploads
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import (
    MISSING_PERMISSIONS,
    UNKNOWN_MESSAGE,
    UNREACHABLE,
    code_of,
    failure_of,
    reason_for,
)
from bot.service.servers import server_settings
from bot.service.tournaments import delivery
from bot.service.tournaments.overview import Overview, overview
from bot.store.tournaments.records import Tournament

log = logging.getLogger(__name__)

# Between edits in one channel. Discord's limit for messages over an hour old is reported as about 3 in 20 seconds.
EDIT_SECONDS = 10
_LONGEST_WAIT = 900
_MOST_AT_ONCE = 4


class MessageKeeper:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._busy: set[int] = set()  # channels
        self._rest_until: dict[int, float] = {}  # by channel
        self._failures: Counter[int] = Counter()  # by channel, in a row
        self._waiting_since: dict[int, float] = {}  # by event, so that those in one channel take turns
        self._last_post: dict[int, int] = {}  # by event

    async def update_stale(self) -> None:
        now = self._bot.clock()
        stale = await delivery.stale(self._bot.app.matches, lambda server: reaches(self._bot, server))
        self._rest_until = {key: end for key, end in self._rest_until.items() if now < end <= now + _LONGEST_WAIT}
        self._waiting_since = {one.id: self._waiting_since.get(one.id, now) for one in stale}
        for one in sorted(stale, key=lambda one: self._waiting_since[one.id]):
            channel = one.channel_id
            if channel not in self._busy and channel not in self._rest_until and len(self._busy) < _MOST_AT_ONCE:
                self._busy.add(channel)
                del self._waiting_since[one.id]
                self._bot.spawn(self._update(one))

    async def _update(self, stale: Tournament) -> None:
        matches, channel = self._bot.app.matches, stale.channel_id
        self._failures[channel] += 1
        try:
            current = await overview(matches, stale.server_id, stale.id)
            await delivery.mark_shown(matches, current.tournament, await self._show(current))
            del self._failures[channel]
        except UNREACHABLE as error:
            log.warning("Could not show an event: %s", error, extra={"server": stale.server_id})
        finally:
            wait = min(EDIT_SECONDS << min(self._failures[channel], 10), _LONGEST_WAIT)
            self._rest_until[channel] = self._bot.clock() + wait
            self._busy.discard(channel)

    async def _show(self, current: Overview) -> int | None:
        """Shows the fullest form that Discord takes, and returns the message's id."""
        bot, tournament = self._bot, current.tournament
        if not tournament.is_open and bot.get_channel(tournament.channel_id) is None:
            return None
        text_only = (await server_settings(bot.database, tournament.server_id)).text_only
        why = uploads.why_paused(bot, tournament.server_id)
        if lacking(bot, tournament.channel_id, "attach_files"):
            why = "I lack Attach Files here"
        forms: list[Form] = ["text", "nameless"] if text_only or why else ["whole", "text", "nameless"]
        why = "" if text_only else why
        while True:
            try:
                return await self._write(tournament, await message.compose(current, forms.pop(0), why))
            except discord.HTTPException as error:
                uploads.note_failure(bot, tournament.server_id, error)
                no_files = forms[:1] == ["text"] and error.code == MISSING_PERMISSIONS
                if not (forms and (failure_of(error) == "refused" or no_files)):
                    raise
                why = reason_for(error)

    async def _write(self, tournament: Tournament, shown: EventMessage) -> int:
        channel = self._bot.get_partial_messageable(tournament.channel_id, guild_id=tournament.server_id)
        if message_id := tournament.message_id or await self._find(channel, tournament):
            try:
                old = channel.get_partial_message(message_id)
                return (await old.edit(content=shown.content, view=shown.view, attachments=shown.files)).id
            except discord.HTTPException as error:
                if code_of(error) != UNKNOWN_MESSAGE:
                    raise
            self._last_post[tournament.id] = message_id
            for file in shown.files:
                file.reset()
        # With the nonce of a deleted message, Discord would answer with that one and post nothing.
        nonce = f"m{tournament.id}.{self._last_post.get(tournament.id, tournament.channel_id) % 10**12}"
        sent = await channel.send(shown.content, view=shown.view, files=shown.files, nonce=nonce)
        self._last_post[tournament.id] = sent.id
        return sent.id

    async def _find(self, channel: discord.PartialMessageable, tournament: Tournament) -> int | None:
        """Returns the message's id if it arrived before a crash."""
        own = f"event:list:{tournament.id}:"
        with suppress(discord.Forbidden):
            async for found in channel.history(limit=100):
                if found.author == self._bot.user and found.content.endswith(message.signature(tournament)):
                    # Any of the bot's messages can be made to end with a user's words, but not to have this button.
                    parts = (part for row in found.components for part in getattr(row, "children", ()))
                    if any((getattr(part, "custom_id", "") or "").startswith(own) for part in parts):
                        return found.id
        return None
