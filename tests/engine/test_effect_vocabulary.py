"""The vocabulary of card text is closed: an unknown word is refused, and every word does something."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import bot
from bot.engine import Card, Deck, Refusal, Rules, play, start
from bot.engine.actions import Apply, Declare
from bot.engine.effects import Condition, Effect
from bot.engine.effects.table import VERBS, VerbName
from bot.engine.model.effect import ControlVerb, Trigger
from bot.engine.model.lasting import LASTING, PERMISSIONS, PREVENTIONS, Permission, Prevention, Question
from bot.errors import UserError
from bot.judge.entries import load_rulebook
from tests.support.odd_cards import BASICS

SOURCE = Path(bot.__file__).parent
DECK = Deck(BASICS * 4)
MISSPELT = {
    "drwa": Effect("drwa", amount=1),
    "pass-turn": Effect("pass-turn"),
    "armd": Effect("draw", amount=1, condition=Condition("armd")),
    "atack": Effect("draw", amount=1, condition=Condition("pending", "atack")),
    "dodges": Effect("restrict", what="dodges"),
    "situaton": Effect("damage", amount=1, per="situaton"),
    "drawing": Effect("prevent", what="drawing"),
    "enemy": Effect("draw", "enemy", 1),
    "hits": Effect("draw", amount=1, on="hits"),
    "rounds": Effect("hide", unit="rounds"),
    "deck": Effect("move", amount=1, zone="deck", to="hand"),
    "bin": Effect("move", amount=1, zone="hand", to="bin"),
}


@pytest.mark.parametrize(("word", "effect"), MISSPELT.items(), ids=MISSPELT)
def test_an_unknown_word_from_a_program_is_named(word, effect):
    state, card = start(Rules(table=True), (DECK, DECK), "seed", "A").state, Card("Typo", "event", text=(effect,))
    for action in (Apply("A", effect), Declare("A", card)):
        refusal = play(state, action)
        assert isinstance(refusal, Refusal)
        assert f"“{word}”" in refusal.reason
    with pytest.raises(UserError, match=f"“{word}”"):
        start(Rules(), (Deck((card, *DECK.cards)), DECK), "seed")


def test_a_card_may_not_need_an_unknown_condition():
    card = Card("Typo", "event", needs=(Condition("armd"),))
    with pytest.raises(UserError, match=r"“armd”.*armed"):
        start(Rules(), (Deck((card, *DECK.cards)), DECK), "seed")


@pytest.mark.parametrize("effect", [Effect("move", amount=1), Effect("restrict"), Effect("move", "this", 1)], ids=str)
def test_an_effect_that_lacks_an_argument_is_refused_with_its_usage(effect):
    state = start(Rules(), (DECK, DECK), "seed", "A").state
    assert play(state, Apply("A", effect)).reason.startswith(f"Write it as “{effect.verb} ")


def test_no_name_is_in_two_families():
    names = [name for family in (*get_args(VerbName), ControlVerb) for name in get_args(family)]
    assert len(names) == len(set(names)) == len(VERBS) + len(get_args(ControlVerb))


def strings(*folders, less=()):
    paths = [path for folder in folders for path in (SOURCE / folder).rglob("*.py") if path.name not in less]
    return {
        n.value for path in paths for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Constant)
    }


def test_each_question_has_a_verb_that_changes_it_and_a_rule_that_asks_it():
    changed = {question for verb in LASTING.values() for question in (verb.changes, verb.also) if question}
    assert changed == set(get_args(Question))
    assert changed - strings("engine", less=["lasting.py"]) == set()


def test_each_permission_prevention_and_trigger_is_described_and_used_by_a_rule():
    assert (tuple(PERMISSIONS), tuple(PREVENTIONS)) == (get_args(Permission), get_args(Prevention))
    used = strings("engine", less=["lasting.py", "effect.py"])
    assert {*PERMISSIONS, *PREVENTIONS, *get_args(Trigger)} - used == set()


def test_each_verb_names_a_real_rule_entry():
    assert {verb.entry for verb in VERBS.values()} - {entry.id for entry in load_rulebook()} == {""}


def test_only_the_vocabulary_reads_a_verb_as_plain_text():
    """Elsewhere a misspelt name would pass mypy. A choice's `verb` is typed."""
    readers = {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Compare) and isinstance(node.left, ast.Attribute) and node.left.attr == "verb"
        if "choice.verb" not in ast.unparse(node) and any(isinstance(n, ast.Constant) for n in ast.walk(node))
    }
    assert readers == {"engine/model/cards.py", "engine/model/effect.py"}
