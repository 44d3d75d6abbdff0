"""The real `highlander serve` with 10,000 open matches, beside a bot that answers with a constant."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.load.crowd import Crowd, Meter, Tap, echo, megabytes
from benchmarks.load.stock import opening, originals, random_moves, stock
from benchmarks.table import Row, markdown, percentile
from bot.errors import UserError
from bot.judge.model import check_model
from simulator.loopback.consistency import delivered, query
from simulator.loopback.process import Process
from simulator.loopback.server import Loopback

_ROOT = Path(__file__).parent.parent
_NO_GAME = "No game, only the commits, panels and pings"
_RATE = 50
_ORIGINALS = 60
_SPELLS = 4
_PICTURES_AT_ONCE = 8  # with more waiting, the bot answers in text


def run(quick: bool, soak: float = 24) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder), 1000 if quick else 10_000, 0.1 if quick else 1, soak))


async def _measure(folder: Path, matches: int, pace: float, soak_seconds: float) -> list[Row]:
    data, source = folder / "data", folder / "originals.db"
    ids = await originals(source, [(opening(n), random_moves(n, n)) for n in range(_ORIGINALS)])
    async with _discord() as discord, _discord() as for_baseline, _discord() as for_floor:
        crowd = Crowd(stock(discord, data, source, [ids[n % len(ids)] for n in range(matches)], text_only=True))
        model = {"HIGHLANDER_MODEL": "", "HF_HUB_OFFLINE": "1"} if _has_model() else {}
        bot = await discord.serve(data, **model)
        await bot.logged("The judge is warm", 300)
        await Meter(bot).flat_out(crowd.tap, max(1, 2 * pace))
        baseline = await _yardstick(for_baseline, discord, folder, "baseline")
        floor = await _yardstick(for_floor, discord, folder, "floor", crowd.record(discord, folder / "messages.json"))
        await Meter(baseline).flat_out(echo(for_baseline, crowd), pace)
        await Meter(floor).flat_out(echo(for_floor, crowd), pace)

        steady, steady_baseline, steady_floor, busy, busy_baseline, busy_floor = map(Meter, (bot, baseline, floor) * 2)
        for _ in range(_SPELLS):
            await steady.at_rate(crowd.tap, _RATE, 8 * pace)
            await steady_baseline.at_rate(echo(for_baseline, crowd), _RATE, 8 * pace)
            await steady_floor.at_rate(echo(for_floor, crowd), _RATE, 8 * pace)
        for _ in range(_SPELLS):
            await busy.flat_out(crowd.tap, 4 * pace)
            await delivered(data)
            await busy_baseline.flat_out(echo(for_baseline, crowd), 2 * pace)
            await busy_floor.flat_out(echo(for_floor, crowd), 2 * pace)
        assert floor.lines == baseline.lines, floor.output
        await baseline.kill()
        await floor.kill()
        soak = await _soak(bot, crowd.tap, soak_seconds * pace)

        await delivered(data)
        query(data, "UPDATE servers SET text_only = 0")
        drawn, drawn_busy = Meter(bot), Meter(bot)
        await Meter(bot).flat_out(crowd.tap, 2 * pace, _PICTURES_AT_ONCE)
        await drawn_busy.flat_out(crowd.tap, 8 * pace, _PICTURES_AT_ONCE)
        await delivered(data)
        await drawn.at_rate(crowd.tap, _RATE, 24 * pace)
        memory, ready = megabytes(bot), (await bot.logged("Ready"))["after"]
        assert not bot.errors, bot.errors

    loaded = "with the search model" if model else "without the search model, which is not at hand"
    return [
        Row(f"Ready, with {matches:,} open matches", f"{ready:.1f} s", "within 5 s", ready < 5),
        _latency("Text", steady),
        _move_latency("Text", steady, steady_baseline, targeted=True),
        _throughput("Text", busy, busy_baseline, targeted=True),
        _move_latency(_NO_GAME, steady_floor, steady_baseline, targeted=False),
        _throughput(_NO_GAME, busy_floor, busy_baseline, targeted=False),
        _latency("Pictures", drawn),
        _move_latency("Pictures", drawn, steady_baseline, targeted=False),
        _throughput("Pictures", drawn_busy, busy_baseline, targeted=False),
        Row(f"Memory after all of that, {loaded}", f"{memory:.0f} MB", "under 500 MB", memory < 500),
        soak,
    ]


def _discord() -> Loopback:
    return Loopback(check_limits=False)


async def _yardstick(twin: Loopback, discord: Loopback, folder: Path, name: str, *files: Path) -> Process:
    twin.servers, twin.channels = discord.servers, discord.channels
    command = sys.executable, "-m", f"benchmarks.load.{name}", *map(str, files)
    process = await twin.start(folder, *command, PYTHONPATH=str(_ROOT))
    await process.logged("Ready")
    return process


async def _soak(bot: Process, tap: Tap, seconds: float) -> Row:
    meter, sizes = Meter(bot), [megabytes(bot)]
    for _ in range(_SPELLS):
        await meter.flat_out(tap, seconds / _SPELLS)
        sizes.append(megabytes(bot))
    measure = f"Memory in the course of {len(meter.samples):,} more interactions"
    result = ", ".join(f"{size:.0f}" for size in sizes)
    return Row(measure, f"{result} MB", "flat (within 5%)", max(sizes) < sizes[0] * 1.05)


def _latency(mode: str, ours: Meter) -> Row:
    times, count = ours.times(), len(ours.samples)
    p99, worst = percentile(times, 0.99), max(times)
    result = f"median {_ms(percentile(times, 0.5))}, p99 {_ms(p99)}, slowest {_ms(worst)}"
    if mode == "Pictures":
        deferred, drawn = (sum(getattr(s, what) for s in ours.samples) / count for what in ("deferred", "picture"))
        result += f"; {deferred:.0%} deferred first, {1 - drawn:.0%} sent as text"
    measure = f"{mode}: acknowledgement at {_RATE} a second, {count:,} interactions"
    return Row(measure, result, "p99 under 250 ms, none over 3 s", p99 < 0.25 and worst < 3)


def _move_latency(mode: str, ours: Meter, baseline: Meter, *, targeted: bool) -> Row:
    move, constant = (percentile(meter.times(only_moves=True), 0.99) for meter in (ours, baseline))
    median, usual = (percentile(meter.times(only_moves=True), 0.5) for meter in (ours, baseline))
    result = f"{move / constant:.1f}× ({_ms(move)} against {_ms(constant)}; median {median / usual:.1f}×)"
    target = ("within 2×", move <= 2 * constant) if targeted else ()
    return Row(f"{mode}: a stored move's p99 against the baseline's", result, *target)


def _throughput(mode: str, ours: Meter, baseline: Meter, *, targeted: bool) -> Row:
    ratio = ours.rate / baseline.rate
    result = f"{ratio:.2f}× ({ours.rate:,.0f} against {baseline.rate:,.0f} a second"
    result += f"; CPU {_ms(ours.cpu_each)} against {_ms(baseline.cpu_each)} each)"
    return Row(f"{mode}: throughput against the baseline's", result, *(("0.5×", ratio >= 0.5) if targeted else ()))


def _has_model() -> bool:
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
