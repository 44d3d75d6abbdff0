"""A round of 256 players on the real `highlander serve`, beside other matches; and SIGKILL while rounds open.

The limit on new threads makes the whole round take over ten minutes, so the quick form stops at the first wait.
"""

import asyncio
import random
import tempfile
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from benchmarks.load.crowd import Crowd, Meter
from benchmarks.load.field import ORGANISER, Event, entered
from benchmarks.load.opening import duels_started, faults
from benchmarks.load.stock import opening, originals, random_moves, stock
from benchmarks.table import Row, percentile
from bot.discord_ui.features.events.thread_opener import MOST_THREADS
from simulator.loopback.consistency import delivered, query
from simulator.loopback.rate_limits import GLOBAL, THREADS, RateLimits
from simulator.loopback.server import Loopback

_PLAYERS, _ROUNDS = 256, 8
_RATE, _SPELL_SECONDS = 50, 2
_ORIGINALS = 30
_PLAYERS_IN_A_KILL = 16
_NEW_THREAD = "POST /channels/*/threads"


class _Timed(RateLimits):
    """Enforces the limits, and notes when each request that counts against them came."""

    def __init__(self, discord: Loopback) -> None:
        super().__init__(discord)
        self.requests: list[float] = []
        self.threads: list[float] = []

    def spend(self, route, arguments):
        self.requests.append(now := time.perf_counter())
        self.threads += [now] * (route == _NEW_THREAD)
        return super().spend(route, arguments)


