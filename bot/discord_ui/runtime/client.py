"""The Discord client: it sets up the features, admits interactions and runs periodic jobs."""

import asyncio
import logging
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.features.match.outbox_sender import OutboxSender
from bot.discord_ui.kit.client import Client, Interaction, UsedControl
from bot.discord_ui.kit.controls import Control, offered_id
from bot.discord_ui.kit.deferring import start_deadline
from bot.discord_ui.kit.failures import report
from bot.discord_ui.kit.lasting_forms import answer_lasting_form
from bot.discord_ui.runtime.command_tree import CommandTree
from bot.discord_ui.runtime.feature_list import FEATURES
from bot.discord_ui.runtime.old_controls import OldControls
from bot.errors import UserError
from bot.service.app import App
from bot.service.logins import wait_for_login
from bot.service.rate_limits import ACTIONS, KEYSTROKES, Rate, RateLimits
from bot.service.restarts import note_start
from bot.settings import Settings
from bot.store.database import Database
from bot.store.errors import StorageError

if TYPE_CHECKING:
    from bot.judge.judge import Judge

log = logging.getLogger(__name__)

_ADMITTED = "admitted"

# The bot has no voice, so discord.py's advice to install its codecs is noise.
logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT be supported" not in record.getMessage())


@dataclass
class _Job:
    seconds: float
    run: Callable[[], Awaitable[object]]
    due: float = 0
    task: asyncio.Task[None] | None = None


class Highlander(Client):
    def __init__(
        self, settings: Settings, *, clock: Callable[[], float] = time.time, features: Sequence[str] | None = None
    ) -> None:
        """`features` names the keys of `FEATURES` to set up; all of them by default."""
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            commands.when_mentioned,  # never used: see `on_message`
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            guild_ready_timeout=0.5,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **shards,
        )
        self.settings = settings
        self.clock = clock
        self.rate_limits = RateLimits()
        self.received: Counter[str] = Counter()
        self.in_flight = set()
        self.draining = False
        self._features = list(FEATURES) if features is None else features
        self._templates: list[re.Pattern[str]] = []
        self._old_controls = OldControls()
        self._jobs: list[_Job] = []

    @cached_property
    def judge(self) -> "Judge":
        from bot.service.ask import open_judge

        return open_judge(self.settings)

    async def setup_hook(self) -> None:
        self.database = await Database.open(self.settings.database)
        self._old_controls.started_at = self.clock()
        await note_start(self.database, self._old_controls.started_at)
        sender = OutboxSender(self)
        self.app = App(self.database, self.clock, sender.send_queued)
        self.every(2, sender.retry)
        for name in self._features:
            await FEATURES[name](self)
        self.every(60, self._forget_idle_users)
        assert isinstance(self.tree, CommandTree)
        if 0 in (self.shard_ids or [0]):
            self._start(self._add_job(300, self.tree.sync_if_changed))

    def add_dynamic_items(self, *items: type[discord.ui.DynamicItem[discord.ui.Item[Any]]]) -> None:
        super().add_dynamic_items(*items)
        self._templates += [item.pattern for item in items if issubclass(item, Control)]

    async def use_control(self, control: UsedControl, interaction: Interaction) -> None:
        await self._old_controls.use(control, interaction)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        # When Discord advises the number of shards, discord.py also takes its address, over DISCORD_GATEWAY_URL.
        await super().launch_shard(yarl.URL(self.settings.gateway_url or gateway), shard_id, initial=initial)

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
        return self.shard_ids is None or self.shard_of(server_id) in self.shard_ids

    def shard_of(self, server_id: int | None) -> int:
        return ((server_id or 0) >> 22) % (self.shard_count or 1)

    def admit(self, interaction: Interaction) -> None:
        interaction.extras[_ADMITTED] = True
        start_deadline(interaction)
        self.received[interaction.type.name] += 1
        if task := asyncio.current_task():
            self._track(task)
        if self.draining:
            raise UserError("I am restarting, so nothing was done. Try again in a few seconds.")
        self.limit(interaction, KEYSTROKES if interaction.type is discord.InteractionType.autocomplete else ACTIONS)

    def limit(self, interaction: Interaction, rate: Rate) -> None:
        self.rate_limits.spend(rate, interaction.user.id, self.clock())

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands, and discord.py would log each mention, with its text, as an unknown one."""

    async def on_interaction(self, interaction: Interaction) -> None:
        """Answers the controls and forms that discord.py drops without a word."""
        if interaction.type is discord.InteractionType.component:
            # These are discord.py's own two conditions, so it does not matter whose task runs first.
            custom_id = offered_id(interaction)
            what, known = "control", any(template.fullmatch(custom_id) for template in self._templates)
        elif interaction.type is discord.InteractionType.modal_submit:
            # Tasks start in order: a live form's is made before this one, and calls `admit` before it waits.
            what, known = "form", _ADMITTED in interaction.extras or await answer_lasting_form(interaction)
        else:
            return
        if not known:
            expired = UserError(f"That {what} has expired, so nothing was done. Run its command again.")
            await report(interaction, expired)

    def every(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        self._add_job(seconds, job)

    async def tick(self) -> None:
        """Runs the periodic work that is due."""
        now = self.clock()
        due = [job for job in self._jobs if job.due <= now or job.due > now + job.seconds]  # or the clock went back
        if started := [self._start(job) for job in due if not self.draining and (not job.task or job.task.done())]:
            await asyncio.wait(started)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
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

    async def _forget_idle_users(self) -> None:
        self.rate_limits.forget_idle(self.clock())


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except (StorageError, discord.DiscordServerError) as error:
        log.warning("Background work was held up: %s", error)
    except Exception:
        log.exception("Background work failed")
