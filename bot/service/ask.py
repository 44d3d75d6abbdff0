"""Asking the judge a question, for Discord and the terminal alike. It imports no store, so that it starts quickly."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.catalog.card_rulings import rulings_of
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import load_catalog, shipped_catalog
from bot.catalog.errata import second_edition
from bot.catalog.rulings import related_rulings
from bot.errors import UserError
from bot.judge.answer import Answer, AnswerOutcome, EntryResult, Passage, Result
from bot.judge.documents.document_store import passages_reader
from bot.judge.judge import Judge
from bot.judge.ranking.uncovered import is_uncovered
from bot.judge.verdicts.citing import point_behind
from bot.judge.verdicts.named import Named, named_in
from bot.judge.verdicts.reading.names import names_of
from bot.judge.verdicts.reading.tokens import tokens_of
from bot.judge.verdicts.verdict import Verdict
from bot.judge.verdicts.working import work_out
from bot.settings import Settings
from bot.text import fold

_MAX_RULES = 4
_MAX_RULES_BESIDE = 3  # Under a verdict, or under cards that a question names.


def open_judge(settings: Settings) -> Judge:
    return Judge(
        settings.cache / "judge", settings.model, use_model=settings.use_model, documents=passages_reader(settings.data)
    )


class JudgeReply(NamedTuple):
    """What to show for a query."""

    # "card": the query is a card's name. "about_cards": it names cards, and has no verdict.
    kind: Literal["card", "verdict", "about_cards", "answer", "choices", "changes", "not_covered"]
    results: Sequence[Result]  # the rules to offer under the cards or the verdict, the one answer, or the choices
    cards: tuple[CardRecord, ...]  # the cards that the whole query names, whatever the kind
    answer: Answer  # as the judge gave it, with its runners-up; for "changes", the list is `answer.changes`
    named: tuple[Named, ...] = ()  # the cards and Personas that are shown
    verdict: Verdict | None = None  # for any kind but "verdict", why there is none
    rule: Result | None = None  # the one that is shown under the cards or the verdict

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
    picks: Mapping[str, int] | None = None,
) -> JudgeReply:
    """`house` and `links` are a server's own, as `Judge.ask` takes them, and `picks` the asker's changes to the facts.

    This blocks, so keep it off the event loop.
    """
    answer = judge.ask(query, format, house=house, links=links)
    try:
        catalog = load_catalog(settings.data)
    except UserError:
        # A damaged card list is for `card` and `doctor` to report: it must not cost anyone a ruling.
        catalog = shipped_catalog()
    cards = catalog.named_in(query, type_two=False)
    # A part alone, such as "Draw" or "Attacks", is our own label and an everyday word of the rules.
    names_card = any(fold(query) == fold(card.title) or fold(query) != fold(card.part) for card in cards)
    settled = [*(links or ()), *(ruling.title for ruling in house)]
    is_settled = judge.is_name(query) or fold(query) in map(fold, settled)
    # A 2nd Edition title may be everyday words of the rules too, such as "Hunter" or "break weapon".
    everyday = names_card and second_edition(cards[0]) and cards[0].title in names_of(catalog).everyday
    if names_card and not is_settled and not (everyday and answer.sure):
        card = Named(cards[0].title, cards, rulings_of(cards[0]))
        beside = [*map(_as_choice, answer.results[:everyday]), *_rules_beside(cards[0], answer, judge)]
        return JudgeReply("card", list({one.id: one for one in beside}.values()), cards, answer, (card,))
    if is_settled or answer.changes or _is_house_ruling(answer) or is_uncovered(query):
        return _from_the_rules(answer, cards)
    tokens = tokens_of(query, catalog)
    named, verdict = named_in(tokens, catalog), work_out(tokens, format, catalog, picks or {})
    if verdict and (verdict.finding.headline or picks):
        rules = _deciding_rules(verdict, query, answer, judge, format, house)
        others = [one for one in answer.results[: answer.sure] if one.id not in verdict.finding.rules]
        offered = [*rules, *map(_as_choice, others)][:_MAX_RULES_BESIDE]
        return JudgeReply("verdict", offered, cards, answer, named, verdict, next(iter(rules), None))
    if named and not (answer.by_name and answer.sure) and not _only_a_passage_has_the_text(named, answer):
        # A quotation may be the card's own erratum, so it is shown even as a best guess.
        rule = next((one for one in answer.results[:1] if answer.sure or isinstance(one, Passage)), None)
        offered = _rules_beside(named[0].cards[0], answer, judge) if named[0].cards else []
        offered = list({one.id: one for one in (*map(_as_choice, answer.results[:1]), *offered)}.values())
        return JudgeReply("about_cards", offered[:_MAX_RULES_BESIDE], cards, answer, named, verdict, rule)
    return _from_the_rules(answer, cards)._replace(verdict=verdict)


def _only_a_passage_has_the_text(named: Sequence[Named], answer: Answer) -> bool:
    blank = all(not one.rulings and all(card.origin == "costs" for card in one.cards) for one in named)
    return blank and any(isinstance(result, Passage) for result in answer.results[:1])


def _is_house_ruling(answer: Answer) -> bool:
    return answer.sure and isinstance(first := answer.results[0], Passage) and first.kind == "house"


def _deciding_rules(
    verdict: Verdict, query: str, answer: Answer, judge: Judge, format: str | None, house: Sequence[Passage]
) -> list[EntryResult]:
    """The first has the point that the working rests on, and each house ruling or update that bears on any of them."""
    entries = [entry for entry in map(judge.rulebook.get, verdict.finding.rules) if entry]
    found = [one for entry in entries for one in judge.overrides(entry.id, format, house=house, query=query)]
    found += [one for one in answer.results if isinstance(one, Passage) and one.kind == "house"]
    overrides = tuple(dict.fromkeys(found))[:_MAX_RULES_BESIDE]
    first = [EntryResult(entry, point_behind(verdict, entry), overrides) for entry in entries[:1]]
    return [*first, *map(EntryResult, entries[1:])]


def _from_the_rules(answer: Answer, cards: tuple[CardRecord, ...]) -> JudgeReply:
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
