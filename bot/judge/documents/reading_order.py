"""The lines of a PDF in the order that a person reads them: by column, without running headers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from bot.judge.documents.pdf import PdfPage, Run

_MARGIN = 0.12
_NUMBER = re.compile(r"\d{1,4}")
# Shorter lines side by side are the cells of a table, not columns of prose.
_PROSE = 25


@dataclass(frozen=True, slots=True)
class PdfLine:
    run: Run
    page: int
    # Where the longest lines of its column end.
    edge: float
    in_table: bool


def read_lines(pages: Sequence[PdfPage]) -> list[PdfLine]:
    lines = []
    headers = _running_headers(pages)
    for page in pages:
        for column in _columns([run for run in page.runs if id(run) not in headers]):
            rows = _rows(column)
            edge = max(run.right for run in column)
            lines += [PdfLine(_joined(row), page.number, edge, _has_cells(row)) for row in rows]
    return lines


def _running_headers(pages: Sequence[PdfPage]) -> set[int]:
    """Runs in a top or bottom margin, at a height where the pages repeat their words or count the pages."""
    heights: defaultdict[int, list[tuple[Run, set[tuple[str, int]]]]] = defaultdict(list)
    for page in pages:
        for run in page.runs:
            if not _MARGIN * page.height < run.y < (1 - _MARGIN) * page.height:
                shape = _NUMBER.sub("#", run.text)
                counting = {(shape, int(number) - page.number) for number in _NUMBER.findall(run.text)[:4]}
                # A large "Chapter 2" that opens page 2 is a heading.
                heights[round(run.y / 2)].append((run, {(run.text, 0)} | (counting if run.size < 13 else set())))
    found: set[int] = set()
    for runs in heights.values():
        seen = Counter(mark for _, marks in runs for mark in marks)
        repeated = sum(any(seen[mark] > 1 for mark in marks) for _, marks in runs)
        if repeated * 2 >= len(runs) and repeated * 4 >= len(pages):
            found.update(id(run) for run, _ in runs)
    # A header stands clear of the text. Two pages may well open with the same sentence, which must stay.
    for page in pages:
        body = [run.y for run in page.runs if id(run) not in found]
        if body:
            top, bottom = min(body), max(body)
            found -= {id(run) for run in page.runs if top - 1.5 * run.size < run.y < bottom + 1.5 * run.size}
    return found


def _columns(runs: list[Run], depth: int = 0) -> Iterator[list[Run]]:
    """Text that crosses the gutter cuts the page into bands, and each band is read left side first."""
    gutter = _gutter(runs) if depth < 3 else None
    if gutter is None:
        if runs:
            yield runs
        return
    drawn = {id(run): order for order, run in enumerate(runs)}
    whole: list[Run] = []
    band: list[Run] = []
    for run in [*sorted(runs, key=lambda run: run.y), None]:
        if run and not run.left < gutter < run.right:
            band.append(run)
            continue
        band.sort(key=lambda run: drawn[id(run)])
        left, right = [one for one in band if one.left < gutter], [one for one in band if one.left >= gutter]
        crossings = sum((one.left < gutter) != (other.left < gutter) for one, other in pairwise(band))
        if min(len(left), len(right)) > 1 and (crossings == 1 or (_is_prose(left) and _is_prose(right))):
            if whole:
                yield whole
            yield from _columns(left, depth + 1)
            yield from _columns(right, depth + 1)
            whole = []
        else:
            whole += band
        whole += [run] if run else []
        band = []
    if whole:
        yield whole


def _gutter(runs: Sequence[Run]) -> float | None:
    """Just left of where the most text starts, away from the page's left margin."""
    if not runs:
        return None
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    starts = Counter(round(run.left) for run in runs if 0.25 * (right - left) < run.left - left < 0.8 * (right - left))
    gutters = [start - 2.0 for start, count in starts.most_common(8) if count > 1]
    return min(gutters, key=lambda x: (sum(run.left < x < run.right for run in runs), x), default=None)


def _is_prose(runs: Sequence[Run]) -> bool:
    return median(len(run.text) for run in runs) >= _PROSE


def _has_cells(row: Sequence[Run]) -> bool:
    return any(after.left - run.right > 4 * run.size for run, after in pairwise(row))


def _rows(runs: Sequence[Run]) -> list[list[Run]]:
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.y):
        if rows and run.y - rows[-1][0].y < run.size * 0.5:
            rows[-1].append(run)
        else:
            rows.append([run])
    lines: list[list[Run]] = []
    for row in rows:
        for place, run in enumerate(sorted(row, key=lambda run: run.left)):
            if place == 0 or run.interrupts:
                lines.append([])
            lines[-1].append(run)
    return lines


def _joined(row: Sequence[Run]) -> Run:
    bold = 0
    for run in row:
        bold += run.bold + (run.bold == len(run.text))
        if run.bold < len(run.text):
            break
    text = " ".join(run.text for run in row)
    longest = max(row, key=lambda run: len(run.text))
    return replace(
        longest,
        text=text,
        left=row[0].left,
        right=row[-1].right,
        bold=min(bold, len(text)),
        interrupts=row[0].interrupts,
    )
