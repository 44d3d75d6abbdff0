"""Sends each event's announcements: in order, once, and again after a failure or a restart."""

import logging
from contextlib import suppress
from datetime import UTC, datetime

import discord
from msgspec.structs import replace

from bot.discord_ui.features.events import buttons
from bot.discord_ui.features.events.servers import reaches
from bot.discord_ui.features.match.outbox_sender import NONCE_SECONDS
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import UNREACHABLE, failure_of
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import CONTENT, escape
from bot.render.pages import paginate
from bot.service.tournaments import delivery
from bot.service.tournaments.delivery import Batch
from bot.service.tournaments.wording import fill
from bot.store.tournaments.outbox import Queued

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 4


class Announcer:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._servers_busy: list[int] = []

    async def send_due(self) -> None:
        def mine(server_id: int) -> bool:
            return server_id not in self._servers_busy and reaches(self._bot, server_id)

        if (room := _MOST_AT_ONCE - len(self._servers_busy)) > 0:
            for batch in await delivery.claim(self._bot.app.matches, mine, room):
                self._servers_busy.append(batch.tournament.server_id)
                self._bot.spawn(self._send_all(batch))

    async def _send_all(self, batch: Batch) -> None:
        matches, tournament = self._bot.app.matches, batch.tournament
        try:
            for queued in batch.announcements:
                try:
                    await self._deliver(batch, queued)
                except UNREACHABLE as error:
                    log.warning("Could not announce: %s", error, extra={"server": tournament.server_id})
                    if failure_of(error) != "refused":  # or else it never will be taken, and others wait behind it
                        await delivery.put_off(matches, tournament, queued)
                        return
                await delivery.mark_done(matches, queued)
        finally:
            self._servers_busy.remove(tournament.server_id)

    async def _deliver(self, batch: Batch, queued: Queued) -> None:
        tournament = batch.tournament
        if queued.announcement is None:
            log.warning("Dropped an announcement that cannot be read", extra={"server": tournament.server_id})
            return
        channel = self._bot.get_partial_messageable(tournament.channel_id, guild_id=tournament.server_id)
        named, nameless = forms = _forms(batch, queued.announcement.text, pinged := batch.pinged(queued))
        if self._bot.clock() - queued.queued_at > NONCE_SECONDS and await self._arrived(channel, queued, forms):
            return
        # The event's own message is soon far up the channel.
        shortcuts = [buttons.my_match(tournament)] * (tournament.status == "running") + [buttons.standings(tournament)]
        mentions = discord.AllowedMentions(users=list(map(discord.Object, pinged)))

        async def send(text: str) -> None:
            await channel.send(text, nonce=delivery.nonce(queued), allowed_mentions=mentions, view=view_of(*shortcuts))

        try:
            await send(named)
        except discord.HTTPException as error:
            if failure_of(error) != "refused":
                raise
            await send(nameless)

    async def _arrived(self, channel: discord.PartialMessageable, queued: Queued, forms: tuple[str, str]) -> bool:
        """Whether it arrived before a crash. In doubt, two pings are better than none."""
        earliest = discord.utils.time_snowflake(datetime.fromtimestamp(queued.queued_at - NONCE_SECONDS, UTC))
        with suppress(discord.Forbidden):
            # Each new thread adds a message to the channel, so a round's may lie between.
            async for message in channel.history(limit=300, after=discord.Object(earliest)):
                if message.author == self._bot.user and message.content in forms:
                    return True
        return False


def _forms(batch: Batch, text: str, pinged: list[int]) -> tuple[str, str]:
    """The announcement with names, and with mentions in their place for a server that blocks one."""
    tournament, text = batch.tournament, text.replace("{event}", "**{event}**")
    mentioned = [replace(one, name=f"<@{one.user_id}>") if one.user_id > 0 else one for one in batch.entrants]
    named = fill(text, tournament, batch.entrants, escape)
    nameless = fill(text, replace(tournament, name=f"Event {tournament.id}"), mentioned)
    pings = "".join(f"<@{user}> " for user in pinged)
    return paginate(pings + named, CONTENT)[0], paginate(pings + nameless, CONTENT)[0]
