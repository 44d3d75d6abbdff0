"""Whatever its text, a draft shows its player no secret, as that could not be refused."""

import random
from typing import get_args

from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_card
from bot.engine import actions as a
from bot.engine import legal_actions, log, play, view
from bot.engine.effects.phrases import write_effect
from bot.engine.model.effect import Trigger
from bot.errors import UserError
from bot.service.library.cards import checked
from bot.service.library.drafts import as_played, asking_first
from tests.engine.test_invariants import any_effect
from tests.support.library import taught
from tests.support.positions import position

TABLE = """
card Odd: event
A hand: Odd, Lower Left Attack, Upper Right Attack, Thrust
B hand: {0}, {1}
B endurance: 20 {2}
A: attack Lower Left Attack (power)
A: end draw 0
B: take
B: attack {0} (hidden)
B: end draw 0
"""
ONE = position(TABLE.format("Upper Left Attack", "Head Shot, Upper Left Block", "Thrust"))
OTHER = position(TABLE.format("Lower Right Attack", "2 Thrust", "Lower Left Block"))
TRIGGERS = ("play",) * 8 + ("while",) * 4 + get_args(Trigger)


def shown(state, card):
    """All that Alice is told as she plays the card and uses it, until the move is Bob's."""
    state, told = replace(state, cards=state.cards | {"A:Odd": card}), []
    for _ in range(6):
        legal = legal_actions(state, "A")
        told += [view(state, "A"), legal]
        action = next((one for one in legal if isinstance(one, a.Play | a.Use | a.Choose | a.GoOn)), None)
        if action is None:
            break
        state, events = play(state, action)
        told.append(log(events, "A"))
    return told


def random_drafts(count):
    rng = random.Random(1)
    while count:
        try:
            effects = [replace(any_effect(ONE, rng).effect, on=rng.choice(TRIGGERS)) for _ in range(2)]
            yield checked(
                taught("Odd", rng.choice(("event", "situation")), *map(write_effect, effects)), shipped_catalog()
            )
        except UserError:
            continue
        count -= 1


def test_no_draft_shows_the_opponents_hand_deck_or_hidden_attack():
    showing = 0
    for draft in random_drafts(1500):
        whole, limited = engine_card(draft), engine_card(as_played(draft, shipped_catalog(), in_match=True))
        assert shown(ONE, limited) == shown(OTHER, limited), draft.effects
        showing += whole != limited and shown(ONE, whole) != shown(OTHER, whole)
    assert showing > 10


def test_effects_that_depend_on_one_left_to_do_by_hand_are_left_with_it():
    card = taught("Odd", "event", "opponent discard 2", "me heal 1 per card-picked")
    assert asking_first(card).effects == ()
