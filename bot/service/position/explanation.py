"""An answer about a position. Its sentences are plain text, with `{A}` and `{B}` where the players' names go."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    text: str
    rule: str = ""  # the id of the entry behind it


class Section(NamedTuple):
    heading: str
    lines: Sequence[Line]


class Explanation(NamedTuple):
    lead: str  # yes, no or the figure, or what cannot be known
    sections: Sequence[Section] = ()
    reading: str = ""  # the question as it was understood

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(line.rule for part in self.sections for line in part.lines if line.rule))


def explained(lead: str, *lines: Line) -> Explanation:
    return Explanation(lead, [Section("", list(dict.fromkeys(lines)))] if lines else [])
