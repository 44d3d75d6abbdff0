import pytest

from bot.catalog.catalog import shipped_catalog
from bot.judge.verdicts.named import named_in
from bot.judge.verdicts.reading.tokens import tokens_of
from tests.support.verdicts import ask


def named(question):
    return named_in(tokens_of(question, shipped_catalog()), shipped_catalog())


@pytest.mark.parametrize(
    "sentence",
    [
        "how should I tackle a hidden attack",
        "can I follow up a block with an attack",
        "what happens when I kick off the game",
        "my concentration slipped and I forgot to draw",
        "is an attack a way to break weapons",
        "he is waiting to strike, must he attack",
        "I may block in good faith, right?",
        "Faith in the rules aside, who goes first",
        "does my kid need a guardian at a tournament",
        "alex and wilder disagree about exertions",
        "that is a great weakness of guards",
        "I blocked left and right, am I prone",
        "that was a dirty trick, can he take it back",
        "is the promo legal",
        "can I bring it back from the discard pile",
    ],
)
def test_an_ordinary_sentence_names_no_second_edition_card_or_persona(sentence):
    assert [one.title for one in named(sentence)] == []


@pytest.mark.parametrize(
    ("question", "ids"),
    [
        ("how many attacks does Berserk give", ["TS-150"]),
        ("in Type 2, how many attacks does Berserk give", ["HS1-191"]),
        ("what does the 2nd edition Holy Ground do", ["HSFV-096"]),
        ("can I play Holy Ground against a Head Shot", ["TS-038", "TS-039"]),
        ("what does Faith's Extra Shot do", ["HN13-112"]),
        ("can I play Tackle after a block", ["HN13-104"]),
        ("what does blood eagle do", ["HS4-046"]),
    ],
)
def test_a_shared_title_is_the_series_editions_unless_the_question_says_type_two(question, ids):
    assert [card.id for card in named(question)[0].cards] == ids


def test_a_deck_verdict_on_a_second_edition_card_needs_all_that_it_rests_on():
    assert ask("can I run 5 Blood Eagle").finding.holds is False
    assert ask("can I have 3 Holy Ground in type 2").finding.holds is True
    assert not ask("can I run 2 Quick Slash").decided
    assert not ask("can Duncan run 2 Combination in type 2").decided
    assert not ask("can I run 2 Watcher in type 2").decided


@pytest.mark.parametrize("title", ["upper center attack", "middle left attack", "middle right attack"])
def test_a_basics_title_is_the_plain_basic_in_type_two_too(title):
    assert ask(f"can I run 5 {title} in type 2").finding.holds is True
    assert not named(f"in type 2 can I block a {title} with an upper left block")