def run(quick: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = [asyncio.run(_later_rounds(folder / "later"))]
        rows += asyncio.run(_large_round(folder, 500 if quick else 3000, MOST_THREADS if quick else _PLAYERS // 2))
        return [*rows, asyncio.run(_kills(folder / "kills", 4 if quick else 30))]


async def _later_rounds(data: Path) -> Row:
    slowest = max((await entered(Loopback(), data, _PLAYERS, _ROUNDS)).pairing_seconds)
    measure = f"Pairing and storing {_PLAYERS} players, the slowest of rounds 2 to {_ROUNDS}, with no other load"
    return Row(measure, f"{slowest:.2f} s", "within 2 s", slowest < 2)


async def _large_round(folder: Path, matches: int, threads: int) -> list[Row]:
    data, source = folder / "data", folder / "originals.db"
    ids = await originals(source, [(opening(n), random_moves(n, n)) for n in range(_ORIGINALS)])
    async with Loopback(check_limits=False) as discord:
        crowd = Crowd(stock(discord, data, source, [ids[n % len(ids)] for n in range(matches)], text_only=True))
        event = await entered(discord, data, _PLAYERS)
        bot = await discord.serve(data)
        await bot.logged("The judge is warm", 300)
        await Meter(bot).at_rate(crowd.tap, _RATE, _SPELL_SECONDS)
        discord.rest.rate_limits = limits = _Timed(discord)

        meter, while_opening, began = Meter(bot), [], time.perf_counter()
        starting = asyncio.create_task(_start(discord, event))
        async with asyncio.timeout(THREADS.seconds * (1 + threads / MOST_THREADS)):
            while len(limits.threads) < threads:
                samples, opened = len(meter.samples), len(limits.threads)
                await meter.at_rate(crowd.tap, _RATE, _SPELL_SECONDS)
                if starting.done():
                    starting.result()
                if len(limits.threads) > opened or not opened:
                    while_opening += meter.times()[samples:]
        await _settled(data, lambda: duels_started(data, event) >= threads)
        found = [*faults(discord, data, event, 1, whole=threads == _PLAYERS // 2), *map(str, bot.errors)]

    paired, refused = starting.result(), limits.exceeded.total()
    most, most_threads = _most_within(limits.requests, GLOBAL.seconds), _most_within(limits.threads, THREADS.seconds)
    within = not refused and most <= GLOBAL.count and most_threads <= THREADS.count
    return [
        Row("Round 1, from `/event start` to its answer, under load", f"{paired:.2f} s", "within 2 s", paired < 2),
        Row(f"Opening {threads} of its {_PLAYERS // 2} threads", f"{limits.threads[-1] - began:.0f} s"),
        Row(
            "Requests meanwhile, with the other matches' boards",
            f"at most {most} in a second and {most_threads} threads in five minutes; {refused} refused",
            f"{GLOBAL.count} and {THREADS.count}; none refused",
            within,
        ),
        _latency(f"Other matches at {_RATE} a second, while the round is paired or threads open", while_opening),
        *([_latency("The same, with the waits between", meter.times())] * (len(meter.samples) > len(while_opening))),
        Row("Pairings, duels or pings missed or doubled", "; ".join(found[:5]) or "none", "none", not found),
    ]


async def _start(discord: Loopback, event: Event) -> float:
    call = await discord.slash(ORGANISER.id, event.channel, "event start")
    assert "has started" in call.text, call.text
    return time.perf_counter() - call.sent_at


async def _kills(data: Path, kills: int) -> Row:
    """Each kill has an event of its own: by turns one that is being started, and one whose second round is due."""
    rng, events, part_way = random.Random(0), list[tuple[Event, int]](), 0
    tables = _PLAYERS_IN_A_KILL // 2
    async with Loopback() as discord:
        discord.rest.acknowledge_seconds = 60
        discord.rest.latency = lambda: rng.uniform(0, 0.03)  # so that kills also fall between a request and its receipt
        for kill in range(kills):
            played = kill % 2
            events.append((event := await entered(discord, data, _PLAYERS_IN_A_KILL, played), played + 1))
            query(data, "DELETE FROM login_allowance")  # or the guard against crash loops would stop the run
            bot = await discord.serve(data)
            if not played:
                discord.slash(ORGANISER.id, event.channel, "event start")
            if rng.random() < 0.25:  # about when the round is paired
                await asyncio.sleep(rng.uniform(0, 0.2))
            else:
                wanted = rng.randint(1, tables)
                await _until(lambda event=event, wanted=wanted: len(discord.threads(event.channel)) >= wanted, 0.005)
                await asyncio.sleep(rng.uniform(0, 0.15))
            await bot.kill()
            await asyncio.sleep(0.1)  # what was on its way still arrives
            part_way += any(faults(discord, data, *events[-1]))
        await discord.serve(data)
        for event, _ in events:
            if query(data, "SELECT status FROM tournaments WHERE id = ?", event.id) == [("signup",)]:
                await _start(discord, event)
        with suppress(TimeoutError):  # the faults say what is missing
            await _settled(data, lambda: all(duels_started(data, event) >= tables for event, _ in events))
        found = [
            f"event {event.id}: {fault}" for event, round in events for fault in faults(discord, data, event, round)
        ]
        found += discord.problems + [str(error) for process in discord.processes for error in process.errors]
    measure = (
        f"Rounds, threads, duels or pings missed or doubled after {kills} kills, {part_way} with a round part open"
    )
    return Row(measure, "; ".join(found[:5]) or "none", "none", not found)


async def _settled(data: Path, started: Callable[[], bool]) -> None:
    await _until(lambda: started() and query(data, "SELECT count(*) FROM tournament_outbox") == [(0,)], 0.25)
    await delivered(data)


async def _until(condition: Callable[[], bool], every: float) -> None:
    """A pairing that a killed process had claimed waits a minute for its thread."""
    async with asyncio.timeout(150):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(every)


def _most_within(times: Sequence[float], seconds: float) -> int:
    return max(bisect_left(times, start + seconds) - index for index, start in enumerate(times))


def _latency(measure: str, times: list[float]) -> Row:
    median, p99 = percentile(times, 0.5), percentile(times, 0.99)
    result = f"median {median * 1000:.0f} ms, p99 {p99 * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    return Row(f"{measure}: {len(times):,} interactions", result, "p99 under 250 ms", p99 < 0.25)
