"""The real `highlander serve` with 10,000 open matches, beside a bot that has no game."""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.crowd import Crowd, Meter, Tap, echo, megabytes
from benchmarks.load.stock import opening, originals, random_moves, stock
from benchmarks.table import Row, markdown, percentile
from bot.errors import UserError
from bot.judge.model import check_model
from simulator.loopback.consistency import delivered, query
from simulator.loopback.players import is_board
from simulator.loopback.process import Process
from simulator.loopback.server import Loopback

_ROOT = Path(__file__).parent.parent
_RATE = 50
_ORIGINALS = 60
_SPELLS = 4


class _AsText(NamedTuple):
    """How many of the panels and boards that should have had a picture went without."""

    messages: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.messages:,} of {self.out_of:,} messages ({self.messages / self.out_of:.1%}) sent as text"


def run(quick: bool, soak: float = 24) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder), 1000 if quick else 10_000, 0.1 if quick else 1, soak))


async def _measure(folder: Path, matches: int, pace: float, soak_seconds: float) -> list[Row]:
    data, source = folder / "data", folder / "originals.db"
    ids = await originals(source, [(opening(n), random_moves(n, n)) for n in range(_ORIGINALS)])
    async with _discord() as discord, _discord() as for_no_game:
        crowd = Crowd(stock(discord, data, source, [ids[n % len(ids)] for n in range(matches)], text_only=True))
        model = {"HIGHLANDER_MODEL": "", "HF_HUB_OFFLINE": "1"} if has_model() else {}
        bot = await discord.serve(data, **model)
        await bot.logged("The judge is warm", 300)
        await Meter(bot).flat_out(crowd.tap, max(1, 2 * pace))
        no_game = await _start_without_a_game(
            for_no_game, discord, folder, crowd.record(discord, folder / "messages.json")
        )
        echoed = echo(for_no_game, crowd)
        await Meter(no_game).flat_out(echoed, pace)
        async with _with_pictures(discord, data, []):
            await Meter(bot).flat_out(crowd.tap, 2 * pace)

        steady, steady_no_game, busy, busy_no_game = map(Meter, (bot, no_game) * 2)
        drawn, drawn_busy, boards, busy_boards = Meter(bot), Meter(bot), [], []
        for _ in range(_SPELLS):
            await steady.at_rate(crowd.tap, _RATE, 8 * pace)
            async with _with_pictures(discord, data, boards):
                await drawn.at_rate(crowd.tap, _RATE, 8 * pace)
            await steady_no_game.at_rate(echoed, _RATE, 8 * pace)
        for _ in range(_SPELLS):
            await busy.flat_out(crowd.tap, 4 * pace, data=data)
            async with _with_pictures(discord, data, busy_boards):
                await drawn_busy.flat_out(crowd.tap, 4 * pace, data=data)
            await busy_no_game.flat_out(echoed, 2 * pace)
        assert len(no_game.lines) == 1, no_game.output
        await no_game.kill()
        soak = await _soak(bot, crowd.tap, soak_seconds * pace)
        memory, ready = megabytes(bot), (await bot.logged("Ready"))["after"]
        assert not bot.errors, bot.errors

    loaded = "with the search model" if model else "without the search model, which is not at hand"
    return [
        Row(f"Ready, with {matches:,} open matches", f"{ready:.1f} s", "within 5 s", ready < 5),
        _text_latency(steady),
        _move_latency("Text", steady, steady_no_game),
        _throughput("Text: throughput against the bot with no game", busy, busy_no_game, 0.4),
        _picture_latency(drawn, boards),
        _move_latency("Pictures", drawn, steady_no_game),
        _throughput("Pictures: throughput against text", drawn_busy, busy, 0.5, _as_text(drawn_busy, busy_boards)),
        Row(f"Memory after all of that, {loaded}", f"{memory:.0f} MB", "under 500 MB", memory < 500),
        soak,
    ]


def _discord() -> Loopback:
    return Loopback(check_limits=False)


