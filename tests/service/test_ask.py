import pytest

from bot.judge.answer import Answer, AnswerOutcome, EntryResult, Passage
from bot.judge.judge import Judge
from bot.service.ask import reply_to
from bot.settings import Settings


class NoSearch(Judge):
    """Knows names, and covers nothing else: building the search takes seconds."""

    def ask(self, query, format=None, **server):
        return super().ask(query, format, **server) if self.is_name(query) else Answer(AnswerOutcome.NOT_COVERED)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    judge, settings = NoSearch(None, use_model=False), Settings(data=tmp_path_factory.mktemp("ask"))
    return lambda query, **server: reply_to(query, None, judge, settings, **server)


def test_an_answer_is_one_result_and_keeps_its_runners_up_apart(ask):
    reply = ask("attack-phase")
    assert (reply.kind, [result.id for result in reply.results], reply.cards) == ("answer", ["attack-phase"], ())
    assert len(reply.answer.results) == 3


def test_a_cards_name_gets_the_card_and_its_rules(ask):
    reply = ask("angry mob")
    assert (reply.kind, reply.card_name) == ("card", "Angry Mob")
    assert reply.results and all(isinstance(result, EntryResult) for result in reply.results)


@pytest.mark.parametrize(
    "server", [{"house": [Passage("h", "house", "Angry mob", "Banned.")]}, {"links": {"ANGRY MOB?": "attack-phase"}}]
)
def test_a_card_does_not_lead_where_the_servers_judges_have_ruled(ask, server):
    reply = ask("Angry Mob", **server)
    assert (reply.kind, reply.card_name) == ("not_covered", "Angry Mob")
