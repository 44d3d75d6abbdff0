"""The judge's answers, and the passages that it searches besides the rule entries."""

from enum import StrEnum
from typing import Literal

import msgspec

from bot.judge.entries import Change, RuleEntry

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
    # The house rulings that bear on the entry, then the imported updates that are later than it, the latest first.
    overrides: tuple[Passage, ...] = ()
    # Only where the question is what changed: the update that it names, or "" for every update.
    changed_in: str | None = None

    @property
    def updates(self) -> tuple[Passage, ...]:
        return tuple(passage for passage in self.overrides if passage.kind == "document")

    @property
    def changes(self) -> tuple[Change, ...]:
        """The changes that were asked for."""
        return tuple(change for change in self.entry.changes if self.changed_in in ("", change.version))

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def text(self) -> str:
        return " ".join(change.summary for change in self.changes) or self.rule

    @property
    def rule(self) -> str:
        """The point, or else the ruling."""
        return self.entry.ruling if self.point is None else self.entry.points[self.point].text


Result = EntryResult | Passage


class ChangeList(msgspec.Struct, frozen=True):
    """What one update changed, or with no version, every update. An imported one lists its sections."""

    version: str
    results: tuple[Result, ...]  # Empty if the judge does not know that version.
    known: tuple[str, ...]  # The versions that it knows, the latest first.


class Answer(msgspec.Struct, frozen=True):
    """Up to three results, best first. With one answer, the others are only runners-up."""

    outcome: AnswerOutcome
    results: tuple[Result, ...] = ()
    # Whether the one answer is only the best guess.
    unsure: bool = False
    # Whether the query is the first result's name, so that the others are merely related to it.
    by_name: bool = False
    # The whole answer, where the question is what an update changed.
    changes: ChangeList | None = None

    @property
    def sure(self) -> bool:
        return self.outcome is AnswerOutcome.ANSWER and not self.unsure
