"""Interactions a turn, in whole duels between the starter decks on the simulated Discord."""

import asyncio
import random
import tempfile
from collections import Counter
from itertools import groupby
from pathlib import Path

from benchmarks.table import Row
from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.engine import FORMATS, Played, Rules, State, play, start
from bot.engine.actions import Action, Choose
from bot.service.matches.challenges import Terms
from bot.service.servers import change_settings
from bot.store.matches.rows import Participant
from simulator.in_process.harness import simulate
from simulator.in_process.tapping import tap_duel
from simulator.starting import start_from

_TARGET = 3.5


def run(quick: bool) -> list[Row]:
    totals = {format: Counter[str]() for format in FORMATS}
    duels = 3 if quick else 200
    for number in range(duels):
        format = list(FORMATS)[number % len(FORMATS)]
        with tempfile.TemporaryDirectory() as folder:
            totals[format] += asyncio.run(_duel(Path(folder), format, number))
    whole = sum(totals.values(), Counter[str]())
    met = whole["taps"] <= _TARGET * whole["turns"]
    rows = [Row(f"Interactions a turn, {duels} duels of {whole['turns']:,} turns", _means(whole), f"{_TARGET}", met)]
    return rows + [Row(f"The same, {format}", _means(total)) for format, total in totals.items()]


def _means(total: Counter[str]) -> str:
    return f"{total['taps'] / total['turns']:.2f}, against {total['singly'] / total['turns']:.2f} move by move"


async def _duel(folder: Path, format: str, seed: int) -> Counter[str]:
    rng, rules = random.Random(seed), Rules(format, FORMATS[format].options)
    first, second = (freeze(rng.choice(starters(format)).deck, format, shipped_catalog()) for _ in range(2))
    opening = start(rules, (first, second), str(seed))
    async with simulate(folder, ["match"]) as sim:
        users = {"A": sim.user("alice"), "B": sim.user("bob")}
        await change_settings(sim.database, sim.server.id, text_only=True)
        with sim.env._bot_scope():
            players = (Participant(user.id, user.name) for user in users.values())
            terms = Terms(sim.server.id, sim.channel.id, rules, "none")
            match = (await start_from(sim.bot.app.matches, terms, *players, opening)).match
        await sim.settle()
        taps = await tap_duel(sim, match.id, users)
        async with sim.bot.app.matches.read(match.id) as tx:
            actions = [action for entry in await tx.entries() for action in entry.actions]
            return Counter(taps=taps, turns=tx.state.turn.number, singly=_singly(opening.state, actions))


def _singly(state: State, actions: list[Action]) -> int:
    """What the same duel takes with one tap to open each panel and one for each move, or set of discards."""
    taps = len(list(groupby(action.seat for action in actions)))
    for action in actions:
        taps += not (
            isinstance(action, Choose) and state.choice and state.choice.kind == "cards" and state.choice.picked
        )
        played = play(state, action)
        assert isinstance(played, Played)
        state = played.state
    return taps
