import pytest

from bot.judge.answer import AnswerOutcome
from bot.judge.changes import changes_asked
from bot.render.ruling import lead

VERSIONS = ["3.05", "3.03"]


@pytest.mark.parametrize(
    ("query", "version", "topic"),
    [
        ("What changed in 3.05?", "3.05", ""),
        ("whats new in v3,03", "3.03", ""),
        ("3.05 patch notes pls", "3.05", ""),
        ("305 changes", "3.05", ""),
        ("differences between 3.03 and 3.05", "3.05", ""),
        ("what did the latest update change", "3.05", ""),
        ("what has changed since 3.03", "3.05", ""),
        ("what changed since 1.8", "", ""),
        ("what's new?", "", ""),
        ("have the rules changed", "", ""),
        ("what changed in 4.0", "4.0", ""),
        ("did 3.05 change anything about hidden attacks", "3.05", "hidden attacks"),
        ("what has changed about guards", "", "guards"),
    ],
)
def test_a_question_about_changes_is_read(query, version, topic):
    assert changes_asked(query, VERSIONS) == (version, topic)


@pytest.mark.parametrize(
    "query",
    [
        "can i change my attack once it is down",
        "what changes after i block",
        "do i need a new block for each attack",
        "under 3.05 may i dodge twice",
        "can i block a thrust in the latest update",
    ],
)
def test_other_questions_are_left_alone(query):
    assert changes_asked(query, VERSIONS) is None


def test_an_update_lists_all_that_it_changed(judge):
    listed = judge.ask("what is different in 3.03").changes.results
    assert [(one.entry, *one.changes) for one in listed] == judge.rulebook.changes("3.03")


def test_a_topic_gets_its_own_change_first(judge):
    first = judge.ask("what did 3.05 change about exertions").results[0]
    assert (first.id, first.text) == ("hard-exertions", first.entry.changes[0].summary)


def test_an_entry_that_the_update_left_alone_says_so(judge):
    first = judge.ask("did 3.03 change prone").results[0]
    assert (first.id, lead(first)[0].text) == ("prone", "I know of no change to this entry in 3.03.")


@pytest.mark.parametrize("query", ["what changed in 3.04", "what has changed about sourdough bread recipes"])
def test_an_unknown_update_or_topic_is_not_covered(judge, query):
    assert judge.ask(query).outcome is AnswerOutcome.NOT_COVERED
