import random

import pytest

from bot.pairing import Played, bracket, pair, standings, usual_rounds
from tests.support.histories import entered, losses, play_out, tables, told

BOTH = pytest.mark.parametrize(("system", "last_loss"), [("single", 1), ("double", 2)])


def ranking(history, system):
    return "".join(row.player for row in standings(history, system))


@BOTH
@pytest.mark.parametrize("draws", [0, 0.2])
def test_all_but_the_champion_go_out_at_their_last_loss(system, last_loss, draws):
    for count in range(2, 65):
        (_, opening), *_, (history, last) = play_out(count, system, 0, draws=draws)
        size = 2 ** usual_rounds(count)
        assert [a for a, b in opening.pairings if not b] == list(history.players[: size - count])
        assert all(int(a[1:]) + int(b[1:]) == size + 1 for a, b in opening.pairings if b)
        champion, *others = (row.player for row in standings(history, system))
        lost = losses(history)
        assert lost[champion] < last_loss and all(lost[player] == last_loss for player in others)
        assert set(history.played[-1].players) == {champion, others[0]}
        matches = bracket(history, system)
        assert all(len({m.player, m.opponent} & {champion, others[0]}) == 2 for m in matches if m.side == "final")
        if not draws:
            assert last.round - 1 <= (usual_rounds(count) if system == "single" else 2 * usual_rounds(count) + 1)
            went_out = {match.loser: match.round for match in history.played}
            assert [went_out[p] for p in others] == sorted((went_out[p] for p in others), reverse=True)


@BOTH
def test_after_drops_only_the_final_mixes_the_brackets(system, last_loss):
    for count in range(2, 65):
        for history, next_round in play_out(count, system, 1, draws=0.1, drops=0.5):
            lost = losses(history)
            left = [p for p in history.players if lost[p] < last_loss and p not in history.drops]
            assert next_round.done == (len(left) < 2)
            assert len(left) == 2 or all(lost[a] == lost[b] for a, b in next_round.pairings if b)


@BOTH
def test_any_consistent_history_is_played_to_a_champion(system, last_loss):
    for seed in range(300):
        chance = random.Random(seed)
        history = entered(chance.randint(2, 14))
        for round in range(1, 100):
            lost = losses(history)
            left = [p for p in history.players if lost[p] < last_loss and p not in history.drops]
            pairings = pair(history, system).pairings
            assert {player for pairing in pairings for player in pairing} <= {*left, None}
            assert bool(pairings) == any(b for _, b in pairings) == (len(left) > 1)
            if not pairings:
                break
            if chance.random() < 0.4:
                chosen = chance.sample(left, chance.randint(1, len(left)))
                pairings = list(zip(chosen[::2], [*chosen[1::2], None], strict=False))
            played = [Played(round, a, b, chance.choice(["win", "loss", "draw"]) if b else "bye") for a, b in pairings]
            drops = {chance.choice(left): round} if chance.random() < 0.1 else {}
            history = history._replace(played=(*history.played, *played), drops={**history.drops, **drops})
        assert not pairings and set(left) <= {standings(history, system)[0].player}
        assert len(bracket(history, system)) == len(history.played)


def test_the_bracket_is_fixed_by_seed():
    assert tables(pair(told("abcdefgh"), "single")) == "ah de bg cf"
    assert tables(pair(told("abcdefgh", "ha de bg cf"), "single")) == "dh bc"


@BOTH
def test_byes_need_not_be_written_down(system, last_loss):
    assert pair(told("abcdef", "de cf"), system) == pair(told("abcdef", "de cf a b"), system)


def test_a_drawn_match_is_played_again_and_the_other_goes_first():
    assert pair(told("abcd", "a=d bc"), "single").pairings == [("d", "a")]
    assert ranking(told("abcd", "a=d bc", "da", "bd"), "single") == "bdac"


def test_the_final_is_played_again_only_if_the_unbeaten_player_loses_it():
    rounds = ["ad bc", "ab cd", "bc"]
    assert pair(told("abcd", *rounds, "ab"), "double").done
    history = told("abcd", *rounds, "ba")
    assert tables(pair(history, "double")) == "ab"
    assert [(match.round, match.side, match.result) for match in bracket(history, "double")][2:] == [
        (2, "winners", "win"),
        (2, "losers", "win"),
        (3, "losers", "win"),
        (4, "final", "win"),
        (5, "final", None),
    ]
    assert ranking(told("abcd", *rounds, "ba", "ba"), "double") == "bacd"


def test_a_loser_crosses_to_the_other_half():
    history = told("abcdefgh", "ah de bg cf", "ad bc eh fg")
    assert tables(pair(history, "double")) == "ab ce df"


def test_the_champion_is_first_whatever_the_points():
    table = standings(told("abcd", "ad bc", "ab cd", "b=c", "b=c", "bc", "ab"), "double")
    assert [(row.player, row.points) for row in table[:2]] == [("a", 9), ("b", 8)]
    table = standings(told("abcd", "ad bc", "ab cd", *["b=c"] * 4, "bc", "ab"), "double")
    assert [(row.player, row.points) for row in table[:2]] == [("a", 9), ("b", 10)]


def test_how_far_a_player_got_is_the_stage_and_not_the_round():
    history = told("abcdefgh", "ah de b=g cf", "ad b=g", "bg", "bc", "ab")
    assert ranking(history, "single")[:5] == "abcdg"


def test_a_drop_gives_the_next_opponent_a_bye():
    assert tables(pair(told("abcdefgh", "ah de bg cf", drops={"d": 1}), "single")) == "bc a"
    assert tables(pair(told("abcdefgh", "ah de bg cf", drops={"d": 1, "b": 1}), "single")) == "ac"


def test_a_double_elimination_does_not_end_while_another_player_has_one_loss():
    history = told("abcd", "ad bc", "ab cd", drops={"b": 2})
    assert tables(pair(history, "double")) == "ac"
    assert tables(pair(told("abcd", "ad bc", "ab cd", drops={"a": 2}), "double")) == "bc"


def test_a_champion_who_then_leaves_is_still_first():
    assert ranking(told("abcd", "ad bc", "ba", drops={"b": 2}), "single") == "bacd"


def test_a_replaced_pairing_keeps_the_rest_of_the_bracket():
    assert tables(pair(told("abcdefgh", "ag de bh cf"), "single")) == "ad bc"
    assert tables(pair(told("abcdefgh", "ga de hb cf"), "single")) == "dg ch"


def test_a_corrected_result_leaves_a_double_elimination_playable():
    # a had been given round 1, so round 2 mixed the brackets.
    history = told("abcd", "da bc", "ab cd")
    assert tables(pair(history, "double")) == "ad bc"
