"""Whole random duels on one core: each move lists the legal moves, then plays one."""

import random
from statistics import median
from time import process_time

from msgspec.structs import replace

from benchmarks.table import Row
from bot.catalog.catalog import load_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.engine import FORMATS, Deck, Played, Rules, legal_actions, play, start
from bot.engine.actions import End


def run(quick: bool) -> list[Row]:
    rows = []
    for name, format in FORMATS.items():
        decks = [freeze(starter.deck, name, load_catalog()) for starter in starters(name)]
        # A shared machine's pace drifts, so the figure is the middle one of five runs.
        speeds = sorted(_moves_a_second(Rules(name, format.options), decks, 5 if quick else 300) for _ in range(5))
        result = f"{speeds[2]:,.0f} moves/s (runs from {speeds[0]:,.0f} to {speeds[-1]:,.0f})"
        rows.append(Row(f"Random `{name}` duels", result, "5,000", speeds[2] >= 5000))
    basics = freeze(starters("type2")[0].deck, "type2", load_catalog())
    ratio = _late_against_early(basics, 3 if quick else 40)
    return [
        *rows,
        Row("A move around turn 200, against turn 10", f"{ratio:.2f}×", "no slower (within 5%)", ratio < 1.05),
    ]


def _moves_a_second(rules: Rules, decks: list[Deck], duels: int) -> float:
    rng, moves, began = random.Random(1), 0, process_time()
    for seed in range(duels):
        state = start(rules, (rng.choice(decks), rng.choice(decks)), str(seed)).state
        while seat := state.to_move:
            played = play(state, rng.choice(legal_actions(state, seat)))
            assert isinstance(played, Played)
            state, moves = played.state, moves + 1
    return moves / (process_time() - began)


def _late_against_early(deck: Deck, duels: int) -> float:
    """Real duels end long before turn 200, so here no damage lands and no head is taken."""
    endless = Deck(tuple(card for card in deck.cards if card.faces))
    rng, positions = random.Random(2), {10: [], 200: []}
    for seed in range(duels):
        state = start(Rules(exhaustion=0), (endless, endless), str(seed)).state
        while state.turn.number <= 205:
            action = rng.choice(legal_actions(state, state.to_move))
            action = End(action.seat) if isinstance(action, End) else action
            for around, kept in positions.items():
                if abs(state.turn.number - around) <= 5:
                    kept.append((state, action))
            state = _healed(play(state, action).state)
    return median(_cost(positions[200]) / _cost(positions[10]) for _ in range(9))


def _healed(state):
    a, b = (replace(player, status=replace(player.status, pending=())) for player in (state.a, state.b))
    return replace(state, a=a, b=b)


def _cost(positions) -> float:
    began = process_time()
    for state, action in positions:
        legal_actions(state, action.seat)
        play(state, action)
    return (process_time() - began) / len(positions)
