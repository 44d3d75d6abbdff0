"""The judge and the referee must agree."""

import re
from pathlib import Path
from typing import get_args

import pytest

import bot.engine
from bot.engine.effects.table import VERBS
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.model.cards import Trait
from bot.engine.model.effect import COUNTS, Trigger
from bot.engine.model.kinds import KINDS
from bot.engine.model.lasting import IGNORED, PERMISSIONS, PREVENTIONS
from bot.judge.entries import load_rulebook
from tests.support.duels import check_duel

RULEBOOK = load_rulebook()
EXAMPLES = {entry.id: entry.example.duel for entry in RULEBOOK if entry.example.duel}
TABLE = Path(__file__).parents[2] / "docs" / "enforcement.md"

# Their examples ask whether a deck is legal. That is for the deck check: a duel checks no deck rule.
DECK_BUILDING = {
    "attribute-gems",
    "deck-construction",
    "dual-subtitled-cards",
    "generic-cards",
    "increasing-restriction-numbers",
    "master-attribute-points",
    "master-attributes",
    "master-basic-cards",
    "master-pre-game-cards",
    "pre-game-cards",
    "reserved-and-signature",
}


@pytest.mark.parametrize("entry", EXAMPLES)
def test_a_worked_example_plays_as_written(entry):
    assert "#=>" in EXAMPLES[entry]
    check_duel(EXAMPLES[entry])


def statuses():
    rows = re.findall(r"^\| `([a-z-]+)` \| ([a-z ]+) \|", TABLE.read_text("utf-8"), re.MULTILINE)
    assert len(rows) == len(dict(rows))
    return dict(rows)


def cited(*folders):
    """The entry ids that stand as strings in that code."""
    root = Path(bot.engine.__file__).parents[1]
    paths = [path for folder in folders for path in (root / folder).rglob("*.py")]
    words = {word for path in paths for word in re.findall(r'"([a-z-]+)"', path.read_text("utf-8"))}
    return words & {entry.id for entry in RULEBOOK}


def test_the_table_has_every_entry():
    assert set(statuses()) == {entry.id for entry in RULEBOOK}
    assert set(statuses().values()) == {"enforced", "by hand"}


def test_every_entry_that_the_engine_can_play_has_a_duel():
    assert {entry.id for entry in RULEBOOK} - set(EXAMPLES) == DECK_BUILDING


def test_the_table_bears_out_each_entry_that_is_excused_a_duel():
    # These two only waive a cost, so no fault can cite them. The tests of Attribute Points cover them.
    waivers = {"master-basic-cards", "master-pre-game-cards"}
    assert DECK_BUILDING - cited("catalog/decks") == waivers


def test_the_notation_page_has_the_whole_vocabulary_and_its_duels_play():
    page = TABLE.with_name("notation.md").read_text("utf-8")
    words = {word for span in re.findall(r"`([^`\n]+)`", page) for word in re.split(r"[^a-z-]+", span)}
    assert {
        *VERBS,
        *CONDITIONS,
        *PERMISSIONS,
        *PREVENTIONS,
        *KINDS,
        *COUNTS,
        *IGNORED,
        *get_args(Trait),
        *get_args(Trigger),
    } - words == set()
    duels = re.findall(r"```duel\n(.*?)```", page, re.DOTALL)
    assert duels
    for duel in duels:
        check_duel(duel)
