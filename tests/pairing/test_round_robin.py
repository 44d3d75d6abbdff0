from collections import Counter
from itertools import combinations

import pytest

from bot.pairing import Played, pair
from tests.support.histories import extra_firsts, play_out, told


def meetings(history):
    return Counter(frozenset(match.players) for match in history.played if match.opponent)


def byes(history):
    return Counter(match.player for match in history.played if match.result == "bye")


@pytest.mark.parametrize("count", [*range(2, 26), 47, 64])
def test_everyone_meets_once_in_the_fewest_rounds(count):
    *_, (history, last) = play_out(count, "round-robin", 0, draws=0.2)
    assert last.round - 1 == count - 1 + count % 2
    assert meetings(history) == Counter(map(frozenset, combinations(history.players, 2)))
    assert byes(history) == Counter(history.players if count % 2 else ())
    assert set(map(abs, extra_firsts(history).values())) == {1 - count % 2}


@pytest.mark.parametrize("options", [{}, {"late": 0.4}, {"swaps": 0.3}], ids=["alone", "late entries", "swaps"])
def test_after_drops_the_rest_still_meet_and_have_equal_byes(options):
    for count in range(2, 15):
        for seed in range(4):
            *_, (history, last) = play_out(count, "round-robin", seed, drops=0.2, **options)
            stayed = [player for player in history.players if player not in history.drops]
            assert set(map(frozenset, combinations(stayed, 2))) <= set(meetings(history))
            if "swaps" not in options:
                assert max(meetings(history).values()) == 1
            if not options:
                assert last.round - 1 <= count - 1 + count % 2
            # A bye stands in for a match, so nobody had more chances of points than the rounds they were there for.
            chances = Counter(player for match in history.played for player in match.players)
            assert all(chances[player] == last.round - history.joined.get(player, 1) for player in stayed)


def finish(history):
    while not (next_round := pair(history, "round-robin")).done:
        played = [Played(next_round.round, a, b, "win" if b else "bye") for a, b in next_round.pairings]
        history = history._replace(played=(*history.played, *played))
    return history


@pytest.mark.parametrize(("players", "opening"), [("abcdefgh", "ab dc eh gf"), ("abcdefg", "a gb cd fe")])
def test_a_first_round_paired_by_hand_costs_no_extra_round(players, opening):
    history = finish(told(players, opening))
    assert history.next_round == 8 and max(map(abs, extra_firsts(history).values())) <= 1


def test_a_late_entry_plays_in_every_round_until_they_have_caught_up():
    history = finish(told("abcdefg", "af be cd", "fd ec ab", joined={"g": 3}))
    assert history.next_round == 9 and not byes(history)["g"]


def test_a_drop_before_round_one_leaves_no_gap():
    assert finish(told("abcde", drops={"c": 0})).next_round == 4
