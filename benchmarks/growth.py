"""What a move costs as the database and the match grow, and how many moves one SQLite writer can take."""

import asyncio
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.load.crowd import Crowd, Meter
from benchmarks.load.stock import long_record, opening, originals, random_moves, stock, whole_duel
from benchmarks.table import Row
from bot.service.app import App
from bot.service.matches import delivery, moves
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.store.database import Database
from simulator.loopback.consistency import query
from simulator.loopback.players import PlayerPair
from simulator.loopback.server import Loopback

_OPEN = 1000
_ORIGINALS = 12
_SPELLS = 10


def run(quick: bool) -> list[Row]:
    rows = []
    for measure in (_by_matches, _by_moves, _one_writer):
        with tempfile.TemporaryDirectory() as folder:
            rows += asyncio.run(measure(Path(folder), quick))
    return rows


async def _by_matches(folder: Path, quick: bool) -> list[Row]:
    source, stored = folder / "originals.db", 5000 if quick else 100_000
    plans = [(opening(n), random_moves(10, n)) for n in range(_ORIGINALS)]
    *ids, finished = await originals(source, [*plans, (opening(0), random_moves(10, 0, finish=True))])
    few = [ids[n % len(ids)] for n in range(_OPEN)]
    many = [original for id in few for original in (id, *[finished] * (stored // _OPEN - 1))]
    return [await _compare(f"A move with {stored:,} stored matches, against {_OPEN:,}", source, few, many, quick)]


async def _by_moves(folder: Path, quick: bool) -> list[Row]:
    source, count = folder / "originals.db", 3 if quick else _ORIGINALS
    ids = await originals(source, [(opening(n), long_record(age, n)) for age in (10, 1000) for n in range(count)])
    young, old = ([some[n % count] for n in range(100)] for some in (ids[:count], ids[count:]))
    return [await _compare("A move from move 1,000 on, against one from move 10 on", source, young, old, quick)]


async def _compare(what: str, source: Path, small: list[int], large: list[int], quick: bool) -> Row:
    """Two bots take turns to play the same moves in the same positions, one interaction at a time."""
    async with Loopback(check_limits=False) as first, Loopback(check_limits=False) as second:
        sides = []
        for name, discord, copies in (("small", first, small), ("large", second, large)):
            crowd = Crowd(stock(discord, source.with_name(name), source, copies, text_only=True))
            bot = await discord.serve(source.with_name(name))
            await bot.logged("The judge is warm")
            sides.append((crowd, Meter(bot)))
        for _ in range(_SPELLS):
            for crowd, meter in sides:
                await meter.flat_out(crowd.tap, 0.1 if quick else 0.5, at_once=1)
    (before, cpu_before), (after, cpu_after) = ((median(m.times(only_moves=True)), m.cpu_each) for _, m in sides)
    result = (
        f"{after / before:.2f}× ({after * 1000:.1f} against {before * 1000:.1f} ms; CPU {cpu_after / cpu_before:.2f}×)"
    )
    return Row(what, result, "under 1.5×", max(after / before, cpu_after / cpu_before) < 1.5)


async def _one_writer(folder: Path, quick: bool) -> list[Row]:
    """Only the transactions, which is the part that shard processes cannot do side by side."""
    source, duels = folder / "originals.db", 3 if quick else 30
    await originals(whole := folder / "whole" / "highlander.db", [(opening(n), whole_duel(n)) for n in range(duels)])
    length = query(whole.parent, "SELECT avg(entries) FROM matches")[0][0]
    used = "SELECT (page_count - freelist_count) * page_size"
    used += " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    size = (query(whole.parent, used)[0][0] - query(folder / "empty", used)[0][0]) / duels

    ids = await originals(source, [(opening(n), random_moves(10, n)) for n in range(_ORIGINALS)])
    async with Loopback() as discord:
        tables = stock(discord, folder, source, [ids[n % len(ids)] for n in range(_OPEN)], text_only=True)
    database = await Database.open(folder / "highlander.db")
    try:
        matches, rng = App(database).matches, random.Random(0)
        spent = [await _write_move(matches, number, table, rng) for number, table in enumerate(tables, 1)]
    finally:
        await database.close()
    return [
        Row(
            "Moves that one SQLite writer commits, with their pings' receipts",
            f"{len(spent) / sum(spent):,.0f} a second",
        ),
        Row(f"Disk for a finished match, of {length:.0f} moves on average", f"{size / 1000:.0f} kB"),
    ]


async def _write_move(matches: MatchService, number: int, table: PlayerPair, rng: random.Random) -> float:
    match = await matches.match(number)
    requester = Requester(match.waiting_on, match.server_id, table.channel, number)
    chosen = moves.token(rng.choice((await matches.view(requester)).legal))
    began = time.perf_counter()
    await matches.play(requester, match.version, [chosen])
    spent = time.perf_counter() - began
    for queued in (await delivery.next_batch(matches, number)).posts:
        began = time.perf_counter()
        await delivery.mark_done(matches, match, queued, message_id=1)
        spent += time.perf_counter() - began
    return spent
