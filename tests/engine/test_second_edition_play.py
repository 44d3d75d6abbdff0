"""The 2nd Edition's primitives in a dealt match: what stays secret, and what rests on a player's word."""

import pytest
from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_card
from bot.engine import Refusal, legal_actions, log, play, view
from bot.engine import actions as a
from bot.engine.effects.phrases import parse_condition, parse_effect, write_effect
from bot.engine.effects.table import describe_text
from bot.engine.notation import read_card, write_card
from bot.errors import UserError
from tests.support.duels import check_duel

CARDS = [card for card in shipped_catalog() if card.page]


def after(position):
    return check_duel(position.replace(" | ", "\n"))[-1]


def dealt(state):
    return replace(state, rules=replace(state.rules, analysis=False))


@pytest.mark.parametrize(
    ("setup", "attack"),
    [
        ("A in-play: Fabulous Freebirds", "Bloodied Nose"),
        ("card Claw: attack MC; does this defense-cost defense", "Claw"),
        ("", "Upper Center Attack: Promo"),
    ],
)
def test_a_hidden_attacks_kind_and_text_show_nowhere(setup, attack):
    def seen(name):
        power = ", power" * ("Promo" in attack)
        steps = check_duel(
            f"{setup}\nA hand: {attack}, Thrust\nB hand: Upper Left Block\n"
            f"A: effect A may-hide\nA: attack {name} (hidden{power})\nA: end"
        )
        state = steps[-1].state
        return view(state, "B"), legal_actions(state, "B"), [log(step.events, "B") for step in steps]

    assert seen(attack) == seen("Thrust")


def test_a_mode_is_asked_for_whatever_the_hand_holds():
    card = "card Fork: situation; does on use me discard 1 dodge mode 1 if holding dodge; does on use me draw 1 mode 2"
    for hand in ("Thrust", "Dodge"):
        assert after(f"{card} | A in-play: Fork | A hand: {hand} | A: use Fork").state.choice.kind == "mode"


@pytest.mark.parametrize("phrase", ["opponent holding dodge", "either played attack"])
def test_no_condition_asks_for_the_other_players_secret(phrase):
    with pytest.raises(UserError, match="secret"):
        parse_condition(phrase)


def test_unknown_gems_are_counted_on_the_players_word_and_can_be_refused():
    state = dealt(after("A hand: Mercenary Henchmen | A: play Mercenary Henchmen | A: end").state)
    asked = play(state, a.Choose("B", "agree")).state
    assert view(asked, "B").choice.options[:3] == ("0", "1", "2")
    counted = play(asked, a.Choose("B", "2")).state
    assert view(counted, None).b.adjustments == ((-1, "Mercenary Henchmen"),)
    refused = play(counted, a.Contest("A")).state
    assert (refused.choice, view(refused, None).b.adjustments) == (asked.choice, ((-3, "Mercenary Henchmen"),))


def test_a_grid_declared_in_a_match_keeps_the_text_and_can_be_refused():
    state = dealt(after("A hand: Pickpocket | A: advance").state)
    state = play(state, a.Declare("A", read_card("Pickpocket: special attack MC"))).state
    assert state.cards["A:Pickpocket"].does("reveal")
    state = play(state, a.Attack("A", "Pickpocket")).state
    assert not isinstance(play(state, a.Contest("B")), Refusal)


@pytest.mark.parametrize("record", CARDS, ids=lambda card: card.full_name)
def test_a_card_reads_back_from_its_line_and_each_effect_has_a_sentence(record):
    card = engine_card(record)
    assert read_card(write_card(card)) == replace(card, summary="")
    for effect in card.text:
        assert parse_effect(write_effect(effect)) == effect
        assert set(describe_text(effect, "X")).isdisjoint("{}~")
