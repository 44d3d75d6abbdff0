"""Drawing the board and the hand, over every position of some duels between two built-in opponents."""

import time
from collections.abc import Callable
from functools import partial

from benchmarks.table import Row, percentile
from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.engine import Played, Rules, legal_actions, play, start, view
from bot.opponent import choose
from bot.render.duel.pictures import Picture, board_picture, hand_picture
from bot.render.duel.words import Names

_MOST_MS, _MOST_BYTES = 50, 150_000


def run(quick: bool) -> list[Row]:
    decks = [freeze(starter.deck, "classic", shipped_catalog()) for starter in starters("classic")]
    boards: list[Callable[[], Picture]] = []
    hands: list[Callable[[], Picture]] = []
    for number in range(1 if quick else len(decks)):
        # New names each duel, as in use, so that not all the text is cached.
        names: Names = {"A": f"Challenger {number}", "B": f"Defender {number}"}
        state = start(Rules("classic"), (decks[number], decks[number - 3]), str(number)).state
        while state.to_move:
            seen, legal = view(state, state.to_move), legal_actions(state, state.to_move)
            boards.append(partial(board_picture, view(state, None), names))
            hands.append(partial(hand_picture, seen, legal))
            played = play(state, choose(seen, legal))
            assert isinstance(played, Played)
            state = played.state
    first, _ = _timed(boards[0])
    rows = [Row("First board of a process, with fonts to load", f"{first:.0f} ms")]
    for what, pictures in (("Board", boards), ("Hand", hands)):
        times, sizes = zip(*map(_timed, pictures), strict=True)
        slow = percentile(times, 0.99)
        result = f"median {percentile(times, 0.5):.1f} ms, 99th percentile {slow:.1f} ms"
        rows.append(Row(f"{what} picture, {len(times):,} positions: CPU", result, "under 50 ms", slow < _MOST_MS))
        rows.append(
            Row(f"{what} picture, largest", f"{max(sizes) / 1000:.0f} kB", "under 150 kB", max(sizes) < _MOST_BYTES)
        )
    return rows


def _timed(draw: Callable[[], Picture]) -> tuple[float, int]:
    """Milliseconds of CPU, and bytes."""
    began = time.process_time()
    size = len(draw().png)
    return (time.process_time() - began) * 1000, size
