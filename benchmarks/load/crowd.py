"""Load for a running bot: players who each take a turn, at a set rate or as fast as they are answered."""

import asyncio
import gc
import itertools
import json
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import psutil

from simulator.limits import readable, walk
from simulator.loopback.consistency import delivered
from simulator.loopback.players import PlayerPair
from simulator.loopback.process import Process
from simulator.loopback.server import Interaction, Loopback

AT_ONCE = 32
_KEPT = 2000
_RECORDED = 40

Tap = Callable[[], Awaitable["Sample"]]


class Sample(NamedTuple):
    seconds: float  # until it was acknowledged
    moved: bool
    deferred: bool  # the acknowledgement was a "thinking", not the answer
    picture: bool | None  # None where there is no hand to draw


class Crowd:
    """Each tap goes on with one of the turns under way, or else begins a turn in the match that has waited longest."""

    def __init__(self, tables: Sequence[PlayerPair]) -> None:
        self._waiting, self._under_way = deque(random.Random(0).sample(tables, len(tables))), deque[PlayerPair]()
        self.sent = deque[Interaction](maxlen=_KEPT)

    async def tap(self) -> Sample:
        while True:
            table = (self._under_way if len(self._under_way) >= AT_ONCE else self._waiting).popleft()
            if call := await table.tap():
                (self._under_way if table.panel else self._waiting).append(table)
                self.sent.append(call)
                if "too fast" in call.message["content"] or not call.message["components"]:
                    raise AssertionError(f"the bot turned a player away: {call.text}")
                return Sample(call.seconds, call.moved, call.deferred, _has_picture(call.message))

    def record(self, discord: Loopback, path: Path) -> Path:
        """Saves the latest panels and boards."""
        panels, boards = [call.message for call in self.sent], list(discord.messages.values())
        path.write_text(json.dumps({"panels": panels[-_RECORDED:], "boards": boards[-_RECORDED:]}))
        return path


def _has_picture(panel: dict) -> bool | None:
    if panel["attachments"]:
        return True
    text = readable(panel)
    over = any(part.get("custom_id", "").startswith("match:replay:") for part in walk(panel["components"]))
    return None if over or ("Your hand: 0 cards" in text and "Turned over" not in text) else False


def echo(discord: Loopback, crowd: Crowd) -> Tap:
    """Sends another bot the very interactions that the crowd sent last."""
    calls = itertools.cycle(list(crowd.sent))

    async def tap() -> Sample:
        call = await discord.repeat(original := next(calls))
        del discord.calls[call.token]
        return Sample(call.seconds, original.moved, False, False)

    return tap


@dataclass
class Meter:
    """Gathers over several spells, so that two bots can take turns on the machine."""

    process: Process
    samples: list[Sample] = field(default_factory=list)
    seconds: float = 0
    cpu: float = 0

    async def at_rate(self, tap: Tap, rate: float, seconds: float) -> None:
        """Poisson arrivals, which do not wait for answers."""
        rng, loop = random.Random(len(self.samples)), asyncio.get_running_loop()
        with self._running():
            due, taps = loop.time(), []
            for _ in range(round(rate * seconds)):
                due += rng.expovariate(rate)
                await asyncio.sleep(due - loop.time())
                taps.append(asyncio.ensure_future(tap()))
            self.samples += await asyncio.gather(*taps)

    async def flat_out(self, tap: Tap, seconds: float, at_once: int = AT_ONCE, *, data: Path | None = None) -> None:
        """With the bot's data folder, the spell lasts until the pings that it caused are sent."""

        async def keep_tapping() -> None:
            while time.perf_counter() < end:
                self.samples.append(await tap())

        with self._running():
            end = time.perf_counter() + seconds
            await asyncio.gather(*(keep_tapping() for _ in range(at_once)))
            if data:
                await delivered(data)

    @property
    def rate(self) -> float:
        return len(self.samples) / self.seconds

    @property
    def cpu_each(self) -> float:
        return self.cpu / len(self.samples)

    def times(self, *, only_moves: bool = False) -> list[float]:
        return [sample.seconds for sample in self.samples if sample.moved or not only_moves]

    @contextmanager
    def _running(self) -> Iterator[None]:
        gc.disable()  # a pause in the process that holds the stopwatch would be charged to the bot
        began, cpu = time.perf_counter(), self._cpu()
        try:
            yield
        finally:
            gc.enable()
        self.seconds += time.perf_counter() - began
        self.cpu += self._cpu() - cpu

    def _cpu(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])


def megabytes(process: Process) -> float:
    return psutil.Process(process.pid).memory_info().rss / 1e6
