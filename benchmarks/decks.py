"""Reading and checking decks: the usual ones, the largest allowed, and files that must be refused."""

import io
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from benchmarks.table import Row, percentile
from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.files.reading import read_deck
from bot.catalog.decks.files.writing import FILE_TYPES, write_deck
from bot.catalog.decks.rules.check import check_deck
from bot.catalog.decks.starters import starters
from bot.errors import UserError

TARGET_MS = 50


def run(quick: bool) -> list[Row]:
    catalog = shipped_catalog()
    rounds = 2 if quick else 20

    def read_and_check(data: bytes, format: str = "master") -> None:
        check_deck(read_deck(data, catalog).deck, format, catalog)

    def row(measure: str, jobs: list[Callable[[], object]]) -> Row:
        samples = [ms for job in jobs for ms in _timed(job, rounds)]
        p50, p99 = percentile(samples, 0.5), percentile(samples, 0.99)
        return Row(measure, f"p50 {p50:.1f} ms, p99 {p99:.1f} ms", f"under {TARGET_MS} ms", p99 < TARGET_MS)

    rows = [row("Check a starter deck", [partial(check_deck, s.deck, s.format, catalog) for s in starters()])]
    for file_type in FILE_TYPES:
        files = [write_deck(s.deck, s.name, file_type, catalog) for s in starters("master")]
        rows.append(row(f"Read and check a .{file_type} deck", [partial(read_and_check, data) for data in files]))
    typos = write_deck(starters("master")[0].deck, "", "txt", catalog).replace(b"Attack", b"Atack")
    rows.append(row("Read and check a deck with every attack misspelt", [partial(read_and_check, typos)]))

    names = [card.full_name for card in catalog if card.kind != "persona"]
    lists = ["Richie\n" + "".join(f"1 {names[n % len(names)]}\n" for n in range(size)) for size in (100, 1000)]
    small, large = (min(_timed(partial(read_and_check, text.encode()), rounds)) for text in lists)
    rows.append(Row("A deck of 1,000 lines against 100", f"{large / small:.1f}×", "under 15×", large / small < 15))
    slowest = max(min(_timed(partial(read_and_check, data), 2)) for data in _hostile_files())
    rows.append(Row("Slowest refusal of a bomb, entities or absurd counts", f"{slowest:.0f} ms"))
    return rows


def _timed(job: Callable[[], object], rounds: int) -> list[float]:
    """Milliseconds for each round, after one that fills the caches."""
    samples = []
    for _ in range(rounds + 1):
        start = time.perf_counter()
        with suppress(UserError):
            job()
        samples.append((time.perf_counter() - start) * 1000)
    return samples[1:]


def _hostile_files() -> list[bytes]:
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50_000_000)
    entities = b'<!DOCTYPE deck [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><deck>&b;</deck>'
    return [bomb.getvalue(), entities, b"999999999999 Thrust", b"1 Thrust\n" * 100_000, b"x" * 1_000_001]
