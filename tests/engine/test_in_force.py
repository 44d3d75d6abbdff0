"""The effects in force: each names its card, and ends when it says that it will."""

import pytest

from bot.engine.effects.in_force import effects_in_force
from tests.support.duels import position

HANDS = "format classic\nA hand: 9 Thrust\nB hand: 9 Thrust\n"


def listed(text):
    return [(e.seat, e.says, e.source, e.ends) for e in effects_in_force(position(text))]


def turns(count):
    """Moves that pass so many turns, from the first."""
    return "".join(f"{'AB'[n % 2]}: exert nothing\n{'AB'[n % 2]}: end draw 0\n" for n in range(count))


@pytest.mark.parametrize(
    ("seat", "ends"),
    [
        ("A", ["with turn 5", "with turn 5", "with {A}'s next turn", "with {A}'s next turn", "with this turn", None]),
        ("B", ["with turn 6", "with turn 6", "with turn 6", "with {B}'s next turn", "with {B}'s next turn"]),
    ],
)
def test_an_effect_for_three_turns_counts_down(seat, ends):
    for passed, end in enumerate(ends):
        found = listed(f"{HANDS}A: effect {seat} restrict dodge for 3 turns (for Hex)\n{turns(passed)}")
        assert found == ([(seat, f"{{{seat}}} cannot play a dodge", "Hex", end)] if end else [])


def test_the_text_of_a_card_in_play_is_listed_until_it_is_nullified():
    table = f"{HANDS}B in play: Quality Blade\n"
    assert listed(table) == [("B", "{B} has a +1 modifier to Ability", "Quality Blade", "when its card leaves play")]
    ((_, says, _, ends),) = listed(f"{table}A: effect B nullify object\n")
    assert (says, ends) == ("{B}'s Quality Blade is nullified", "when it leaves play, or an effect restores it")


def test_a_card_that_lasts_two_turns_leaves_when_its_effect_says():
    cards = "card Hex: situation; does while opponent restrict dodge; lasts 2 turns\nA in play: Hex\n"
    ends = [[end.partition("latest ")[2] for *_, end in listed(HANDS + cards + turns(n))] for n in range(5)]
    assert ends == [["with turn 4"], ["with {B}'s next turn"], ["with {B}'s next turn"], ["with this turn"], []]


def test_what_waits_for_an_attack_or_an_adjustment_says_so():
    waiting = f"{HANDS}A: effect A attack-damage +1 for 2 attacks (for Edge)\nA: effect B damage 2 (for Bolt)\n"
    adjustment = "once it is counted, at {B}'s next Ability Adjustment"
    assert [found[2:] for found in listed(waiting)] == [("Edge", "after those 2 attacks"), ("Bolt", adjustment)]
    assert [found[1:] for found in listed(f"{waiting}A: attack Thrust\n")][:2] == [
        ("{A}'s next attack does +1 damage", "Edge", "with that attack"),
        ("{A}'s attack 1 does +1 damage", "Edge", "when that attack is resolved"),
    ]
