"""What the judge works out for a question. It loads no engine, so that a reply without a verdict starts quickly."""

from typing import Literal, NamedTuple

from bot.catalog.cards import Kind

FEW_VALUES = 9  # A fact with no more values than this gets a button and an outcome for each.


class Grid(NamedTuple):
    name: str
    kind: Kind
    squares: tuple[str, ...]


class Finding(NamedTuple):
    """The answer for one set of facts. With neither `holds` nor `number`, the headline says what can be said."""

    headline: str
    holds: bool | None = None
    number: int | None = None
    reasons: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # Entry ids, the deciding one first.
    grids: tuple[Grid, ...] = ()
    position: str = ""  # In the duel notation.

    @property
    def result(self) -> tuple[bool | None, int | None]:
        return self.holds, self.number


class Fact(NamedTuple):
    """A fact that the asker can supply or change by picking one of its values."""

    key: str
    label: str
    values: tuple[str, ...]
    value: str = ""  # Empty if the question leaves it open.


class Verdict(NamedTuple):
    finding: Finding
    read_as: str = ""  # Empty where the question could not be read.
    missing: Fact | None = None  # What the answer depends on.
    changeable: tuple[Fact, ...] = ()

    @property
    def word(self) -> Literal["yes", "no"] | None:
        return None if self.finding.holds is None else "yes" if self.finding.holds else "no"

    @property
    def decided(self) -> bool:
        return self.finding.result != (None, None)
