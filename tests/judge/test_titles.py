import subprocess
import sys

import pytest

from bot.judge.answer import AnswerOutcome, Passage


def ids(answer):
    return [result.id for result in answer.results]


def test_every_title_and_id_gives_its_entry_in_any_case_and_format(judge):
    for entry in judge.rulebook:
        for query in (entry.id, entry.title, f" “{entry.title.upper()}”? "):
            answer = judge.ask(query, "type2")
            assert (answer.outcome, answer.results[0].id, answer.results[0].point) == (
                AnswerOutcome.ANSWER,
                entry.id,
                None,
            )


def test_every_alias_offers_its_entry(judge):
    assert [alias for entry in judge.rulebook for alias in entry.aliases if entry.id not in ids(judge.ask(alias))] == []


def test_every_title_survives_a_dropped_letter(judge):
    for entry in judge.rulebook:
        for at in range(len(entry.title)):
            assert ids(judge.ask(entry.title[:at] + entry.title[at + 1 :]))[:1] == [entry.id]


@pytest.mark.parametrize(
    ("query", "entry"),
    [
        ("pendign atack damage", "pending-attack-damage"),
        ("pending att", "pending-attack-damage"),
        ("headshot", "head-shot"),
        ("what are hard exertions", "hard-exertions"),
        ("urgent defense", "master-urgent-defenses"),
        ("hiddeanttacks", "hidden-attacks"),
    ],
)
def test_typos_and_fragments(judge, query, entry):
    assert ids(judge.ask(query))[0] == entry


@pytest.mark.parametrize(
    ("query", "offered"),
    [
        ("power blo", {"power-blow", "power-block"}),
        ("power blok", {"power-blow", "power-block"}),
        ("pending attack", {"pending-attack-damage"}),
    ],
)
def test_a_close_call_gives_a_choice(judge, query, offered):
    answer = judge.ask(query)
    assert answer.outcome is AnswerOutcome.CHOICES and offered <= set(ids(answer))


def test_a_word_one_slip_from_a_short_title_is_only_a_guess(judge):
    answer = judge.ask("phone")
    assert (ids(answer), answer.outcome, answer.sure) == (["prone"], AnswerOutcome.ANSWER, False)


def test_an_alias_for_one_point_leads_with_it(judge):
    result = judge.ask("retrieve").results[0]
    assert result.id == "keywords" and result.point is not None and "Retrieve covers" in result.text


def test_a_title_loads_neither_the_model_nor_numpy():
    code = "from bot.terminal.cli import main; import sys; main(['rule', 'Prone']); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_suggestions(judge):
    assert judge.suggest("pend")[0].id == "pending-attack-damage"
    assert judge.suggest("PAD")[0].id == "pending-attack-damage"
    assert judge.suggest("exhuast")[0].id == "exhaustion"
    assert judge.suggest("zzzzqq") == []
    assert len(judge.suggest("", "type2")) == 25
    assert all("type2" in entry.formats for entry in judge.suggest("", "type2", limit=60))


def test_house_rulings_are_suggested_without_crowding_out_the_rules(judge):
    house = [Passage(f"house:{n}", "house", f"Attack custom {n}", "Yes.") for n in range(40)]
    suggested = judge.suggest("attack", house=house)
    assert len(suggested) == 25 and suggested[0] is house[0] and judge.rulebook.get("attack-phase") in suggested
