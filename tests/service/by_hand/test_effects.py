from functools import cache

import pytest

from bot.catalog.playable import library
from bot.engine import Refusal, legal_actions, play, view
from bot.engine.effects.table import VERBS
from bot.engine.notation import read_duel, replay
from bot.service.by_hand.effect_phrases import suggest_effects
from bot.service.by_hand.effects import read_application, suggest_targets, target_kind

suggested = cache(suggest_effects)

NAMES = {"A": "Ann", "B": "Bea"}
POSITION = """
card Charm: object
A in-play: Charm
B in-play: Charm
A hand: Thrust, Upper Left Block
B hand: Upper Left Attack, Lower Left Block
A: attack Thrust
"""


@pytest.mark.parametrize("mode", ["", "table"])
@pytest.mark.parametrize("seat", ["A", "B"])
def test_whatever_is_picked_from_the_lists_leaves_a_duel_that_can_go_on(mode, seat):
    (step,) = replay(read_duel(mode + POSITION, library()))
    seen, applied = view(step.state, seat), set()
    for label, value in suggest_targets(seen, NAMES):
        assert target_kind(label) == target_kind(value)
        for verb in VERBS:
            for effect in suggested(verb, target_kind(value))[:1]:
                action = read_application(seen, NAMES, seat, label, effect.label, "Charm")
                assert action == read_application(seen, NAMES, seat, value, effect.value, "Charm")
                played = play(step.state, action)
                if not isinstance(played, Refusal):
                    applied.add(action.effect.verb)
                    assert played.state.outcome or legal_actions(played.state, played.state.to_move), action
    assert applied >= {name for name, verb in VERBS.items() if getattr(verb, "timing", None) != "defense"}
