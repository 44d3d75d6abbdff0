"""The built-in opponent against random players, in mirror duels with the seats swapped."""

from benchmarks.table import Row
from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.engine import FORMATS, SEATS, Rules
from simulator.random_players import drawing, uniform, wins


def run(quick: bool) -> list[Row]:
    rows: list[Row] = []
    times: list[float] = []
    for format, described in FORMATS.items():
        rules = Rules(format, described.options)
        decks = [freeze(starter.deck, format, shipped_catalog()) for starter in starters(format)]
        for rival, name, seeds in ((uniform, "a random player", 500), (drawing, "a random player who draws", 200)):
            seeds = 24 if quick else seeds
            won = sum(wins(rules, decks[n % len(decks)], n, s, rival, times) for n in range(seeds) for s in SEATS)
            share = won / (2 * seeds)
            target = ("85% or more", share >= 0.85) if rival is uniform else ("", None)
            rows.append(Row(f"Opponent against {name}, {format}", f"{share:.1%} of {2 * seeds:,} duels", *target))
    slowest = f"{max(times) * 1000:.0f} ms (mean {sum(times) / len(times) * 1000:.2f} ms)"
    return [*rows, Row("Opponent's slowest move", slowest, "under 1 s", max(times) < 1)]
