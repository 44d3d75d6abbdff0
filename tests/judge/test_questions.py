import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.card_rulings import rulings_by_title
from bot.catalog.shipped import shipped_cards
from bot.errors import UserError
from bot.judge.answer import Answer, AnswerOutcome, Passage
from bot.judge.ranking.uncovered import is_uncovered

PROXIES = Passage("house:1", "house", "Proxies", "Printed proxy cards are fine in league games, up to ten a deck.")
FLANKING = Passage("doc:a:1", "document", "Flanking", "A flanking attack ignores Guards.", "Rulebook 4.0", 9)


def ids(answer):
    return [result.id for result in answer.results]


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        ("my thrust landed and then got removed, does the dmg still go through", "pending-attack-damage"),
        ("can i look thru my opps graveyard", "discard-pile"),
        ("may an ilusion be played straight out of my hnad", "illusions"),
    ],
)
def test_a_question_in_a_players_words(judge, question, entry):
    answer = judge.ask(question)
    assert ids(answer)[0] == entry and len(answer.results) == 3


def test_the_point_that_answers_is_chosen(judge):
    result = judge.ask("Under Prevention, may the card still be played?").results[0]
    assert result.id in ("prevention-vs-restriction", "cannot-be-blocked-or-dodged")
    assert "Prevention" in result.text and "play" in result.text
    assert "skip the Primary" in judge.ask("am i allowed to skip the primary attack").results[0].text


@pytest.mark.parametrize("query", ["how do i bake bread", "who directed the second film", "???", "🗡️"])
def test_off_topic_is_not_covered(judge, query):
    assert judge.ask(query) == Answer(AnswerOutcome.NOT_COVERED)


@pytest.mark.parametrize(
    "query",
    [
        "who goes first in MTG?",
        "how does exerting work in Lorcana",
        "can I dodge an attack in D&D",
        "in a 3-player game, who defends against my attack",
        "do proxies count toward the minimum deck size here",
    ],
)
def test_another_game_or_a_silent_subject_is_not_covered_though_it_reads_like_a_rule(judge, query):
    assert judge.ask(query) == Answer(AnswerOutcome.NOT_COVERED)


def test_another_game_may_be_named_for_comparison(judge):
    assert ids(judge.ask("can i look through my opponents discard pile like in mtg"))[0] == "discard-pile"


def test_no_ask_or_card_title_is_taken_for_another_games(judge):
    asks = [ask for entry in judge.rulebook for part in (entry, *entry.points) for ask in part.asks]
    titles = [*(card.name for card in shipped_cards()), *rulings_by_title()]
    assert list(filter(is_uncovered, [*asks, *titles])) == []


def test_an_import_may_cover_what_the_entries_do_not(judge, imported):
    imported.append(update("3.06", "Sideboards", "A sideboard holds up to ten cards."))
    assert ids(judge.ask("how many cards does a sideboard hold")) == [imported[0].id]


def test_the_format_breaks_a_tie(judge):
    question = "do pre-game cards cost anything"
    assert ids(judge.ask(question, "master"))[0] == "master-pre-game-cards"
    assert ids(judge.ask(question, "type2"))[0] != "master-pre-game-cards"
    assert ids(judge.ask("how much damage can a primal attack add", "type2"))[0] == "master-primal-attacks"


@pytest.mark.parametrize(("query", "cause"), [(" \n", "Ask a question"), ("a" * 501, "500 characters")])
def test_blank_and_long_queries_are_refused(judge, query, cause):
    with pytest.raises(UserError, match=cause):
        judge.ask(query)


@given(st.text(max_size=500).filter(str.strip))
def test_any_text_gets_one_of_three_outcomes(_lexical_judge, query):
    answer = _lexical_judge.ask(query, house=[PROXIES], links={"who starts": "who-goes-first"})
    assert (answer.outcome is AnswerOutcome.NOT_COVERED) == (not answer.results)
    assert len(set(ids(answer))) == len(answer.results) <= 3
    assert len(_lexical_judge.suggest(query)) <= 25


def test_a_house_ruling_answers_in_its_server_alone(judge):
    answer = judge.ask("are proxies allowed", house=[PROXIES])
    assert (answer.outcome, answer.results[0]) == (AnswerOutcome.ANSWER, PROXIES)
    assert PROXIES not in judge.ask("are proxies allowed").results
    assert PROXIES not in judge.ask("am i allowed to read the cards in her discard pile", house=[PROXIES]).results


def test_a_house_ruling_is_offered_before_the_rule_it_changes(judge):
    ruling = Passage("house:2", "house", "Head Shots", "Nobody may play a Head Shot on the first turn.")
    assert ids(judge.ask("head shots", house=[ruling])) == ["house:2", "head-shot"]
    assert ids(judge.ask("can i head shot on the first turn", house=[ruling]))[0] == "house:2"


