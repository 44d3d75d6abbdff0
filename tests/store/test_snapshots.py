import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.playable import library
from bot.engine import Card, play
from bot.engine.actions import Concede, Declare
from bot.engine.notation import read_duel
from bot.store.matches import snapshots
from bot.store.matches.encoding import Unreadable
from bot.store.matches.snapshots import keep_state, pack_state, state_of, unpack_state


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


def test_a_state_at_hand_counts_only_while_it_is_the_stored_one(state):
    later = play(state, Concede("A")).state
    before, after = keep_state(1, state), keep_state(1, later)
    assert state_of(1, after) is later
    assert state_of(1, before) == state  # the move was rolled back
    assert state_of(1, after) == later  # another process made it
    with pytest.raises(Unreadable):
        state_of(1, None)


def test_only_the_latest_matches_stay_at_hand(state, monkeypatch):
    monkeypatch.setattr(snapshots, "_at_hand", {})
    monkeypatch.setattr(snapshots, "_MOST_AT_HAND", 2)
    for match in (1, 2, 1, 3):
        stored = keep_state(match, state)
    assert [state_of(match, stored) is state for match in (1, 3, 2)] == [True, True, False]
