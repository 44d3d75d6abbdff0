"""Whatever is typed as a move, or given to `verify`, is played or cleanly refused."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.playable import library
from bot.engine import Deck, Rules, play
from bot.engine.actions import Concede
from bot.engine.notation import read_duel
from bot.errors import UserError
from bot.service.matches import fairness, moves, proof
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches.encoding import pack
from bot.store.matches.rows import Deal, Match

MATCH = Match(
    server_id=1, channel_id=1, offered_in=1, packed_rules=pack(Rules()), a_id=1, a_name="a\n# secret: x", made_at=0,
    moved_at=0, commitment=fairness.commitment("s"),
)  # fmt: skip
PIECES = ["Thrust", "Head Shot", "(", ")", ",", " ", "with ", "hidden", "power", "primal", "play ", "{B}", "(judge)"]
typed = st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=8).map("".join)


@cache
def opening(table):
    return read_duel("table\n" * table + "A hand: Thrust, Head Shot, Upper Left Block", library()).opening.state


@pytest.mark.parametrize("read", [moves.attack, moves.defend, moves.exert, moves.other])
@given(text=typed, table=st.booleans())
def test_a_typed_move_is_only_ever_a_listed_kind_of_move_of_the_askers_seat(read, text, table):
    tx = MatchTransaction(None, MATCH, opening(table), 0, user_id=1)
    with suppress(UserError):
        action = read(tx, text)
        assert action.seat == "A" and type(action).__name__ not in ("Apply", "Declare", "Finish", "Concede")
        play(tx.state, action)


@cache
def export():
    deck = Deck((library()("Thrust", ""),) * 30)
    return proof.write(MATCH, Deal("s", (deck, deck), ("one", "two")), [Concede("B")])


def test_a_name_cannot_forge_a_line_of_the_proof():
    assert proof.verify(export(), library()) == proof.Verdict("", MATCH.commitment, ("one", "two"), 1, "A", checked=1)


@given(at=st.integers(0, 600), cut=st.integers(0, 30), junk=st.text(max_size=20))
def test_a_damaged_export_never_verifies_with_another_seed(at, cut, junk):
    with suppress(UserError):
        verdict = proof.verify(export()[:at] + junk + export()[at + cut :], library())
        assert verdict.fault or (verdict.commitment, verdict.words) == (MATCH.commitment, ("one", "two"))


def test_the_seed_is_made_as_documented():
    assert fairness.seed("s", ["a", "b"]) == fairness.commitment("s/a/b")
    assert fairness.commitment("abc").startswith("ba7816bf8f01cfea")
    assert fairness.words("  ?! ", 42) == "42" and fairness.words("A/b’s", 42) == "a bs"
