"""Over seeded random duels: an answer never depends on a secret, and what it foretells is what the engine does."""

import random
import re

import pytest
from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.engine import FORMATS, OTHER, SEATS, Rules, legal_actions, play, start, view
from bot.engine import actions as a
from bot.engine.model.state import ref_of
from bot.service.position.answering import explain, has_the_cards, is_about
from bot.service.position.figures import cost_of
from bot.service.position.known import Known
from bot.service.position.question import Question, read_question
from bot.text import fold
from tests.support.invariants import random_action, with_other_secrets
from tests.support.odd_cards import ODD_CARDS, odd_deck

TYPED = [
    "can I block this?", "can I dodge this?", "can I power block this?", "why can't I attack?", "can I power blow now",
    "can I hide my attack now", "can I exert for a defense now", "can I end my turn now", "can I guard now",
    "can I take this hit", "how much will I take?", "how much will I take if I block", "how much will he take",
    "how many cards will I draw", "what will my ability be", "what are my options",
]  # fmt: skip
QUESTIONS = [read_question(text, ()) for text in TYPED]
DUELS = [("odd", "type2"), ("odd", "master"), ("starters", "classic"), ("starters", "master"), ("odd", "table")]


SEEDS = range(5)


def positions(kind, format, most=250):
    for seed in SEEDS:
        yield from random_positions(kind, format, seed, most)


def random_positions(kind, format, seed, most):
    """Each position of a random duel in which attacks are often Hidden."""
    rng = random.Random(f"{kind} {format} {seed}")
    rules = Rules("type2", table=True) if format == "table" else Rules(format, FORMATS[format].options)
    if kind == "odd":
        decks = odd_deck(rng), odd_deck(rng)
    else:
        decks = tuple(freeze(one.deck, format, shipped_catalog()) for one in rng.sample(starters(format), 2))
    state, _ = start(rules, decks, str(seed))
    for _ in range(most):
        if not state.to_move:
            return
        yield state, rng
        legal = legal_actions(state, state.to_move)
        attacks = [one for one in legal if isinstance(one, a.Attack)]
        bold = [one for one in attacks if one.hidden] or [one for one in attacks if one.power]
        state = play(state, rng.choice(bold) if bold and rng.random() < 0.6 else random_action(legal, rng)).state


def answers(state, seat):
    """Everything that decides a reply, including whether the question is left to the judge."""
    known = Known.of(state, seat)
    named = [(fold(card.name),) for card in known.held[:2]]
    about_cards = [Question("can", cards=cards) for cards in named]
    about_cards += [Question("damage dealt", "attack", cards) for cards in named]
    against = [is_about(known, Question("can", "block", against=name)) for name in ("thrust", "upper left attack")]
    asked = [question for question in QUESTIONS + about_cards if is_about(known, question)]
    return against, [(has_the_cards(known, question), explain(known, question, {})) for question in asked]


def scrubbed(state, seat):
    return replace(Known.of(state, seat).state, cards={})  # the faces of both decks' cards, which the engine looks up


def with_another_deck(state, seat):
    """The opponent brought every odd card too, so their hand and Hidden Attacks may be cards never seen."""
    return replace(state, cards={ref_of(OTHER[seat], card.name): card for card in ODD_CARDS} | state.cards)


@pytest.mark.parametrize(("kind", "format"), DUELS[:4])
def test_no_answer_changes_with_the_opponents_hand_deck_or_hidden_attack(kind, format):
    hidden = 0
    for state, rng in positions(kind, format):
        for seat in SEATS:
            unseen = any(strike.hidden for strike in state.pending_against(seat))
            if rng.random() < (0.5 if unseen else 0.04):
                twin = with_other_secrets(with_another_deck(state, seat), seat, rng)
                assert twin != state
                assert answers(twin, seat) == answers(state, seat)
                # Nor does what they are worked out from, so that a new kind of answer has no secret to give away.
                assert scrubbed(twin, seat) == scrubbed(state, seat)
                hidden += unseen
    assert hidden >= 3


def test_no_answer_changes_with_what_was_played_face_down():
    """Unlike swapping a card, really playing another brings its text, and that of any card played with it."""
    compared = 0
    for state, rng in (one for duel in DUELS[:4] for one in positions(*duel)):
        attacker, seat = state.to_move, OTHER[state.to_move]
        hidden = [one for one in legal_actions(state, attacker) if isinstance(one, a.Attack) and one.hidden]
        alike = {}
        for action in rng.sample(hidden, min(6, len(hidden))):
            after = play(state, action).state
            ends = [one for one in legal_actions(after, attacker) if isinstance(one, a.End)]
            after = play(after, ends[0]).state if ends else after
            if after.to_move == seat:
                alike.setdefault(repr(view(after, seat)), []).append(after)
        for first, *others in alike.values():
            for other in others[-1:]:
                assert answers(other, seat) == answers(first, seat)
                compared += 1
    assert compared >= 20


def attack_damage(state, seat):
    return -sum(change for change, cause in view(state, seat).side(seat).adjustments if cause == "attacks")


@pytest.mark.parametrize(("kind", "format"), DUELS)
def test_a_figure_is_what_the_move_then_costs(kind, format):
    checked = 0
    for state, rng in positions(kind, format):
        seat = state.to_move
        if not (pending := state.pending_against(seat)) or pending[0].hidden:
            continue
        known = Known.of(state, seat)
        ways = [one for one in known.legal if isinstance(one, a.Take | a.Defend | a.Carry)]
        for action in rng.sample(ways, min(4, len(ways))):
            if figure := re.fullmatch(r"(-?\d+) damage", cost_of(known, action)):
                assert int(figure[1]) == attack_damage(play(state, action).state, seat) - attack_damage(state, seat)
                checked += 1
    assert checked >= 5


@pytest.mark.parametrize(("kind", "format"), DUELS)
def test_yes_is_said_of_a_legal_move_and_no_never_is(kind, format):
    kinds = {"attack": a.Attack, "defend": a.Defend | a.Carry, "end": a.End, "take": a.Take, "exert": a.Exert}
    leads = set()
    for state, rng in positions(kind, format, most=60):
        seat = state.to_move if rng.random() < 0.9 else OTHER[state.to_move]
        known, legal = Known.of(state, seat), legal_actions(state, seat)
        for move, wanted in kinds.items():
            lead = explain(known, Question("can", move), {}).lead
            allowed = lead.startswith(("Yes", "You can try")) and "after “" not in lead
            assert allowed == any(isinstance(action, wanted) for action in legal), (move, lead)
            leads.add(lead[:2])
    assert {"Ye", "No"} <= leads
