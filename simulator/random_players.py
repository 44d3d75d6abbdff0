"""Players who move at random, and a duel between one of them and the built-in opponent."""

import random
import time
from collections.abc import Callable, Sequence

from bot.engine import Action, Deck, Played, Rules, Seat, legal_actions, play, start, view
from bot.engine.actions import End
from bot.opponent import choose

Rival = Callable[[Sequence[Action], random.Random], Action]

_MOST_MOVES = 5000


def uniform(legal: Sequence[Action], rng: random.Random) -> Action:
    return rng.choice(legal)


def drawing(legal: Sequence[Action], rng: random.Random) -> Action:
    """As `uniform`, but its one way to end the turn is to draw to its limit."""
    endings = [action for action in legal if isinstance(action, End)]
    return rng.choice([action for action in legal if action not in endings[1:]])


def wins(rules: Rules, deck: Deck, seed: int, seat: Seat, rival: Rival, times: list[float]) -> bool:
    """Whether the built-in opponent, in `seat`, beats `rival`. Adds the seconds of each of its moves to `times`.

    A duel that is drawn or does not end counts as lost.
    """
    state, rng = start(rules, (deck, deck), str(seed)).state, random.Random(seed)
    for _ in range(_MOST_MOVES):
        if state.to_move is None:
            break
        began = time.perf_counter()
        legal = legal_actions(state, state.to_move)
        if state.to_move == seat:
            action = choose(view(state, seat), legal)
            times.append(time.perf_counter() - began)
        else:
            action = rival(legal, rng)
        played = play(state, action)
        assert isinstance(played, Played), played
        state = played.state
    return state.outcome is not None and state.outcome.winner == seat
