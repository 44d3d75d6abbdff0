from fractions import Fraction
from itertools import permutations
from unittest import mock

import pytest
from msgspec.structs import replace

from bot.engine import legal_actions, play, view
from bot.engine.actions import Attack, Defend, Exert, GoOn
from bot.engine.prospects import prospects
from bot.errors import UserError
from bot.opponent.odds import Chance, odds
from bot.render.duel.odds import odds_text
from tests.support.positions import position

MASTER = "format master | A attributes: 3 3 3 3 3 | B attributes: 3 2 3 3 3"
THRUST = "A hand: Thrust | A: attack Thrust | A: end"
SEVEN = "Upper Left Block, Lower Center Block, Back Away [Amanda], 4 Thrust"
HIDDEN = "A hand: {0} | A: effect A may-hide | A: attack {0} (hidden) | A: end"


def chances(state, **asked):
    return odds(view(state, state.to_move), prospects(state, state.to_move), **asked)


def by_brute_force(state, succeeds):
    """The share of all orders of the Endurance, and of its reshuffle, in which the engine itself succeeds."""
    side = state.to_move.lower()
    player, results = getattr(state, side), []
    for order in set(permutations(player.endurance)):
        for reshuffle in set(permutations(player.discard)):
            with mock.patch("bot.engine.model.chance.shuffled", return_value=reshuffle):
                results.append(succeeds(replace(state, **{side: replace(player, endurance=order)})))
    return Fraction(sum(results), len(results))


def search_finds(state):
    seat = state.to_move
    state = play(state, Exert(seat, "defense" if state.pending_against(seat) else "attack")).state
    while not any(isinstance(action, Attack | Defend) for action in legal_actions(state, seat)):
        if GoOn(seat) not in legal_actions(state, seat):
            return False
        state = play(state, GoOn(seat)).state
    return True


@pytest.mark.parametrize(
    "duel",
    [
        f"B endurance: {SEVEN} | {THRUST}",
        f"B endurance: {SEVEN} | B is: disarmed | {THRUST}",
        f"B endurance: {SEVEN} | A hand: Master's Attack [Amanda] | A: attack Master's Attack [Amanda] | A: end",
        f"B endurance: Upper Left Block, 7 Thrust | B in-play: Tessa | {THRUST}",
        f"B endurance: 2 Thrust | B discard: {SEVEN} | {THRUST}",
        f"{MASTER} | options urgent | B endurance: {SEVEN} | {THRUST}",
        f"{MASTER} | options urgent | B endurance: Thrust | B discard: {SEVEN} | {THRUST}",
        "B hand: Upper Left Block | B endurance: 4 Thrust, Master's Attack [Amanda], 2 Lower Left Attack, Thrust | "
        f"{THRUST} | B: defend Upper Left Block",
    ],
)
def test_a_search_agrees_with_the_engine_over_every_shuffle(duel):
    state = position(duel)
    (found,) = chances(state)
    assert 0 < found.chance < 1
    assert found.chance == by_brute_force(state, search_finds)


def test_a_hidden_attack_gives_odds_by_square_and_nothing_away():
    cards = {"Upper Right Attack": "upper right", "Thrust": "middle center", "Lower Right Attack": "lower right"}
    states = {card: position(f"B endurance: {SEVEN} | {HIDDEN.format(card)}") for card in cards}
    (told,) = {tuple(chances(state)) for state in states.values()}
    for card, square in cards.items():
        assert [c.chance for c in told if square in c.what] == [by_brute_force(states[card], search_finds)]
    assert "Hidden" in told[0].note


@pytest.mark.parametrize("piles", ["A endurance: {}", "A endurance: One | A discard: {}"])
@pytest.mark.parametrize("wanted", [1, 2])
def test_a_test_agrees_with_the_engine_over_every_shuffle(piles, wanted):
    cards = "card One: event; icons strength | card Two: event; icons strength strength | card Nil: event; icons spirit"
    state = position(f"{MASTER} | options primal | {cards} | A hand: Thrust | {piles.format('One, Two, 4 Nil')}")

    def reaches(state):
        return play(state, Attack("A", "Thrust", primal=wanted)).state.a.chain[0].primal >= wanted

    expected = by_brute_force(state, reaches)
    assert chances(state, icons=wanted, attribute="STR")[0].chance == expected == chances(state)[wanted].chance


def test_a_test_under_way_counts_what_is_left():
    cards = "card One: event; icons strength | card Nil: event; icons spirit"
    piles = "A hand: Thrust | A endurance: One, 3 Nil, One"
    state = position(f"{MASTER} | options primal | {cards} | {piles} | A: attack Thrust (primal)")
    assert [found.chance for found in chances(state)] == [Fraction(1, 2)]


def test_a_named_card():
    state = position("A endurance: Master's Attack [Amanda], 19 Thrust")
    assert chances(state, card="master’s  attack")[0].chance == Fraction(1, 4)
    with pytest.raises(UserError, match="Did you mean Thrust"):
        chances(state, card="thurst")


def test_an_exertion_that_cannot_be_made_says_why():
    (found,) = chances(position("A: exert nothing"))
    assert found.chance is None and "already" in found.note


@pytest.mark.parametrize(
    ("duel", "asked", "words"),
    [
        ("table", {}, "table mode"),
        ("A hand: Thrust", {"icons": 1}, "Master Format"),
        (MASTER, {"attribute": "s"}, "Name one"),
        (MASTER, {"icons": -1}, "1 to 20"),
    ],
)
def test_refusals(duel, asked, words):
    with pytest.raises(UserError, match=words):
        chances(position(duel), **asked)


def test_rounding_never_promises_too_much():
    text = odds_text([Chance("a", Fraction(99999, 100000)), Chance("b", Fraction(1)), Chance("c", Fraction(1, 3))])
    assert text.splitlines()[:4] == ["a: over 99.9%", "b: certain", "c: 33.3% (1/3)", "Exactly: 99999/100000."]


def test_the_cases_of_a_hidden_attack_share_one_heading():
    text = odds_text([Chance(f"It stops it, if it is to {where}", Fraction(1, 2)) for where in ("left", "right")])
    assert text.splitlines()[:3] == ["It stops it, if it is…", "• to left: 50.0% (1/2)", "• to right: 50.0% (1/2)"]
