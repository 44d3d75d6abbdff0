"""The Discord client: what every cog shares, and the gate that every interaction passes."""

import asyncio
import logging
import pkgutil
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui import cogs
from bot.discord_ui.command_tree import CommandTree
from bot.discord_ui.controls import Switchboard
from bot.discord_ui.failures import report
from bot.errors import UserError
from bot.service.logins import wait_for_login
from bot.service.rate_limits import ACTIONS, KEYSTROKES, Rate, RateLimits
from bot.settings import Settings
from bot.store.connection import StorageError
from bot.store.database import Database

if TYPE_CHECKING:
    from bot.judge.judge import Judge

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction["Highlander"]
_SEEN = "seen"
_SWEEP = "_try_clear_expired_ratelimits"

# The bot has no voice, so discord.py's advice to install its codecs is noise.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@dataclass
class _Job:
    seconds: float
    run: Callable[[], Awaitable[object]]
    due: float = 0
    task: asyncio.Task[None] | None = None


class Highlander(commands.AutoShardedBot):
    database: Database  # open before any cog's `setup` runs

    def __init__(
        self, settings: Settings, *, clock: Callable[[], float] = time.time, features: Sequence[str] | None = None
    ) -> None:
        """`features` names the modules of `cogs` to load; all of them by default."""
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            commands.when_mentioned,  # never used: the bot receives no messages
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            guild_ready_timeout=0.5,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        self.settings = settings
        self.clock = clock  # seconds since 1970
        self.rate_limits = RateLimits()
        self.received: Counter[str] = Counter()
        self.in_flight: set[asyncio.Task[Any]] = set()
        self.draining = False
        self._features = features
        self._jobs: list[_Job] = []

    @cached_property
    def judge(self) -> "Judge":
        from bot.service.ask import open_judge

        return open_judge(self.settings)

    async def setup_hook(self) -> None:
        self.database = await Database.open(self.settings.database)
        found = [module.name for module in pkgutil.iter_modules(cogs.__path__)]
        for name in found if self._features is None else self._features:
            await import_module(f"{cogs.__name__}.{name}").setup(self)
        self._switchboard = Switchboard()
        self.every(60, self._forget_idle_users)
        self._sweep_buckets_seldom()
        assert isinstance(self.tree, CommandTree)
        self.tree.guard_autocomplete()
        if 0 in (self.shard_ids or [0]):
            self._start(self._add_job(300, self.tree.sync_if_changed))

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            if hasattr(self, "database"):
                await self.database.close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await wait_for_login(self.database, self.clock, spend=True)

    def serves(self, server_id: int | None) -> bool:
        """Whether this process has the server's shard. Direct messages belong to shard 0."""
        return self.shard_ids is None or self.shard_of(server_id) in self.shard_ids

    def shard_of(self, server_id: int | None) -> int:
        return ((server_id or 0) >> 22) % (self.shard_count or 1)

    def admit(self, interaction: Interaction) -> None:
        """Raises UserError to turn an interaction away. Either way, `drain` waits for its task."""
        interaction.extras[_SEEN] = True
        self.received[interaction.type.name] += 1
        if task := asyncio.current_task():
            self._track(task)
        if self.draining:
            raise UserError("I am restarting, so nothing was done. Try again in a few seconds.")
        self.limit(interaction, KEYSTROKES if interaction.type is discord.InteractionType.autocomplete else ACTIONS)

    def limit(self, interaction: Interaction, rate: Rate) -> None:
        self.rate_limits.spend(rate, interaction.user.id, self.clock())

    async def on_interaction(self, interaction: Interaction) -> None:
        found = interaction.type is discord.InteractionType.component and self._switchboard.find(interaction)
        try:
            if found:
                control, match = found
                self.admit(interaction)
                await control.use(interaction, match)
            elif _SEEN not in interaction.extras:  # a handler's task starts first, and calls `admit` before it waits
                what = "form" if interaction.type is discord.InteractionType.modal_submit else "control"
                raise UserError(f"That {what} has expired, so nothing was done. Run its command again.")
        except Exception as error:
            await report(interaction, error)

    def every(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        """Runs `job` at the first tick and then every `seconds`, never twice at once. Each process runs its own."""
        self._add_job(seconds, job)

    async def tick(self) -> None:
        """Runs the periodic work that is due."""
        now = self.clock()
        due = [job for job in self._jobs if job.due <= now or job.due > now + job.seconds]  # or the clock went back
        if started := [self._start(job) for job in due if not self.draining and (not job.task or job.task.done())]:
            await asyncio.wait(started)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Work that nobody awaits. Its failure is logged, and `drain` waits for it."""
        task = asyncio.create_task(_logged(work))
        self._track(task)
        return task

    async def drain(self, seconds: float) -> int:
        """Turns new interactions away and waits for the work in flight. Returns how much is unfinished."""
        self.draining = True
        deadline = self.loop.time() + seconds
        while self.in_flight and (left := deadline - self.loop.time()) > 0:
            await asyncio.wait(self.in_flight, timeout=left)
        return len(self.in_flight)

    def _add_job(self, seconds: float, run: Callable[[], Awaitable[object]]) -> _Job:
        self._jobs.append(job := _Job(seconds, run))
        return job

    def _start(self, job: _Job) -> asyncio.Task[None]:
        async def run() -> None:
            await job.run()

        job.due = self.clock() + job.seconds
        job.task = self.spawn(run())
        return job.task

    def _track(self, task: asyncio.Task[Any]) -> None:
        self.in_flight.add(task)
        task.add_done_callback(self.in_flight.discard)

    def _sweep_buckets_seldom(self) -> None:
        """discord.py walks all its rate limit buckets at each new one, and nearly every ping needs a new one."""
        if sweep := getattr(self.http, _SWEEP, None):
            setattr(self.http, _SWEEP, lambda: None)

            async def job() -> None:
                sweep()

            self.every(60, job)

    async def _forget_idle_users(self) -> None:
        self.rate_limits.forget_idle(self.clock())


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except (StorageError, discord.DiscordServerError) as error:
        log.warning("Background work was held up: %s", error)
    except Exception:
        log.exception("Background work failed")
