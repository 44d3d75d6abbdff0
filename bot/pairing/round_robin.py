"""A round robin, by the circle method for as long as the results follow it."""

from collections import Counter
from collections.abc import Sequence

from bot.pairing.history import History, Pairing
from bot.pairing.matching import cheapest_pairs
from bot.pairing.scores import first_and_second, scores_of

Match = tuple[str, str]


def round_robin_round(history: History) -> list[Pairing]:
    present = history.present(history.next_round)
    met = {pair for match in history.played for pair in (match.players, match.players[::-1])}
    here = set(present)
    to_play: list[list[Match]] = []
    on_schedule = True
    for round in _schedule(history):
        if left := [match for match in round if match not in met and here.issuperset(match)]:
            to_play.append(left)
            on_schedule = on_schedule and met.isdisjoint(round)
    if not to_play:
        return []
    matches = to_play[0] if on_schedule else _catch_up(history, present, to_play)
    # All who have no match get a bye, so the players who were there throughout end with equally many.
    playing = {player for match in matches for player in match}
    return [*matches, *((player, None) for player in present if player not in playing)]


def _schedule(history: History) -> list[list[Match]]:
    """Every round's matches. Each player goes first in half of theirs, to within one."""
    circle = _circle(history)
    return [
        [
            (first, second)
            for first, second in ((circle[one], circle[other]) for one, other in _places(len(circle), round))
            if first is not None and second is not None
        ]
        for round in range(len(circle) - 1)
    ]


def _places(size: int, round: int) -> list[tuple[int, int]]:
    """The places that meet, in a circle of an even size whose last place stays put."""
    last = size - 1
    places = [((round + step) % last, (round - step) % last) for step in range(1, size // 2)]
    alternating = [pair[::-1] if table % 2 else pair for table, pair in enumerate(places)]
    return [(last, round) if round % 2 else (round, last), *alternating]


def _circle(history: History) -> list[str | None]:
    """The players, placed so that the schedule begins with round 1 as it was played, whoever paired it."""
    opening = [(match.player, match.opponent) for match in history.by_round().get(1, []) if match.opponent is not None]
    placed = {player for match in opening for player in match}
    rest = [player for player in history.starters() if player not in placed]
    bye: list[Pairing] = [(rest.pop(), None)] if len(rest) % 2 else []
    pairings = [*bye, *opening, *((rest[seed], rest[-1 - seed]) for seed in range(len(rest) // 2))]
    circle: list[str | None] = [None] * (2 * len(pairings))
    if pairings:
        for (one, other), pairing in zip(_places(len(circle), 0), pairings, strict=True):
            circle[one], circle[other] = pairing
    return circle


def _catch_up(history: History, present: Sequence[str], to_play: Sequence[Sequence[Match]]) -> list[Match]:
    """As many matches as can be played, above all for those with the most left, after a late entry or a change."""
    seeds = {player: seed for seed, player in enumerate(present)}
    left = Counter(player for round in to_play for match in round for player in match)
    most = max(left.values())
    costs = {
        (seeds[one], seeds[other]): (
            (left[one] < most) + (left[other] < most),
            2 * most - left[one] - left[other],
            wait,
        )
        for wait, round in enumerate(to_play)
        for one, other in round
    }
    scores = scores_of(history)
    return [first_and_second(present[a], present[b], scores) for a, b in cheapest_pairs(len(present), costs)]
