"""The judge as this host has set it up."""

from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import load_catalog
from bot.catalog.rulings import related_rulings
from bot.errors import UserError
from bot.judge.answer import Answer, AnswerOutcome, EntryResult, Result
from bot.judge.documents import passages_reader
from bot.judge.judge import Judge
from bot.settings import Settings
from bot.text import fold

_MAX_RULES = 4


def open_judge(settings: Settings) -> Judge:
    return Judge(
        settings.cache / "judge", settings.model, use_model=settings.use_model, documents=passages_reader(settings.data)
    )


class NamedCard(NamedTuple):
    """The cards whose name is a whole query."""

    versions: tuple[CardRecord, ...]
    leads: bool  # Whether the card is likelier to be meant than a rule.

    @property
    def name(self) -> str:
        first = self.versions[0]
        return first.name if all(card.name == first.name for card in self.versions) else first.title


def card_named(settings: Settings, judge: Judge, query: str) -> NamedCard | None:
    try:
        cards = load_catalog(settings.data).named(query)
    except UserError:
        # A damaged card list is for `card` and `doctor` to report: it must not cost anyone a ruling.
        return None
    # A part alone, such as "Draw" or "Attacks", is our own label and an everyday word of the rules.
    part_alone = all(fold(card.part) == fold(query) != fold(card.title) for card in cards)
    return NamedCard(cards, not part_alone and not judge.is_name(query)) if cards else None


def rules_beside(card: NamedCard, answer: Answer, judge: Judge) -> list[Result]:
    """What to offer under a card: house rulings, a sure answer, titles that hold its name, and its own rulings."""
    found = [
        result
        for place, result in enumerate(answer.results)
        if (not isinstance(result, EntryResult) and result.kind == "house")
        or (place == 0 and answer.outcome is AnswerOutcome.ANSWER)
        or fold(card.versions[0].title) in fold(result.title)
    ]
    found += [EntryResult(entry) for one in related_rulings(card.versions[0]) if (entry := judge.rulebook.get(one))]
    unique: dict[str, Result] = {}
    for result in found:
        unique.setdefault(result.id, result)
    return list(unique.values())[:_MAX_RULES]
