import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.playable import library
from bot.engine import Card, play
from bot.engine.actions import Declare
from bot.engine.notation import read_duel
from bot.store.matches.encoding import Unreadable
from bot.store.matches.snapshots import pack_state, unpack_state


@pytest.fixture(scope="module")
def state():
    return read_duel("table\nA hand: 8 Thrust\nB hand: 8 Thrust", library()).opening.state


def test_a_card_that_joins_a_loaded_state_is_stored_with_it(state):
    loaded = unpack_state(pack_state(state))
    assert loaded == state
    later = play(loaded, Declare("A", Card("Brick", "event", traits=("declared",), automation="manual"))).state
    assert later.cards != state.cards
    assert unpack_state(pack_state(later)) == later


@given(st.integers(0, 10_000))
def test_a_snapshot_cut_short_is_unreadable(state, length):
    stored = pack_state(state)
    with pytest.raises(Unreadable):
        unpack_state(stored[: length % len(stored)])