def test_a_linked_question_is_answered_from_then_on(judge):
    links = {"What about the banana gambit?": "exhaustion", "gone": "house:9"}
    assert "exhaustion" not in ids(judge.ask("what about the banana gambit"))
    answer = judge.ask("what about the BANANA gambit", links=links)
    assert (answer.outcome, ids(answer)) == (AnswerOutcome.ANSWER, ["exhaustion"])
    assert ids(judge.ask("so what about that banana gambit", links=links))[0] == "exhaustion"
    assert judge.ask("gone", links=links) == judge.ask("gone")


def test_an_import_and_its_removal_take_effect_at_once(judge, imported):
    question = "how does flanking work"
    imported.append(FLANKING)
    answer = judge.ask(question)
    assert (answer.outcome, answer.results[0]) == (AnswerOutcome.ANSWER, FLANKING)
    assert judge.ask(FLANKING.id).results == (FLANKING,)
    imported.clear()
    assert FLANKING not in judge.ask(question).results


def test_an_old_document_does_not_displace_the_entry(judge, imported):
    text = "Once you have made a Hard Exertion, you play no more cards from your Hand in that phase."
    imported.append(Passage("doc:b:1", "document", "Hard Exertions", text, "Rulebook 1.8"))
    assert ids(judge.ask("once i made a hard exertion, is my hand off limits"))[0] == "hard-exertions"


def test_the_official_wording_is_current_and_of_the_same_format(judge, imported):
    entry = judge.rulebook.get("hard-exertions")
    assert judge.official(entry) is None
    for source, facts in {
        "Rulebook 1.8": {"version": "1.8"},
        "The Master Format": {"formats": ("master",)},
        "Type One": {"type_one": True},
    }.items():
        imported.append(Passage(source, "document", entry.title, entry.ruling, source, **facts))
    imported.append(FLANKING)
    assert judge.official(entry) is None
    imported.append(Passage("doc:c:1", "document", entry.title, entry.ruling, "V3.05 Rules Update"))
    assert judge.official(entry).id == "doc:c:1"


def update(version, title, text, **facts):
    return Passage(f"doc:{version}:{title}", "document", title, text, f"Update {version}", version=version, **facts)


def test_a_document_is_left_out_of_another_format(judge, imported):
    imported.append(update("1.8", "Lanterns", "A lantern is lit at dusk by its keeper.", formats=("classic",)))
    found = {format: ids(judge.ask("who lights the lantern at dusk", format)) for format in ("classic", "type2", None)}
    assert found["classic"][0] == found[None][0] == imported[0].id and imported[0].id not in found["type2"]


def test_a_section_is_offered_when_its_card_is_named(judge, imported):
    imported.append(update("1.8", "Moat [SE] - Location", "It is a Special Attack that cannot be blocked."))
    assert imported[0].id in ids(judge.ask("is moat a special attack"))


@pytest.mark.parametrize(
    "query", ["may i block a ranged attack with a basic block", "Ranged Attacks", "ranged-attacks"]
)
def test_later_updates_come_with_the_entry_that_they_bear_on(judge, imported, query):
    imported += [
        update("3.06", "RANGED ATTACKS", "Any block now stops one."),
        update("3.1", "Other changes", "A Ranged Attack can be blocked only by a Guard."),
        update("3.1", "Sleeves", "Sleeves must be opaque."),
        update("3.03", "Ranged Attacks", "A Ranged Attack cannot be blocked."),
        update("3.2", "Ranged Attacks", "A Ranged Attack is Urgent.", formats=("master",)),
    ]
    first = next(result for result in judge.ask(query, "type2").results if result.id == "ranged-attacks")
    assert first.updates == (imported[1], imported[0])
    assert judge.ask("Exhaustion").results[0].updates == ()


def test_a_section_of_assorted_changes_comes_with_each_entry_that_it_changes(judge, imported):
    text = "A player may now make two Hard Exertions each turn. Sleeves must be opaque. No Guard goes up unprovoked."
    imported.append(update("3.06", "Miscellaneous", text))
    updated = [entry for entry in ("hard-exertions", "guards", "prone") if judge.overrides(entry)]
    assert updated == ["hard-exertions", "guards"]


def test_an_entrys_own_name_leads_with_its_ruling(judge):
    assert judge.ask("Exhaustion").results[0].point is None


def test_the_latest_of_several_updates_answers(judge, imported):
    imported += [
        update("3.06", "Lanterns", "A lantern is lit at dusk."),
        update("3.07", "Lanterns", "A lantern is lit at noon."),
    ]
    assert ids(judge.ask("when is a lantern lit"))[0] == imported[1].id
