import random
import sys
from collections import Counter
from itertools import combinations

import pytest

from bot.errors import UserError
from bot.pairing import MAX_PLAYERS, MAX_SWISS_ROUNDS, Played, pair, standings, usual_rounds
from bot.pairing.matching import cheapest_pairs
from tests.support.histories import entered, extra_firsts, play_out, points, tables, told


def every_pairing(players):
    if not players:
        yield []
    for at in range(1, len(players)):
        for rest in every_pairing(players[1:at] + players[at + 1 :]):
            yield [(players[0], players[at]), *rest]


def faults_of(history):
    """Scores a round by the documented priorities, the worst fault first."""
    met = Counter(frozenset(match.players) for match in history.played)
    rounds = Counter(player for match in history.played for player in match.players)
    score, firsts = points(history), extra_firsts(history)
    place = {row.player: at for at, row in enumerate(standings(history, "swiss"))}

    def faults(pairings):
        matches = [(a, b) for a, b in pairings if b]
        byes = [a for a, b in pairings if not b]
        return (
            sum(met[frozenset([player])] for player in byes),
            sum(met[frozenset(match)] for match in matches),
            sum(score[player] for player in byes),
            sum(rounds[player] < history.next_round - 1 for player in byes),
            sum((score[a] - score[b]) ** 2 for a, b in matches),
            sum(-place[player] for player in byes),
            sum((firsts[a] + 1) ** 2 + (firsts[b] - 1) ** 2 for a, b in matches) + sum(firsts[p] ** 2 for p in byes),
        )

    return faults


@pytest.mark.parametrize("count", range(2, 10))
def test_no_other_pairing_is_better(count):
    for seed in range(12 if count < 8 else 3):
        rough = {"draws": 0.2, "drops": 0.1, "late": 0.15 * (count < 8), "swaps": 0.3}
        for history, next_round in play_out(count, "swiss", seed, rounds=count + 2, **rough):
            if not next_round.done:
                faults, firsts = faults_of(history), extra_firsts(history)
                players = [player for player in history.players if player not in history.drops]
                best = min(
                    faults([(b, a) if b and firsts[b] < firsts[a] else (a, b) for a, b in pairings])
                    for pairings in every_pairing(players + [None] * (len(players) % 2))
                )
                assert faults(next_round.pairings) == best


def test_the_usual_rounds_bring_no_rematch_or_second_bye():
    for count in range(2, 65):
        *_, (history, last) = play_out(count, "swiss", 2, draws=0.1)
        assert last.round == usual_rounds(count) + 1
        assert max(Counter(frozenset(match.players) for match in history.played).values()) == 1
        assert max(map(abs, extra_firsts(history).values())) <= 4


def test_usual_rounds():
    assert [usual_rounds(count) for count in (0, 1, 2, 3, 4, 5, 8, 9, 256)] == [1, 1, 1, 2, 2, 3, 3, 4, 8]


def test_in_round_one_the_top_half_meets_the_bottom_half():
    assert tables(pair(told("abcdefghi"), "swiss")) == "ae bf cg dh i"


def test_everyone_has_a_bye_before_anyone_has_a_second():
    *_, (history, _) = play_out(5, "swiss", 0, rounds=10)
    byes = [match.player for match in history.played if match.result == "bye"]
    assert len(set(byes[:5])) == len(set(byes[5:])) == 5


def test_the_bye_goes_to_the_last_player_unless_that_forces_a_rematch():
    history = told("abcde", "ab cd e")
    assert pair(history, "swiss").pairings[-1] == (standings(history, "swiss")[-1].player, None)
    # c is last, but a and b have met.
    assert tables(pair(told("abc", "ab", joined={"c": 2}), "swiss")) == "ac b"


def test_a_missed_round_does_not_earn_the_bye_but_the_lowest_score_still_does():
    assert pair(told("abcde", "ac bd", joined={"e": 2}), "swiss").pairings[-1] == ("d", None)
    assert pair(told("abcde", "a=c b=d", joined={"e": 2}), "swiss").pairings[-1] == ("e", None)
    rejoined = told("abcde", "ac bd e", "ab ec")  # c and d have no points, and d sat out round 2
    assert pair(rejoined, "swiss").pairings[-1] == ("c", None)


def test_scores_and_going_first_never_outweigh_a_rematch():
    # Only another a-b and c-d would even out who goes first, and keep the scores close too.
    history = told("abcd", "a=b c=d", *["a b"] * 20)
    assert not {"ab", "cd"} & set(tables(pair(history, "swiss", 30)).split())


def test_a_rematch_changes_who_goes_first():
    assert pair(told("ab", "ab"), "swiss", 2).pairings == [("b", "a")]
    assert pair(told("abcd", "ab", "ca bd", drops={"c": 2, "d": 2}), "swiss", 3).pairings == [("b", "a")]


def test_it_plays_the_rounds_asked_for_and_no_more():
    history = told("ab", "ab", "ba", "ab")
    assert [pair(history, "swiss", rounds).done for rounds in (2, 3, 4)] == [True, True, False]
    for rounds in (0, MAX_SWISS_ROUNDS + 1):
        with pytest.raises(UserError, match=f"1 to {MAX_SWISS_ROUNDS} rounds"):
            pair(history, "swiss", rounds)


def test_the_largest_costs_fit_the_library():
    history = entered(MAX_PLAYERS - 1)
    rounds = range(1, MAX_SWISS_ROUNDS)
    played = [Played(r, *match) for r in rounds for match in (("p1", "p2", "win"), ("p3", None, "bye"))]
    pairings = pair(history._replace(played=tuple(played)), "swiss", MAX_SWISS_ROUNDS).pairings
    assert len(pairings) == MAX_PLAYERS // 2 and ("p3", "p1") in pairings


def test_no_sum_of_lesser_costs_outweighs_a_greater():
    # The one way round the cost at (0, 1) takes a huge lesser cost in every pair.
    ring = {(at, (at + 1) % 40): (0, 10**9 * (at % 2)) for at in range(40)} | {(0, 1): (1, 0)}
    assert cheapest_pairs(40, ring) == [(0, 39), *((at, at + 1) for at in range(1, 39, 2))]


def test_ties_fall_the_same_way_on_every_run_and_with_either_library(monkeypatch):
    chance = random.Random(0)
    fields = [{edge: (chance.randrange(3),) for edge in combinations(range(size), 2)} for size in range(20, 40)]

    def run():
        return [cheapest_pairs(size, costs) for size, costs in enumerate(fields, 20)]

    first = run()
    assert run() == run() == first
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert run() == first
