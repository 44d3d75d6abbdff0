"""Everything that a release stored still reads, and means, the same."""

import json
import random
import re
from typing import get_args

import msgspec
import pytest
from msgspec.json import encode

from bot.engine import Action, Deck, Event, Rules, State, View, legal_actions, play, restore
from tests.released.stored import RELEASE, json_of, query, recording, snapshot_json
from tests.support.invariants import census, random_action

BY_HAND = re.compile(rb'"type":"(Apply|Declare)"')
# No release has stored these yet. The next fixture must hold them.
UNRELEASED = {"Checkpointed", "ClaimsChanged", "Restored", "Delayed", "Contest", "First", "Uphold", "CallTime"}
only_the_full_fixture = pytest.mark.parametrize("stored", [RELEASE], indirect=True)


def column(stored, sql, *values):
    return [json_of(blob) for (blob,) in query(stored, sql, *values)]


def snapshots(stored):
    rows = query(stored, "SELECT id, snapshot FROM matches WHERE snapshot IS NOT NULL")
    assert rows
    return {match: snapshot_json(blob) for match, blob in rows}


def history(stored, match):
    """The actions and the events of each entry that was not undone."""
    sql = "SELECT actions, events FROM match_entries WHERE match_id = ? AND NOT undone ORDER BY number"
    return [
        (decode(json_of(actions), tuple[Action, ...]), decode(json_of(events), tuple[Event, ...]))
        for actions, events in query(stored, sql, match)
    ]


def decode(data, kind):
    return msgspec.json.decode(data, type=kind)


def as_stored(value, stored):
    """A decoded value as plain data, with the fields that `stored` has. A release sometimes spelt out a default."""
    if isinstance(value, msgspec.Struct) and isinstance(stored, dict):
        fields = {"type": value.__struct_config__.tag} | msgspec.structs.asdict(value)
        return {key: as_stored(fields[key], stored[key]) for key in stored.keys() & fields.keys()}
    if isinstance(value, dict):
        return {key: as_stored(value[key], stored[key]) for key in value}
    if isinstance(value, tuple):
        return [as_stored(*pair) for pair in zip(value, stored, strict=True)]
    return json.loads(encode(value)) if isinstance(value, msgspec.Struct) else value


def test_moves_encode_back_to_the_same_bytes(stored):
    """A move's button holds a hash of these bytes. What is applied or declared by hand has no such button."""
    written = [data for data in column(stored, "SELECT actions FROM match_entries") if not BY_HAND.search(data)]
    assert [encode(decode(data, tuple[Action, ...])) for data in written] == written


def test_everything_decodes_whole_and_encodes_back_to_the_same_data(stored):
    posts = map(json.loads, column(stored, "SELECT post FROM match_outbox"))
    deals = map(json.loads, column(stored, "SELECT deal FROM match_deals"))
    for kind, values in (
        (tuple[Event, ...], column(stored, "SELECT events FROM match_entries")),
        (tuple[Action, ...], column(stored, "SELECT actions FROM match_entries")),
        (Rules, column(stored, "SELECT rules FROM matches")),
        (State, list(snapshots(stored).values())),
        (View, [json.dumps(post["view"]) for post in posts if "view" in post]),
        (tuple[Deck, ...], [json.dumps(deal["decks"]) for deal in deals]),
    ):
        assert values, kind
        for data in values:
            value, old = decode(data, kind), json.loads(data)
            assert as_stored(value, old) == old
            assert decode(encode(value), kind) == value


def test_each_matchs_events_restore_to_its_snapshot(stored):
    for match, snapshot in snapshots(stored).items():
        assert restore(e for _, events in history(stored, match) for e in events) == decode(snapshot, State), match


def test_each_match_in_progress_plays_on_under_todays_rules(stored):
    waiting = [state for snapshot in snapshots(stored).values() if (state := decode(snapshot, State)).to_move]
    assert waiting
    for seed, state in enumerate(waiting):
        rng, cards, last_turn = random.Random(seed), census(state), state.turn.number + 3
        while state.to_move and state.turn.number < last_turn:
            state = play(state, random_action(legal_actions(state, state.to_move), rng)).state
        assert census(state) == cards


@only_the_full_fixture
def test_each_move_that_a_waiting_match_offered_is_still_offered(stored):
    """Otherwise its button on an open panel would do nothing."""
    states = snapshots(stored)
    for match, offered in recording()["legal"].items():
        state = decode(states[int(match)], State)
        legal = {encode(action).decode() for action in legal_actions(state, state.to_move)}
        assert set(offered) - legal == set(), match


@only_the_full_fixture
@pytest.mark.parametrize(("kind", "name"), [(Event, "events"), (Action, "actions")], ids=["events", "actions"])
def test_a_fixture_holds_every_tag(stored, kind, name):
    """A new event or action is listed in UNRELEASED until a fixture holds it: see make_fixture.py."""
    held = {one["type"] for data in column(stored, f"SELECT {name} FROM match_entries") for one in json.loads(data)}
    assert {msgspec.inspect.type_info(struct).tag for struct in get_args(kind)} - UNRELEASED == held
