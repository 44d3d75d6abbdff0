import random

import pytest

from bot.engine import FORMATS, OTHER, Rules, legal_actions, play, start
from bot.engine import actions as a
from bot.engine.forced import forced_moves
from tests.support.invariants import random_action, with_other_secrets
from tests.support.positions import position, starter_decks

ATTACKED = (
    "A hand: Upper Left Attack{} | B endurance: 20 {} | {} | A: attack Upper Left Attack{} | A: end | B: exert defense"
)


def forced(*, endurance="Thrust", setup="B hand: Thrust", head_shot=False):
    more, how = (", Head Shot", " (with Head Shot)") if head_shot else ("", "")
    return [type(action) for action, _ in forced_moves(position(ATTACKED.format(more, endurance, setup, how)), "B")]


def test_a_search_with_nothing_that_covers_the_attack_is_closed():
    assert forced() == forced(endurance="Lower Right Block") == [a.Decline]
    assert forced(endurance="Upper Left Block") == []


def test_the_only_move_is_still_asked_for_if_a_hand_might_have_had_another():
    state = play(position(ATTACKED.format("", "Thrust", "B hand: Thrust", "")), a.Decline("B")).state
    assert legal_actions(state, "B") == [a.Take("B")] and not list(forced_moves(state, "B"))


def test_with_no_hand_the_hit_is_taken_unless_it_ends_the_duel():
    assert forced(setup="B ability: 15")[:2] == [a.Decline, a.Take]
    assert forced(setup="B ability: 15", head_shot=True) == [a.Decline]


@pytest.mark.parametrize("setup", ["card Odd: situation | A in-play: Odd", "table"])
def test_nothing_is_forced_where_a_player_may_act_by_hand(setup):
    assert forced(setup=setup) == []


@pytest.mark.parametrize("format", FORMATS)
def test_whether_a_step_is_forced_does_not_depend_on_the_movers_hand(format):
    decks, rng, seen = starter_decks(format), random.Random(0), 0
    for number in range(8):
        pair = rng.choice(decks), rng.choice(decks)
        state = start(Rules(format, FORMATS[format].options), pair, str(number)).state
        while seat := state.to_move:
            other = with_other_secrets(state, OTHER[seat], rng)
            if other.player(seat).exerted == state.player(seat).exerted:  # which the step itself names
                steps = [next((type(action) for action, _ in forced_moves(one, seat)), None) for one in (state, other)]
                assert steps[0] == steps[1]
                seen += steps[0] is not None
            state = play(state, random_action(legal_actions(state, seat), rng)).state
    assert seen
