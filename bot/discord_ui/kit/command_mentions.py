"""Makes the commands that a text names tappable. A mention needs the command's id, which only Discord knows."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from typing import Any

from discord.app_commands import AppCommand, AppCommandGroup, Argument

from bot.discord_ui.kit.error_codes import UNREACHABLE

log = logging.getLogger(__name__)

# Only the process with shard 0 sends the commands, so the others must ask again to learn of a change.
_KEPT_SECONDS = 300
# An interaction is deferred after a second.
_WAIT_SECONDS = 0.6
_NAMED = re.compile(r"`/([a-z ]+)`")


class CommandMentions:
    """Asks Discord for the ids only when a text needs them, so a start never waits for them."""

    def __init__(
        self,
        fetch: Callable[[], Awaitable[list[AppCommand]]],
        clock: Callable[[], float],
        spawn: Callable[[Coroutine[Any, Any, object]], asyncio.Task[None]],
    ) -> None:
        self._fetch, self._clock, self._spawn = fetch, clock, spawn
        self._mentions: dict[str, str] = {}
        self._asked_at: float | None = None
        self._asking: asyncio.Task[None] | None = None

    def learn(self, commands: Iterable[AppCommand]) -> None:
        """Takes these for all the commands that Discord has."""
        self._mentions, self._asked_at = dict(_mentions(commands)), self._clock()

    async def tappable(self, text: str) -> str:
        """Turns each `/name` in backticks into a mention. One whose id is not known in time stays as it is."""
        fresh = self._asked_at is not None and 0 <= self._clock() - self._asked_at < _KEPT_SECONDS
        if not fresh and (self._asking is None or self._asking.done()):
            self._asked_at, self._asking = self._clock(), self._spawn(self._ask())
        if self._asking and not self._asking.done():
            await asyncio.wait([self._asking], timeout=_WAIT_SECONDS)
        return _NAMED.sub(lambda named: self._mentions.get(named[1], named[0]), text)

    async def _ask(self) -> None:
        try:
            self.learn(await self._fetch())
        except UNREACHABLE as error:
            log.warning("Could not ask Discord for the commands' ids, and will try again: %s", error)


def _mentions(commands: Iterable[AppCommand | AppCommandGroup | Argument]) -> Iterator[tuple[str, str]]:
    for command in commands:
        if not isinstance(command, Argument):
            yield command.name if isinstance(command, AppCommand) else command.qualified_name, command.mention
            yield from _mentions(command.options)