async def _start_without_a_game(twin: Loopback, discord: Loopback, folder: Path, messages: Path) -> Process:
    twin.servers, twin.channels = discord.servers, discord.channels
    command = sys.executable, "-m", "benchmarks.load.no_game", str(messages)
    process = await twin.start(folder, *command, PYTHONPATH=str(_ROOT))
    await process.logged("Ready")
    return process


@asynccontextmanager
async def _with_pictures(discord: Loopback, data: Path, boards: list[bool]) -> AsyncIterator[None]:
    """Turns pictures on for one spell, and adds to `boards` whether each board of that spell had one."""
    await delivered(data)
    query(data, "UPDATE servers SET text_only = 0")
    earlier = len(discord.messages)
    yield
    await delivered(data)
    query(data, "UPDATE servers SET text_only = 1")
    posted = islice(discord.messages.values(), earlier, None)
    boards += [bool(message["attachments"]) for message in posted if is_board(message)]


async def _soak(bot: Process, tap: Tap, seconds: float) -> Row:
    meter, sizes = Meter(bot), [megabytes(bot)]
    for _ in range(_SPELLS):
        await meter.flat_out(tap, seconds / _SPELLS)
        sizes.append(megabytes(bot))
    measure = f"Memory in the course of {len(meter.samples):,} more interactions"
    result = ", ".join(f"{size:.0f}" for size in sizes)
    return Row(measure, f"{result} MB", "flat (within 5%)", max(sizes) < sizes[0] * 1.05)


def _text_latency(ours: Meter) -> Row:
    met = percentile(ours.times(), 0.99) < 0.25 and max(ours.times()) < 3
    return Row(*_latency("Text", ours), "p99 under 250 ms, none over 3 s", met)


def _picture_latency(ours: Meter, boards: list[bool]) -> Row:
    measure, result = _latency("Pictures", ours)
    as_text, deferred = _as_text(ours, boards), sum(sample.deferred for sample in ours.samples)
    result += f"; {deferred:,} deferred first; {as_text}"
    met = percentile(ours.times(), 0.99) < 0.1 and not as_text.messages
    return Row(measure, result, "p99 under 100 ms, none sent as text", met)


def _latency(mode: str, ours: Meter) -> tuple[str, str]:
    times = ours.times()
    result = f"median {_ms(percentile(times, 0.5))}, p99 {_ms(percentile(times, 0.99))}, slowest {_ms(max(times))}"
    return f"{mode}: acknowledgement at {_RATE} a second, {len(times):,} interactions", result


def _as_text(ours: Meter, boards: list[bool]) -> _AsText:
    drawn = boards + [sample.picture for sample in ours.samples if sample.picture is not None]
    return _AsText(drawn.count(False), len(drawn))


def _move_latency(mode: str, ours: Meter, no_game: Meter) -> Row:
    move, constant = (percentile(meter.times(only_moves=True), 0.99) for meter in (ours, no_game))
    median, usual = (percentile(meter.times(only_moves=True), 0.5) for meter in (ours, no_game))
    result = f"{move / constant:.1f}× ({_ms(move)} against {_ms(constant)}; median {median / usual:.1f}×)"
    return Row(f"{mode}: a stored move's p99 against the bot with no game", result)


def _throughput(measure: str, ours: Meter, other: Meter, least: float, as_text: _AsText | None = None) -> Row:
    ratio = ours.rate / other.rate
    result = f"{ratio:.2f}× ({ours.rate:,.0f} against {other.rate:,.0f} a second"
    result += f"; CPU {_ms(ours.cpu_each)} against {_ms(other.cpu_each)} each)"
    return Row(measure, f"{result}; {as_text}" if as_text else result, f"at least {least}×", ratio >= least)


def has_model() -> bool:
    try:
        check_model(None)
    except UserError:
        return False
    return True


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.{int(seconds < 0.1)}f} ms"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.serving", description=__doc__)
    parser.add_argument("--soak", type=int, choices=range(1, 31), default=5, metavar="MINUTES", help="1 to 30")
    print(markdown(run(False, parser.parse_args().soak * 60)))
