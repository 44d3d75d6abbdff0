"""No player can decide a duel alone."""

import random

import pytest
from msgspec.structs import replace

from bot.engine import Card, Deck, Face, Refusal, Rules, legal_actions, play, start, view
from bot.engine import actions as a
from bot.engine.effects.phrases import parse_effect
from tests.engine.test_invariants import any_effect
from tests.support.invariants import random_action
from tests.support.odd_cards import BASICS
from tests.support.positions import position

# With no attack and no Special Card, nothing real can end a duel of a few turns.
HARMLESS = Deck(tuple(card for card in BASICS if card.defenses) * 20)
DEADLY = [parse_effect(p) for p in ("me win", "opponent forfeit", "this head-shot", "opponent lose 14", "me hide")]


def made_up(state, rng):
    name, text = f"Fake {len(state.cards)}", (rng.choice(DEADLY), any_effect(state, rng).effect)
    card = rng.choice([Card(name, faces=(Face("attack", 2, 99, 99),), text=text), Card(name, "event", text=text)])
    held = [state.cards[ref].name for ref in state.a.hand]
    return a.Declare("A", card, "" if state.rules.table or not held else rng.choice(held))


def trick(state, rng):
    legal = legal_actions(state, "A")
    if legal and rng.random() < 0.5:
        return random_action(legal, rng)
    return made_up(state, rng) if rng.random() < 0.3 else replace(any_effect(state, rng), seat="A", judge=False)


def wary_answer(state, rng):
    """B never agrees, and never plays on past what they could refuse."""
    if state.choice and state.choice.kind in ("consent", "result") and state.choice.seat == "B":
        return a.Decline("B")
    if view(state, "B").a.claims:
        return a.Contest("B")
    legal = legal_actions(state, "B")
    return next((action for action in legal if isinstance(action, a.End)), None) or random_action(legal, rng)


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_a_player_who_never_agrees_or_plays_on_is_never_harmed(table, seed):
    rng = random.Random(seed)
    state = start(Rules(table=table), (replace(HARMLESS, size=120),) * 2, str(seed)).state
    for _ in range(120):
        if state.to_move == "B" and rng.random() < 0.7:
            if not view(state, "B").a.claims and not state.pending_against("B"):
                side = view(state, "B").b
                assert (side.ability, side.pending, side.weapon, side.prone, side.effects) == (
                    15,
                    0,
                    "ready",
                    False,
                    (),
                )
            state = play(state, wary_answer(state, rng)).state
        elif not isinstance(played := play(state, trick(state, rng)), Refusal):
            state = played.state
        assert not (state.outcome and state.outcome.winner == "A")
        if state.outcome or state.turn.number > 16:
            break


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_a_refusal_never_ends_the_duel_or_makes_another_attack_hit(table, seed):
    rng, deck = random.Random(seed), Deck(BASICS * 4)
    state = start(Rules(table=table), (deck, deck), str(seed)).state
    for _ in range(150):
        if not state.to_move:
            break
        action = trick(state, rng) if state.to_move == "A" else random_action(legal_actions(state, "B"), rng)
        if not isinstance(played := play(state, action), Refusal):
            state = played.state
        if not isinstance(refused := play(state, a.Contest("B")), Refusal):
            assert not refused.state.outcome
            assert hits(refused.state) <= hits(state) or not state.b.chain


def hits(state):
    return {strike.piece for strike in state.b.chain if strike.status == "successful"}


def test_a_judge_can_clear_a_table_that_is_full_of_effects():
    state = start(Rules(), (HARMLESS, HARMLESS), "seed", "A").state
    while not isinstance(played := play(state, a.Apply("A", parse_effect("opponent hide"))), Refusal):
        state = played.state
    assert played.rule == "stacking"
    assert play(state, a.Apply("B", parse_effect("me clear"), judge=True)).state.lasting == ()


def test_a_declared_card_that_lies_face_down_looks_like_any_other():
    def after(*moves):
        setup = "table\nA hand: 2 Thrust\nA: effect A may-hide (judge)\nA: declare Axe: attack MC damage 9"
        return view(position("\n".join([setup, *moves, "A: end"])), "B")

    assert after("A: attack Axe (hidden)") == after("A: attack Thrust (hidden)")


def test_leave_to_see_a_hidden_attack_does_not_come_from_a_claim():
    setup = "A hand: Thrust\nA in-play: Nemesis: Melancholy\nB persona: Connor\nA: attack Thrust\nA: end\n"
    assert view(position(setup + "B: effect B ignore prevention"), "B").a.chain[0].card is None
    assert view(position(setup + "B: effect B ignore prevention (judge)"), "B").a.chain[0].card.name == "Thrust"


def test_no_number_of_moves_makes_a_claim_lapse():
    state = start(Rules(), (HARMLESS, HARMLESS), "seed", "A").state
    for phrase in ("opponent lose 8", "me set-exertion-size 0", *["me extra-exertion 99"] * 7):
        state = play(state, a.Apply("A", parse_effect(phrase))).state
    for _ in range(650):
        state = play(state, a.Exert("A", "nothing")).state
    assert play(state, a.Contest("B")).state.lasting == ()
