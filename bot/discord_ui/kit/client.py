"""The client as the features see it. `runtime/client.py` implements it."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import discord
from discord.ext import commands

from bot.discord_ui.kit.command_mentions import CommandMentions
from bot.service.app import App
from bot.service.library.library import Library
from bot.service.rate_limits import Rate, RateLimits
from bot.settings import Settings
from bot.store.database import Database

if TYPE_CHECKING:
    from bot.judge.judge import Judge

Interaction: TypeAlias = discord.Interaction["Client"]


class UsedControl(Protocol):
    fields: re.Match[str]

    async def use(self, interaction: Interaction) -> None: ...


class Client(commands.AutoShardedBot, ABC):
    """An abstract class, not a Protocol, because `discord.Interaction` takes only a subclass of discord.py's client."""

    settings: Settings
    database: Database  # open before any feature's `setup` runs
    app: App  # the use cases, built on that database
    clock: Callable[[], float]  # seconds since 1970
    in_flight: set[asyncio.Task[Any]]  # the interactions and jobs that a shutdown waits for
    draining: bool  # a shutdown has begun
    rate_limits: RateLimits

    @cached_property
    def upload_pauses(self) -> dict[int, tuple[float, str]]:
        """For each server whose uploads Discord has limited: until when none is tried, and why."""
        return {}

    @cached_property
    def command_mentions(self) -> CommandMentions:
        return CommandMentions(self.tree.fetch_commands, self.clock, self.spawn)

    @property
    def library(self) -> Library:
        return Library(self.database, self.settings.data, self.clock)

    @cached_property
    def lasting_forms(self) -> dict[re.Pattern[str], Callable[[Interaction, re.Match[str]], Awaitable[None]]]:
        """What answers each form of `kit.lasting_forms`, by the template of its id. A feature's `setup` adds to it."""
        return {}

    @property
    @abstractmethod
    def judge(self) -> "Judge": ...

    @abstractmethod
    def serves(self, server_id: int | None) -> bool:
        """Whether this process has the server's shard. Direct messages belong to shard 0."""

    @abstractmethod
    def admit(self, interaction: Interaction) -> None:
        """Counts an interaction as in flight, and starts its deadline.

        Raises UserError during a shutdown, or if its user is too fast.
        """

    @abstractmethod
    async def use_control(self, control: UsedControl, interaction: Interaction) -> None:
        """Raises UserError for a control from before a restore, whose match or entry is gone."""

    @abstractmethod
    def limit(self, interaction: Interaction, rate: Rate) -> None:
        """Raises UserError if the interaction's user has used up the rate."""

    @abstractmethod
    def every(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        """Runs `job` at the first tick and then every `seconds`, never twice at once. Each process runs its own."""

    @abstractmethod
    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Starts work that nobody awaits. Its failure is logged, and a shutdown waits for it."""
