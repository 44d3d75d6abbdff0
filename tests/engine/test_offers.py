"""What the menus leave out, and how refusals and the log are worded."""

import pytest

from bot.engine import legal_actions, play
from bot.engine.actions import Attack, Exert
from bot.engine.effects.phrases import parse_effect
from bot.engine.effects.table import describe
from tests.support.positions import position

SEARCH = Exert("B", "defense")


@pytest.mark.parametrize(
    ("setup", "offered"),
    [
        ("A hand: Stalk | A: attack Stalk", False),
        ("card Dart: ranged attack MC; does this undodgeable | A hand: Dart | A: attack Dart", False),
        ("A hand: TS-084 | A: attack TS-084", True),
        ("A hand: Stalk | A: attack Stalk | A: effect B allow defend-anything", True),
        ("card Alert: block all; does this allow defend-anything | A hand: Stalk | A: attack Stalk", True),
        ("A hand: Thrust, TS-086 | A: effect A may-hide | A: attack Thrust (hidden, with TS-086)", True),
    ],
)
def test_a_search_for_a_defense_is_offered_unless_nothing_could_stop_a_face_up_attack(setup, offered):
    state = position(f"{setup} | A: end".replace(" | ", "\n"))
    assert (SEARCH in legal_actions(state, "B")) == offered
    assert play(state, SEARCH).state.choice.kind == "defense"


def test_the_refusal_of_a_hidden_attack_names_the_power_that_stops_it():
    state = position("A persona: Duncan\nA hand: Thrust\nB hand: Thrust\nA: attack Thrust (power)\nA: end\nB: take")
    assert "(Duncan MacLeod)" in play(state, Attack("B", "Thrust", hidden=True)).reason


@pytest.mark.parametrize(
    ("phrase", "sentence"),
    [
        ("me extra-attack 1", "Ann gains 1 attack opportunity"),
        ("me extra-attack 5", "Ann gains 5 attack opportunities"),
        ("me extra-special 2", "Ann may play 2 more Special Cards"),
        ("me hide for attack", "Ann plays their next attack Hidden"),
        ("me discard 3 attack", "Ann discards 3 attacks"),
        ("me retrieve 2 ally", "Ann retrieves 2 Allies from the Discard Pile"),
        ("on use me refill max 99", "Ann draws up to the hand limit"),
        ("me unblockable for attack", "Ann's next attack cannot be blocked"),
        ("me attack-damage +1 for 2 turns", "Each attack by Ann does +1 damage, for 2 turns"),
        (
            "me exert-only for additional if second",
            "Ann's next additional attack allows no new defense from the hand, if it is not the turn's first",
        ),
    ],
)
def test_an_effect_reads_as_a_person_would_say_it(phrase, sentence):
    assert describe(parse_effect(phrase), "Ann") == sentence
