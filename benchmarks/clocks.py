"""The timekeeper's tick among few idle matches and among many."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.table import Row
from bot.service.app import App
from bot.service.clocks.limits import DAY
from bot.store import clocks
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.matches import rows


async def _fill(connection: Connection, matches: int) -> None:
    now = time.time()
    for n in range(matches):
        row = rows.Match(
            server_id=n, channel_id=n, offered_in=n, status="playing", packed_rules=b"", clock="3d", a_id=2 * n + 1,
            a_name="a", b_id=2 * n + 2, made_at=now, moved_at=now,
        )  # fmt: skip
        match_id = (await rows.add(connection, row)).id
        await clocks.save(connection, clocks.Clock(match_id, 3 * DAY, 3 * DAY, "A", now, due_at=now + DAY + n))


async def _ticks(folder: Path, sizes: tuple[int, int]) -> list[float]:
    databases = [await Database.open(folder / f"{size}.db") for size in sizes]
    try:
        keepers = [App(database).timekeeper for database in databases]
        for database, keeper, size in zip(databases, keepers, sizes, strict=True):
            await database.write(_fill, size)
            keeper.heartbeat.connected(0)
        taken: list[list[float]] = [[], []]
        for _ in range(200):  # in turn, so that both meet the same noise
            for keeper, samples in zip(keepers, taken, strict=True):
                start = time.perf_counter()
                await keeper.tick(1, lambda server: True)
                samples.append(time.perf_counter() - start)
        return [median(samples) for samples in taken]
    finally:
        for database in databases:
            await database.close()


def run(quick: bool) -> list[Row]:
    sizes = (100, 2_000 if quick else 100_000)
    with tempfile.TemporaryDirectory() as folder:
        few, many = asyncio.run(_ticks(Path(folder), sizes))
    return [
        Row(f"A clock tick among {sizes[1]:,} idle matches, median", f"{many * 1000:.2f} ms"),
        Row(f"The same, against {sizes[0]}", f"{many / few:.2f}×", "under 1.5×", many / few < 1.5),
    ]
