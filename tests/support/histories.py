"""Events played out by chance, for the tests of pairing."""

import random
from collections import Counter

from bot.pairing import History, Played, pair


def entered(count):
    return History(tuple(f"p{seed}" for seed in range(1, count + 1)))


def told(players, *rounds, **fields):
    """A history in short. In a round, `ab` is a win for a, who went first, `a<b` a loss, `a=b` a draw and `a` a bye."""
    results = {"": "win", "<": "loss", "=": "draw"}
    played = [
        Played(round, word[0], word[-1], results[word[1:-1]]) if word[1:] else Played(round, word, None, "bye")
        for round, words in enumerate(rounds, 1)
        for word in words.split()
    ]
    return History(tuple(players), tuple(played), **fields)


def tables(next_round):
    """The pairings in short, whoever goes first."""
    return " ".join("".join(sorted(filter(None, pairing))) for pairing in next_round.pairings)


def losses(history):
    return Counter(match.loser for match in history.played if match.loser)


def extra_firsts(history):
    counts = Counter()
    for match in history.played:
        if match.opponent:
            counts[match.player] += 1
            counts[match.opponent] -= 1
    return counts


def points(history):
    counts = Counter()
    for match in history.played:
        counts[match.player] += {"win": 3, "bye": 3, "draw": 1, "loss": 0}[match.result]
        if match.opponent:
            counts[match.opponent] += {"win": 0, "draw": 1, "loss": 3}[match.result]
    return counts


def play_out(count, system, seed, *, rounds=None, draws=0, drops=0, late=0, swaps=0):
    """Each history with its next round, until the event is over. The options are chances: for a match, or a round."""
    chance = random.Random(f"{count} {seed}")
    history = entered(count)
    for _ in range(200):
        next_round = pair(history, system, rounds)
        yield history, next_round
        if next_round.done:
            return
        round = next_round.round
        places = [player for pairing in next_round.pairings for player in pairing]
        named = [at for at, player in enumerate(places) if player]
        if chance.random() < swaps:
            one, other = chance.sample(named, 2)
            places[one], places[other] = places[other], places[one]
        played = [
            Played(round, player, opponent, _result(chance, draws) if opponent else "bye")
            for player, opponent in zip(places[::2], places[1::2], strict=True)
        ]
        history = history._replace(played=(*history.played, *played))
        while chance.random() < drops:
            history = history._replace(drops={chance.choice(history.players): round, **history.drops})
        while round < 4 and chance.random() < late:
            name = f"p{len(history.players) + 1}"
            history = history._replace(players=(*history.players, name), joined={**history.joined, name: round + 1})
    raise AssertionError("The event did not end.")


def _result(chance, draws):
    return "draw" if chance.random() < draws else chance.choice(["win", "loss"])
