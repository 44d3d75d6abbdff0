"""Opens a thread for each pairing, slowly enough for Discord and for the server's other matches.

Discord does not publish its limit on new threads. Bot authors report 50 in five minutes for a server. discord.py would
wait that out by itself, but with every challenge that wants a thread waiting behind, so events leave a few unused.
"""

import logging
from contextlib import suppress

import discord

from bot.discord_ui.features.events.servers import FOR_THREADS, lacking, reaches
from bot.discord_ui.kit.client import Client
from bot.discord_ui.kit.error_codes import TOO_MANY_THREADS, UNREACHABLE, code_of, failure_of, reason_for
from bot.discord_ui.kit.text import CHOICE
from bot.service.tournaments import places, threads
from bot.service.tournaments.threads import Wanted
from bot.text import clip, one_line

log = logging.getLogger(__name__)

MOST_THREADS, WINDOW_SECONDS = 45, 305  # for each server
# For the whole process. Each also posts a board, so they take a fifth of the 50 requests a second that a bot may make.
MOST_A_SECOND = 5

_NO_CHANNEL = "the event's channel has been deleted. `/event move` in another channel carries on there."


class ThreadOpener:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._busy: set[int] = set()  # servers, each of which opens one thread at a time
        self._opened: dict[int, dict[int, float]] = {}  # for each server, when each recent thread was opened
        self._left = 0  # of this second's

    async def open_due(self) -> None:
        """Runs every second."""
        self._left, since = MOST_A_SECOND, self._bot.clock() - WINDOW_SECONDS
        self._opened = {server: times for server, times in self._opened.items() if max(times.values()) > since}
        while wanted := await self._claim():
            self._busy.add(server := wanted.tournament.server_id)
            self._bot.spawn(self._open_in_turn(server, wanted))

    async def _claim(self, only: int | None = None) -> Wanted | None:
        """Claims a pairing of that server, or of any that is not busy."""
        allowed: dict[int, bool] = {}

        def mine(server: int) -> bool:
            if server not in allowed:
                free = server == only if only else server not in self._busy
                allowed[server] = free and reaches(self._bot, server) and self._has_room(server)
            return allowed[server]

        if self._left <= 0 or self._bot.draining:
            return None
        found = await threads.claim(self._bot.app.matches, mine, 1)
        self._left -= len(found)
        return found[0] if found else None

    def _has_room(self, server_id: int) -> bool:
        """The server's own list has the threads of challenges too, and those from before a restart."""
        server, times = self._bot.get_guild(server_id), dict[int, float]()
        for thread in server.threads if server else ():
            if self._is_ours(thread):
                times[thread.id] = discord.utils.snowflake_time(thread.id).timestamp()
        times |= self._opened.get(server_id, {})
        return sum(abs(self._bot.clock() - time) < WINDOW_SECONDS for time in times.values()) < MOST_THREADS

    def _is_ours(self, thread: discord.Thread) -> bool:
        return self._bot.user is not None and thread.owner_id == self._bot.user.id

    async def _open_in_turn(self, server: int, wanted: Wanted | None) -> None:
        try:
            while wanted:
                wanted = await self._claim(server) if await self._open(wanted) else None
        finally:
            self._busy.discard(server)

    async def _open(self, wanted: Wanted) -> bool:
        matches, tournament = self._bot.app.matches, wanted.tournament
        channel = self._bot.get_channel(tournament.channel_id)
        if not isinstance(channel, discord.TextChannel):
            await threads.failed(matches, wanted, _NO_CHANNEL)
            return False
        if needed := lacking(self._bot, channel.id, *FOR_THREADS):
            await threads.failed(matches, wanted, _lack(needed))
            return False
        try:
            thread = await self._made_before(channel, wanted) or await self._create(channel, wanted)
        except UNREACHABLE as error:
            log.warning("Could not open a thread: %s", error, extra={"server": tournament.server_id})
            await threads.failed(matches, wanted, _why(error))
            return False
        if not await threads.opened(matches, wanted, thread.id) and await places.is_unused(matches, thread.id):
            with suppress(*UNREACHABLE):
                await thread.edit(archived=True)
        return True

    async def _made_before(self, channel: discord.TextChannel, wanted: Wanted) -> discord.Thread | None:
        """Returns the thread of an earlier try that was cut short. The gateway tells of every active one."""
        names = _names(wanted)
        for thread in channel.threads:
            fits = thread.name in names and self._is_ours(thread) and not (thread.archived or thread.locked)
            if fits and await places.is_unused(self._bot.app.matches, thread.id):
                return thread
        return None

    async def _create(self, channel: discord.TextChannel, wanted: Wanted) -> discord.Thread:
        # Short rounds would otherwise use up the server's active threads.
        minutes = 2 * wanted.tournament.settings.round_length / 60

        async def create(name: str) -> discord.Thread:
            return await channel.create_thread(
                name=name,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=60 if minutes <= 60 else 1440 if minutes <= 1440 else 10080,
            )

        named, neutral = _names(wanted)
        try:
            thread = await create(named)
        except discord.HTTPException as error:
            if failure_of(error) != "refused" or error.code == TOO_MANY_THREADS:
                raise
            thread = await create(neutral)
        self._opened.setdefault(channel.guild.id, {})[thread.id] = self._bot.clock()
        return thread


def _names(wanted: Wanted) -> tuple[str, str]:
    """The thread's name, and one with no text from any user. Each is the same at every try."""
    tournament, pairing = wanted.tournament, wanted.pairing
    place = f"R{pairing.round} T{pairing.table_number}"
    if tournament.settings.system == "ladder":
        place = f"Game {pairing.round}"
    elif tournament.in_cut(pairing.round):
        place = f"Cut R{pairing.round - (tournament.cut_after or 0)} T{pairing.table_number}"
    place += f" ({pairing.threads + 1})" * bool(pairing.threads)
    named = one_line(f"{place} · {wanted.a.name} v {wanted.b.name} · {tournament.name}")
    return clip(named, CHOICE), f"{place} · Event {tournament.id}"


def _lack(needed: list[str]) -> str:
    return f"I need {' and '.join(needed)} in the event's channel, which a server manager can give me."


def _why(error: Exception) -> str:
    """The rest of a sentence for the organiser, or "" for a failure that will pass."""
    if code_of(error) == TOO_MANY_THREADS:
        return f"{reason_for(error)}. A moderator can close some."
    return {
        "passing": "",
        "gone": _NO_CHANNEL,
        "closed": _lack(["View Channel", "Create Public Threads"]),
    }.get(failure_of(error), f"{reason_for(error)}.")
