"""The judge's answers, and the passages that it searches besides the rule entries."""

from enum import StrEnum
from typing import Literal

import msgspec

from bot.judge.entries import RuleEntry

MAX_QUERY = 500


class Passage(msgspec.Struct, frozen=True):
    """A section of an imported document, or a server's house ruling."""

    id: str
    kind: Literal["document", "house"]
    title: str
    text: str
    # The document's name, or a house ruling's author and date.
    source: str = ""
    page: int | None = None
    formats: tuple[str, ...] = ()  # Those that a document is for. Empty if nobody has said.
    version: str = ""  # A document's, such as 3.06.
    type_one: bool = False  # Whether it is from the Type One rulebook, whose turn rules no format here follows.

    def applies_in(self, format: str | None) -> bool:
        return not (format and self.formats) or format in self.formats


class AnswerOutcome(StrEnum):
    ANSWER = "answer"
    CHOICES = "choices"
    NOT_COVERED = "not_covered"


class EntryResult(msgspec.Struct, frozen=True):
    entry: RuleEntry
    # The index of the point that answers, or None where the ruling itself does.
    point: int | None = None
    # What imported updates that are later than every entry say on this one, the latest first.
    updates: tuple[Passage, ...] = ()

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def text(self) -> str:
        return self.entry.ruling if self.point is None else self.entry.points[self.point].text


Result = EntryResult | Passage


class Answer(msgspec.Struct, frozen=True):
    """Up to three results, best first. With one answer, the others are only runners-up."""

    outcome: AnswerOutcome
    results: tuple[Result, ...] = ()
