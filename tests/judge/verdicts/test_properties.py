"""What holds for every question."""

import itertools
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import library
from bot.engine.notation import read_duel, replay
from bot.judge.entries import load_rulebook
from bot.judge.verdicts.reading.words import meanings
from bot.service.learning import whatif
from tests.support.verdicts import answer, ask

# Model-labelled. The reader was tuned on them, so they show only that no wrong verdict comes back.
TUNED = [json.loads(line) for line in Path(__file__).with_name("tuned.jsonl").read_text("utf-8").splitlines()]
BASICS = list({card.title: card for card in shipped_catalog() if card.basic and card.origin == "shipped"}.values())
WORDS = sorted({" ".join(phrase) for phrase in meanings()} | {card.title for card in shipped_catalog()})


def test_every_block_against_every_attack_and_before_it():
    blocks, attacks = ([card for card in BASICS if card.kind == kind] for kind in ("block", "attack"))
    assert (len(blocks), len(attacks)) == (6, 9)
    for block, attack in itertools.product(blocks, attacks):
        covered = attack.grid in block.squares
        assert answer(f"does {block.title} stop {attack.title}") == ("yes" if covered else "no")
        assert answer(f"I blocked with {block.title}, can I play {attack.title}") == ("no" if covered else "yes")


@pytest.mark.parametrize("part", range(8))
def test_no_verdict_is_wrong_and_each_can_be_stepped_through(part):
    decided = 0
    for case in TUNED[part::8]:
        verdict = ask(case["query"])
        if not (verdict and verdict.decided):
            continue
        decided += 1
        got = {"verdict": verdict.word, "number": verdict.finding.number}
        assert case["kind"] != "trap" and all(got[key] in (None, case[key]) for key in got if key in case), case
        assert verdict.read_as and all(map(load_rulebook().get, verdict.finding.rules)), case
        if position := verdict.finding.position:
            assert len(position) <= whatif.LONGEST_POSITION
            assert_it_replays(position, verdict)
    assert decided > len(TUNED) / 16


def assert_it_replays(position, verdict):
    """A move is refused only where the answer rests on that, and then it is the move that was asked about."""
    refusals = [step.refusal for step in replay(read_duel(position, library()))]
    first = next((place for place, refusal in enumerate(refusals) if refusal), None)
    if first is not None:
        assert verdict.word and first >= len(refusals) - 3, position


@settings(max_examples=300)
@given(st.data())
def test_any_words_give_a_verdict_or_none_and_never_a_fault(data):
    first, second = (data.draw(st.sampled_from(TUNED))["query"].split() for _ in range(2))
    noise = data.draw(st.lists(st.sampled_from([*WORDS, "999", "0", "+2", ",", "?", "1/2"]), max_size=3))
    words = [*first[: data.draw(st.integers(0, 30))], *noise, *second[data.draw(st.integers(0, 30)) :]]
    verdict = ask(" ".join(words))
    assert verdict is None or verdict.finding.headline or verdict.finding.reasons


@settings(max_examples=100)
@given(st.data())
def test_a_word_that_is_not_understood_stops_the_verdict(data):
    question = "he power blows a thrust and I block with upper left block how much do I take"
    assert answer(question) == 2
    words = question.split()
    words.insert(data.draw(st.integers(0, len(words))), data.draw(st.text("qxzj", min_size=3, max_size=8)))
    assert answer(" ".join(words)) is None
