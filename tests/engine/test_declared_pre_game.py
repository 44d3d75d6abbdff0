"""A Persona or a Pre-Game card on its player's word can be refused, as a card that is played can."""

import pytest

from bot.engine import Card, Deck, Refusal, Rules, play, restore, start, view
from bot.engine import actions as a
from bot.engine.effects.phrases import parse_effect
from tests.support.odd_cards import BASICS

CARDS = tuple(BASICS) * 4


def persona(name="Methos", kind="persona", text="while me hand-size +2"):
    return Card(name, kind, traits=("declared",), text=(parse_effect(text),))


def after(opening, *actions):
    state, events = opening
    for action in actions:
        played = play(state, action)
        assert not isinstance(played, Refusal), played
        state, events = played.state, events + played.events
    assert restore(events) == state
    return state


def passing(seat):
    return a.Exert(seat, "nothing"), a.End(seat)


def hand_limits(state):
    return [view(state, None).side(seat).hand_limit for seat in "AB"]


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("first", "AB")
def test_each_players_can_be_refused_alone_and_the_other_stays_open(table, first):
    opening = start(Rules(table=table), (Deck(CARDS, (persona(),)), Deck(CARDS, (persona("Kell"),))), "1", first)
    assert hand_limits(opening.state) == [17, 17]
    assert "Methos" in view(opening.state, "B").a.claims[0] and "Kell" in view(opening.state, "A").b.claims[0]
    assert hand_limits(after(opening, a.Contest("A"))) == [17, 15]
    assert hand_limits(after(opening, a.Contest("B"))) == [15, 17]
    for order in "AB", "BA":
        assert hand_limits(after(opening, *map(a.Contest, order))) == [15, 15]


def test_it_can_be_refused_after_its_players_turn_and_not_after_the_opponent_has_moved():
    opening = start(Rules(), (Deck(CARDS, (persona(),)), Deck(CARDS)), "1", "A")
    assert len(after(opening, *passing("A")).a.hand) == 17
    refused = after(opening, *passing("A"), a.Contest("B"))
    assert (refused.to_move, len(refused.a.hand), hand_limits(refused)) == ("A", 15, [15, 15])
    assert isinstance(play(after(opening, *passing("A"), *passing("B")), a.Contest("B")), Refusal)


@pytest.mark.parametrize("text", ["on turn me win", "on use opponent reveal", "while me allow see-hidden"])
def test_text_that_a_refusal_could_not_take_back_is_never_in_force(text):
    opening = start(Rules(), (Deck(CARDS, (persona(text=text),)), Deck(CARDS)), "1", "A")
    assert opening.state.cards["A:Methos"].text == ()


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("listed", [(), (Card("Methos", "persona", automation="manual"),)])
def test_it_can_be_declared_in_the_middle_of_a_duel(table, listed):
    opening = start(Rules(table=table), (Deck(CARDS, listed), Deck(CARDS)), "1", "B")
    moves = *passing("B"), a.Declare("A", persona())
    declared = after(opening, *moves)
    assert (hand_limits(declared), len(declared.a.in_play), len(declared.a.hand)) == ([17, 15], 1, 15)
    assert "one Persona" in play(declared, a.Declare("A", persona("Kell"))).reason
    assert "in play already" in play(declared, a.Declare("A", persona(text="while me hand-size +9"))).reason
    refused = after(opening, *moves, a.Contest("B"))
    assert (hand_limits(refused), len(refused.a.in_play)) == ([15, 15], len(listed))
    assert hand_limits(after(opening, *moves, a.Contest("B"), moves[-1], a.Uphold("A"))) == [17, 15]


def test_a_spent_one_stays_spent_and_six_is_the_most():
    opening = start(Rules(), (Deck(CARDS), Deck(CARDS)), "1", "A")
    once = a.Declare("A", persona("Charm", "pregame", "on spend me draw 1"))
    assert "cannot come back" in play(after(opening, once, a.Use("A", "Charm")), once).reason
    six = after(opening, *(a.Declare("A", persona(f"Charm {n}", "pregame")) for n in range(6)))
    assert "at most 6" in play(six, once).reason


def test_a_weapon_on_its_players_word_is_no_weapon_once_refused():
    axe = Card("Axe", "pregame", traits=("declared",), weapon="off-hand", hands=1)
    opening = start(Rules(), (Deck(CARDS, (axe,)), Deck(CARDS)), "1", "A")
    assert opening.state.cards["A:Axe"] == axe
    assert not after(opening, a.Contest("B")).cards["A:Axe"].weapon
