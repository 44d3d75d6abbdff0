"""A Swiss round, as one matching in which the bye is an extra player."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from bot.pairing.history import History, Pairing
from bot.pairing.matching import Edge, cheapest_pairs
from bot.pairing.scores import first_and_second, with_tie_breaks


class _Cost(NamedTuple):
    """What is wrong with a pairing, the worst first."""

    earlier_byes: int = 0
    earlier_meetings: int = 0
    bye_claim: int = 0  # Twice the points, and one more after a missed round. Two costs would not fit the weights.
    squared_gap: int = 0
    places_below_bye: int = 0
    uneven_firsts: int = 0
    places_from_usual_opponent: int = 0


def swiss_round(history: History) -> list[Pairing]:
    scores = with_tie_breaks(history)
    players = sorted(history.present(history.next_round), key=lambda player: scores[player].rank)
    if len(players) < 2:
        return []
    ranked = [scores[player] for player in players]
    met = [Counter(meeting.opponent for meeting in score.meetings) for score in ranked]
    level_with = Counter(score.points for score in ranked)
    widest = max(score.extra_firsts for score in ranked) - min(score.extra_firsts for score in ranked)

    costs: dict[Edge, _Cost] = {}
    for (high, one), (low, other) in combinations(enumerate(ranked), 2):
        # Among equal scores the top half meets the bottom half. Otherwise the nearest in the standings meet.
        usual_distance = level_with[one.points] // 2 if one.points == other.points else 1
        costs[high, low] = _Cost(
            earlier_meetings=met[high][players[low]],
            squared_gap=(one.points - other.points) ** 2,
            # The further apart two players' counts are, the more their match evens them out.
            uneven_firsts=widest - abs(one.extra_firsts - other.extra_firsts),
            places_from_usual_opponent=abs(low - high - usual_distance),
        )
    bye = len(players)
    if bye % 2:
        for place, score in enumerate(ranked):
            claim = 2 * score.points + (score.rounds < history.next_round - 1)
            costs[place, bye] = _Cost(score.byes, bye_claim=claim, places_below_bye=bye - 1 - place)

    pairs = cheapest_pairs(bye + bye % 2, costs)
    matches = [first_and_second(players[high], players[low], scores) for high, low in pairs if low != bye]
    return [*matches, *((players[high], None) for high, low in pairs if low == bye)]
