import random
from fractions import Fraction

import pytest

from bot.errors import UserError
from bot.pairing import MAX_PLAYERS, SYSTEMS, Contradiction, Played, opponents, pair, standings
from tests.support.histories import entered, losses, play_out, points, told

ROUGH = {"draws": 0.15, "drops": 0.25, "late": 0.25, "swaps": 0.2}
LAST_LOSS = {"single": 1, "double": 2}


def still_in(history, system):
    lost = losses(history)
    return {p for p in history.players if p not in history.drops and lost[p] != LAST_LOSS.get(system)}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rough_event_is_paired_soundly_to_its_end(system):
    # A round robin off its schedule takes a matching in each of its many rounds.
    for count in [*range(2, 21), 33, 64] if system == "round-robin" else range(2, 65):
        for round, (history, next_round) in enumerate(play_out(count, system, 0, **ROUGH), 1):
            paired = [player for pairing in next_round.pairings for player in pairing if player]
            assert next_round.round == round and next_round.done == (not paired)
            assert len(paired) == len(set(paired)) and set(paired) <= still_in(history, system)
            if paired:
                byes = [opponent is None for _, opponent in next_round.pairings]
                assert not byes[0] and byes == sorted(byes)
                assert system in LAST_LOSS or set(paired) == still_in(history, system)
        table = standings(history, system)
        assert sorted(row.player for row in table) == sorted(history.players)
        assert {row.player for row in table if not row.out} == still_in(history, system)
        assert all(row.points == points(history)[row.player] for row in table)
        if system in LAST_LOSS:
            assert still_in(history, system) <= {table[0].player}


@pytest.mark.parametrize("system", SYSTEMS)
def test_neither_the_order_of_the_results_nor_the_names_matter(system):
    for count in (5, 12, 17):
        for history, next_round in play_out(count, system, 1, **ROUGH):
            name = {player: player[::-1] for player in history.players} | {None: None}
            played = [m._replace(player=name[m.player], opponent=name[m.opponent]) for m in history.played]
            random.Random(count).shuffle(played)
            other = history._make(
                [
                    tuple(map(name.get, history.players)),
                    tuple(played),
                    *({name[p]: round for p, round in rounds.items()} for rounds in (history.drops, history.joined)),
                ]
            )
            assert pair(other, system).pairings == [(name[a], name[b]) for a, b in next_round.pairings]
            assert standings(other, system) == [r._replace(player=name[r.player]) for r in standings(history, system)]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "history",
    [
        told(""),
        told("a"),
        told("abc", drops={"a": 0, "b": 0, "c": 0}),
        told("abcd", "ad bc", drops=dict.fromkeys("abcd", 1)),
        told("abcd", "ad bc", drops=dict.fromkeys("bcd", 1)),
    ],
)
def test_an_event_ends_with_one_player_or_none(system, history):
    assert pair(history, system, 5)[1:] == (True, [])
    assert len(standings(history, system)) == len(history.players)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_late_entry_waits_for_its_round_and_gains_nothing(system):
    history = told("abcde", "ad bc", joined={"e": 3})
    assert "e" not in sum(pair(history, system, 4).pairings, ())
    history = history._replace(joined={"e": 2})
    assert "e" in sum(pair(history, system, 4).pairings, ())
    assert next(row.points for row in standings(history, system) if row.player == "e") == 0


def test_rounds_that_a_player_sat_out_earn_nothing():
    history = told("abc", "ab c", "ac", "ca", "ba c")
    assert {row.player: row.points for row in standings(history, "swiss")} == {"a": 6, "b": 3, "c": 9}


def test_ties_are_broken_by_schedule_then_the_opponents_schedule_then_seed():
    history = told("edcba", "ab cd e", "a<c e=b d")
    table = standings(history, "swiss")
    assert [(row.player, row.points, row.schedule) for row in table] == [
        ("c", 6, Fraction(3, 2)),
        ("e", 4, Fraction(1, 2)),
        ("d", 3, 3),
        ("a", 3, Fraction(7, 4)),
        ("b", 1, Fraction(7, 4)),
    ]
    assert table[-1] == ("b", 1, 0, 1, 1, 0, Fraction(7, 4), Fraction(9, 8), 4, False)
    assert opponents(history, "b") == [
        (1, "a", "loss", 3, 2, Fraction(3, 2), Fraction(7, 4)),
        (2, "e", "draw", 4, 2, 2, Fraction(1, 2)),
    ]
    assert [row.player for row in standings(told("dcba", "ab cd"), "swiss")] == list("cadb")
    *_, (history, _) = play_out(40, "swiss", 0)
    keys = [(-row.points, -row.schedule, -row.opponents_schedule, row.seed) for row in standings(history, "swiss")]
    assert keys == sorted(keys) != sorted(keys, key=lambda key: (*key[:2], key[3]))


@pytest.mark.parametrize(
    ("history", "system", "words"),
    [
        (told("abc", "ab ac"), "swiss", "a has two results in round 1"),
        (told("abc", "ab b"), "swiss", "b has two results in round 1"),
        (told("ab", "az"), "swiss", "z is not entered"),
        (told("ab", "aa"), "swiss", "cannot play themselves"),
        (told("ab", "ab", "ba", drops={"b": 1}), "swiss", "dropped after round 1"),
        (told("abc", "ab", "bc"), "single", "knocked out in round 1"),
        (told("abc", "ab", "cb", "b"), "double", "knocked out in round 2"),
        (told("ab")._replace(played=(Played(0, "a", "b", "win"),)), "swiss", "begin at round 1"),
    ],
)
def test_a_contradiction_is_refused_with_the_result_at_fault(history, system, words):
    for function in (pair, standings):
        with pytest.raises(Contradiction, match=words) as caught:
            function(history, system)
        assert caught.value.match == history.played[-1]


def test_entries_are_checked():
    with pytest.raises(UserError, match="a is entered 2 times"):
        pair(told("aba"), "swiss")
    with pytest.raises(UserError, match=f"at most {MAX_PLAYERS}"):
        pair(entered(MAX_PLAYERS + 1), "swiss")
