"""Recognising a table of contents, which would otherwise match every question and answer none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.text import fold

_PAGE = re.compile(r"(?:(?<=[\s…_])|(?<=\.\.))\d{1,4}$")
_LEADERS = ("...", ". .", "…", "___")
_TITLES = ("contents", "table of contents", "index")
# A long heading takes up to this many lines, and only the last has the page.
_WRAPPED = 3


class _ContentsLine(NamedTuple):
    line: int
    label: str
    page: int

    @property
    def led(self) -> bool:
        return self.label.endswith(_LEADERS)


def contents_lines(lines: Sequence[str], headings: Iterable[str] = ()) -> set[int]:
    """The indexes of lines that only point at a page: by a dotted leader, or by naming the document's own headings."""
    known = {fold(text) for text in (*lines, *headings) if len(text) < 200}
    found: set[int] = set()
    for run in _runs(lines):
        first, last = run[0].line, run[-1].line
        led = sum(item.led for item in run) * 2 > len(run) > 1
        named = sum(fold(item.label) in known for item in run) * 2 > len(run) > 2
        # A table of costs may have leaders too, but its numbers don't climb.
        climbs = all(one.page <= other.page for one, other in pairwise(run)) and run[0].page < run[-1].page
        before = range(max(0, first - (_WRAPPED if led else 1)), first)
        title = next((index for index in before if fold(lines[index]) in _TITLES), None)
        if title is not None or ((led or named) and climbs):
            found.update(range(first if title is None else title, last + 1))
    return found


def _runs(lines: Sequence[str]) -> Iterator[list[_ContentsLine]]:
    run: list[_ContentsLine] = []
    for index, line in enumerate(lines):
        if page := _PAGE.search(line) if len(line) < 400 else None:
            item = _ContentsLine(index, line[: page.start()].rstrip(), int(page[0]))
            if run and index - run[-1].line > (_WRAPPED if item.led else 1):
                yield run
                run = []
            run.append(item)
    if run:
        yield run
