"""The real `highlander serve` with a full library on each of 100 servers."""

import asyncio
import itertools
import random
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from benchmarks.load.crowd import Meter, Sample, megabytes
from benchmarks.serving import has_model
from benchmarks.table import Row, percentile
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import shipped_catalog
from bot.catalog.imports.exact import exact_rows
from bot.catalog.sheet_writing import write_sheet
from bot.service.library.files import export_cards, import_file, preview_file
from bot.service.library.library import Library, Person
from bot.service.library.saving import MOST_APPROVED
from bot.store.database import Database
from bot.store.opening import connect
from bot.text import fold
from bot.vocabulary import GEMS, SQUARES
from simulator.limits import walk
from simulator.loopback.server import Interaction, Loopback

_RATE = 20
_JUDGE = Person(1, "judge")


def run(quick: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder), *((3, 300, 1) if quick else (100, MOST_APPROVED, 30))))


async def _measure(data: Path, server_count: int, size: int, seconds: float) -> list[Row]:
    cards, rng, users = _cards(size), random.Random(1), itertools.count(1_000_000)
    personas = [card.title for card in cards if card.kind == "persona"]
    async with Loopback(check_limits=False) as discord:
        servers = [discord.add_server() for _ in range(server_count)]
        channels = [discord.add_channel(server) for server in servers]
        file_rows = await _import(data, servers[0], cards)
        _copy(data, servers[0], servers[1:])
        model = {"HIGHLANDER_MODEL": "", "HF_HUB_OFFLINE": "1"} if has_model() else {}
        bot = await discord.serve(data, **model)
        await bot.logged("The judge is warm", 300)

        def ask(command: str, **options: object) -> Interaction:
            return discord.slash(next(users), rng.choice(channels), command, **options)

        async def timed(call: Interaction) -> Sample:
            await call
            del discord.calls[call.token]
            seconds = time.perf_counter() - call.sent_at if call.deferred else call.seconds
            return Sample(seconds, False, call.deferred, False)

        async def autocomplete() -> Sample:
            title = rng.choice(cards).title
            sample = await timed(call := ask("card", focused="name", name=title[: rng.randint(0, len(title))]))
            assert any("Library" in choice["name"] for choice in call.data["choices"]), call.data
            return sample

        async def persona_autocomplete() -> Sample:
            title = rng.choice(personas)
            sample = await timed(call := ask("persona", focused="name", name=title[: rng.randint(0, len(title))]))
            assert call.data["choices"]
            return sample

        async def search() -> Sample:
            sample = await timed(call := ask("cards", **_search_for(rng.choice(cards), rng)))
            assert "library" in call.text, call.text
            return sample

        async def look_up() -> Sample:
            title = rng.choice(cards).title
            sample = await timed(call := ask("card", name=rng.choice((title, title[:3] + title[4:]))))
            assert call.message["embeds"], call.text
            return sample

        async def build() -> Sample:
            call = await ask("deck build", deck="type2.basic")
            kinds = next(part for part in walk(call.message["components"]) if "options" in part)
            kind = rng.choice(("attack", "event", "situation", "edge"))
            return await timed(discord.use(call.user, call.message, kinds, [kind]))

        async def row(what: str, tap: Callable[[], Awaitable[Sample]], rate: float, target: int = 0) -> Row:
            await tap()  # Fills the caches.
            await (meter := Meter(bot)).at_rate(tap, rate, max(seconds, 3 / rate))
            median, p99, worst = (1000 * percentile(meter.times(), share) for share in (0.5, 0.99, 1))
            measure = f"{what}, {len(meter.samples):,} at {rate} a second"
            result = f"median {median:.1f} ms, p99 {p99:.1f} ms, slowest {worst:.0f} ms"
            result += f"; CPU {1000 * meter.cpu_each:.1f} ms each" if tap is not build else ""
            return Row(measure, result, f"p99 under {target} ms", p99 < target) if target else Row(measure, result)

        rows = [
            await row("`/card` autocomplete", autocomplete, _RATE, 20),
            await row("`/persona` autocomplete", persona_autocomplete, _RATE, 20),
            await row("`/cards` search", search, _RATE // 2, 100),
            await row("`/card`, half of them misspelt", look_up, _RATE // 4),
            await row("A kind of card in the deck builder", build, 1),
        ]
        memory = megabytes(bot)
        assert not bot.errors, bot.errors
    loaded = "with the search model" if model else "without the search model, which is not at hand"
    disk = (data / "highlander.db").stat().st_size / 1e6
    return [
        *rows,
        Row(f"Memory after all of that, {loaded}", f"{memory:.0f} MB", "under 500 MB", memory < 500),
        Row(f"Disk for {size:,} cards on each of {server_count} servers", f"{disk:,.0f} MB"),
        *file_rows,
    ]


def _cards(count: int) -> list[CardRecord]:
    """Shipped cards under new titles, with 50 words of text each. Half are generic."""
    rng, catalog = random.Random(0), shipped_catalog()
    models = [card for card in catalog if card.origin == "shipped" and not card.basic]
    words = sorted({word for card in models for word in fold(card.summary).split() if len(word) > 3})
    titles: dict[str, None] = {}
    while len(titles) < count:
        titles[" ".join(rng.sample(words, rng.randint(2, 3))).title()] = None
    cards = []
    for title in titles:
        model = rng.choice(models)
        owners = (title,) if model.kind == "persona" else rng.choice(((), (rng.choice(catalog.personas).name,)))
        grid = model.grid or (rng.choice(SQUARES) if model.lacks_grid else "")
        text, gems = " ".join(rng.choices(words, k=50)), tuple(rng.choices(GEMS[1:], k=2))
        made = {"title": title, "owners": owners, "grid": grid, "printed_text": text, "gems": gems}
        cards.append(replace(model, set="Library", part="", number="", reprint_of="", aliases=(), **made))
    return cards


def _search_for(card: CardRecord, rng: random.Random) -> dict[str, object]:
    """One to three things that are true of the card."""
    facts = {
        "words": rng.choice(card.printed_text.split()),
        "kind": "plot" if card.plot else card.kind,
        "owner": next(iter(card.owners), ""),
        "set": card.set,
        "square": next(iter(card.squares), ""),
        "damage": card.damage,
        "gem": card.gems and card.gems[0],
    }
    return dict(rng.sample([fact for fact in facts.items() if fact[1]], rng.randint(1, 3)))


async def _import(data: Path, server: int, cards: Sequence[CardRecord]) -> list[Row]:
    database = await Database.open(data / "highlander.db")
    library, rows = Library(database, data, time.time), []
    try:
        for into, file_type in ((server, "csv"), (1, "xlsx")):
            file = write_sheet(exact_rows(cards), file_type, "Cards", {})
            times = [time.perf_counter()]
            preview = await preview_file(library, into, _JUDGE.id, file)
            times.append(time.perf_counter())
            done, _ = await import_file(library, into, _JUDGE, file, preview.digest)
            times.append(time.perf_counter())
            exported = await export_cards(library, into, file_type)
            times.append(time.perf_counter())
            assert exported.cards == len(done.changes.added) == len(cards), done.card_list.skipped[:3]
            result = "preview {:.1f} s, import {:.1f} s, export {:.1f} s".format(
                *(end - start for start, end in itertools.pairwise(times))
            )
            rows.append(Row(f"{len(cards):,} cards as {file_type.upper()}, {len(file) / 1e6:.1f} MB", result))
    finally:
        await database.close()
    return rows


def _copy(data: Path, source: int, servers: Sequence[int]) -> None:
    """Gives each server the source's library."""
    with closing(connect(data / "highlander.db")) as connection:
        connection.execute("BEGIN")
        for server in servers:
            (shift,) = connection.execute("SELECT max(number) FROM library_versions").fetchone()
            for table in ("library_versions", "library_cards"):
                changed = {"server_id": str(server), "number": f"number + {shift}"}
                columns = [changed.get(row[1], row[1]) for row in connection.execute(f"PRAGMA table_info({table})")]
                connection.execute(
                    f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE server_id = {source}"
                )
        connection.execute("COMMIT")
