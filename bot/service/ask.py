"""Asking the judge a question, for Discord and the terminal alike. It imports no store, so that it starts quickly."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import load_catalog
from bot.catalog.rulings import related_rulings
from bot.errors import UserError
from bot.judge.answer import Answer, AnswerOutcome, EntryResult, Passage, Result
from bot.judge.documents.document_store import passages_reader
from bot.judge.judge import Judge
from bot.settings import Settings
from bot.text import fold

_MAX_RULES = 4


def open_judge(settings: Settings) -> Judge:
    return Judge(
        settings.cache / "judge", settings.model, use_model=settings.use_model, documents=passages_reader(settings.data)
    )


class JudgeReply(NamedTuple):
    """What to show for a query."""

    kind: Literal["card", "answer", "choices", "changes", "not_covered"]
    results: Sequence[Result]  # the rules to offer under the card, the one answer, or the choices
    cards: tuple[CardRecord, ...]  # the cards that the whole query names, whatever the kind
    answer: Answer  # as the judge gave it, with its runners-up; for "changes", the list is `answer.changes`

    @property
    def runners_up(self) -> list[Result]:
        """What to offer under the one answer to a question."""
        offered = self.kind == "answer" and not self.answer.by_name
        return [_as_choice(result) for result in self.answer.results[1:]] if offered else []

    @property
    def card_name(self) -> str:
        first = self.cards[0]
        return first.name if all(card.name == first.name for card in self.cards) else first.title


def reply_to(
    query: str,
    format: str | None,
    judge: Judge,
    settings: Settings,
    house: Sequence[Passage] = (),
    links: Mapping[str, str] | None = None,
) -> JudgeReply:
    """`house` and `links` are a server's own, as `Judge.ask` takes them. This blocks, so keep it off the event loop."""
    answer = judge.ask(query, format, house=house, links=links)
    try:
        cards = load_catalog(settings.data).named(query)
    except UserError:
        cards = ()  # a damaged card list is for `card` and `doctor` to report: it must not cost anyone a ruling
    # A part alone, such as "Draw" or "Attacks", is our own label and an everyday word of the rules.
    names_card = any(fold(query) == fold(card.title) or fold(query) != fold(card.part) for card in cards)
    settled = [*(links or ()), *(ruling.title for ruling in house)]
    if names_card and not judge.is_name(query) and fold(query) not in map(fold, settled):
        return JudgeReply("card", _rules_beside(cards[0], answer, judge), cards, answer)
    if answer.changes:
        return JudgeReply("changes", (), cards, answer)
    if answer.outcome is AnswerOutcome.ANSWER:
        return JudgeReply("answer", answer.results[:1], cards, answer)
    if answer.outcome is AnswerOutcome.CHOICES:
        return JudgeReply("choices", [_as_choice(result) for result in answer.results], cards, answer)
    return JudgeReply("not_covered", (), cards, answer)


def _as_choice(result: Result) -> Result:
    """A quotation's title says which document it is from, since a list of choices cites no sources."""
    if isinstance(result, Passage) and result.kind == "document":
        return replace(result, title=f"{result.title} ({result.source})")
    return result


def _rules_beside(card: CardRecord, answer: Answer, judge: Judge) -> list[Result]:
    """What to offer under a card: house rulings, a sure answer, titles that hold its name, and its own rulings."""
    found = [
        result
        for place, result in enumerate(answer.results)
        if (not isinstance(result, EntryResult) and result.kind == "house")
        or (place == 0 and answer.sure)
        or fold(card.title) in fold(result.title)
    ]
    found += [EntryResult(entry) for one in related_rulings(card) if (entry := judge.rulebook.get(one))]
    unique: dict[str, Result] = {}
    for result in found:
        unique.setdefault(result.id, result)
    return list(unique.values())[:_MAX_RULES]
