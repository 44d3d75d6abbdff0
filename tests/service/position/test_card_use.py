"""Whether a held card can be played, and why not."""

import pytest
from msgspec.structs import replace

from bot.engine import SEATS, Card, play
from bot.engine import actions as a
from bot.engine.claims import MOST_CONTESTS
from bot.engine.effects.in_force import effects_in_force
from bot.judge.entries import load_rulebook
from bot.service.matches.match_view import MatchView
from bot.service.position.card_use import NO_REASON, use_of
from bot.service.position.known import Known
from bot.service.position.looking import cards_held
from tests.service.position.test_properties import DUELS, positions
from tests.support.duels import position
from tests.support.invariants import with_other_secrets


def use(state, name, seat="A", exerted=False):
    known = Known.of(state, seat)
    return use_of(known, next(card for card in known.own.known if card.name == name), exerted)


def reasons(*args, **kwargs):
    return [line.text for line in use(*args, **kwargs).why_not]


@pytest.mark.parametrize(("kind", "format"), [*DUELS, ("starters", "type2")])
def test_a_card_has_a_real_reason_exactly_when_the_menus_do_not_offer_it(kind, format):
    refused = set()
    for state, rng in positions(kind, format, most=80):
        for seat in SEATS:
            if rng.random() > (0.5 if seat == state.to_move else 0.05):
                continue
            known = Known.of(state, seat)
            for card, exerted, offered in cards_held(MatchView(None, known.view, known.legal, [], "", 0, True, True)):
                found = use_of(known, card, exerted)
                assert offered == (not found.why_not), (card.name, found)
                assert NO_REASON not in found.why_not, card.name
                refused.update(found.why_not)
    assert len(refused) > 10 and all(load_rulebook().get(line.rule) for line in refused)


@pytest.mark.parametrize(("kind", "format"), DUELS[:4])
def test_no_reason_and_no_effect_in_force_changes_with_the_opponents_secrets(kind, format):
    def shown(state, seat):
        known = Known.of(state, seat)
        return [use_of(known, card) for card in known.held], effects_in_force(state)

    hidden = 0
    for state, rng in positions(kind, format):
        seat = state.to_move
        unseen = any(strike.hidden for strike in state.pending_against(seat))
        if rng.random() < (0.5 if unseen else 0.04):
            assert shown(with_other_secrets(state, seat, rng), seat) == shown(state, seat)
            hidden += unseen
    assert hidden >= 3


def test_a_card_that_goes_with_another_says_which_is_missing_or_what_stops_each():
    alone = position("format classic\nA hand: Head Shot, Upper Left Block")
    assert reasons(alone, "Head Shot") == ["Head Shot is played only together with an attack, and you hold none."]
    assert reasons(position("format classic\nfirst B\nA hand: Head Shot"), "Head Shot") == ["It is not your turn."]
    blocked = position(
        "format classic\nfirst B\nA hand: Head Shot, Upper Left Block, Upper Left Attack, Lower Right Attack\n"
        "B hand: Upper Left Attack\nB: attack Upper Left Attack\nB: end draw 0\nA: defend Upper Left Block"
    )
    low, high = reasons(blocked, "Head Shot")
    assert low.startswith("With Lower Right Attack: A Head Shot needs an upper attack")
    assert high.startswith("With Upper Left Attack: Your last block covers")


def test_the_copy_in_the_hand_is_not_the_one_that_was_turned_over():
    state = position("format classic\nA hand: Thrust\nA endurance: Head Shot, Dodge, 9 Thrust\nA: exert attack")
    assert use(state, "Thrust", exerted=True).how and not use(state, "Thrust", exerted=True).why_not
    assert reasons(state, "Thrust")[0].startswith("Finish this first.")
    assert reasons(state, "Dodge", exerted=True) == ["This Exertion is for an attack, and Dodge is not one."]
    assert reasons(state, "Head Shot", exerted=True) == ["A card that goes with an attack must come from your hand."]


def test_a_card_that_a_free_move_would_allow_gives_both_the_reason_and_the_move():
    found = use(position("format classic\nA hand: Lower Left Attack\nA in play: Left Guard"), "Lower Left Attack")
    assert "Your Guard covers" in found.why_not[0].text and "after “Drop the Guard" in found.how.text


def test_a_limit_on_claims_is_given_as_the_reason():
    state = position("card Mystery: unknown\nA hand: Mystery, Thrust")
    state = play(state, a.Declare("A", Card("Mystery", "event", traits=("declared",)))).state
    done = ("contested",) * MOST_CONTESTS
    state = replace(state, turn=replace(state.turn, done=done), rules=replace(state.rules, analysis=False))
    assert "refused your effects and declared cards too often" in reasons(state, "Mystery")[0]
