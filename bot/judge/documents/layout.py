"""Headings and paragraphs from how a PDF's lines are set: their size, weight, spacing and numbering."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bot.judge.documents.plain import guess_headings
from bot.judge.documents.reading_order import PdfLine
from bot.judge.documents.sections import (
    BULLET,
    LINE_RANK,
    NUMBERED,
    RUN_IN_RANK,
    STEP_RANK,
    Block,
    could_be_heading,
    ends_sentence,
    is_term,
    split_at_bold,
)
from bot.judge.documents.table_of_contents import contents_lines

_LARGER = 1.12
# A term with no bold, then a sentence: `Lawmen - These cards depict`, but not `Player A - Plays a block`.
_DEFINITION = re.compile(r"([^\W\d][\w '’()\[\]]{1,45}[\w)\]]{2})(?: [=–—-]|(?<=\))-) (?=[A-Z]\w* [a-z])")
_COMPOUND = re.compile(r"\b\w{1,30}-\w+")


def read_layout(lines: Sequence[PdfLine]) -> list[Block]:
    leads = (line.run.text[: line.run.bold] for line in lines)
    contents = contents_lines([line.run.text for line in lines], leads)
    lines = [line for index, line in enumerate(lines) if index not in contents]
    if not lines:
        return []
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.run.size] += len(line.run.text)
    body = sizes.most_common(1)[0][0]
    compounds = {word.lower() for line in lines for word in _COMPOUND.findall(line.run.text)}
    paragraphs = [(paragraph[0], *_text(paragraph, compounds)) for paragraph in _paragraphs(lines)]
    weights = Counter((line.run.size, bold > 0) for line, text, bold in paragraphs if could_be_heading(text))
    blocks: list[Block] = []
    awaited = False
    for first, text, bold in paragraphs:
        # A stray large line lacks the bold of the headings of its size, or follows one that announces its text.
        stray = not bold and (awaited or weights[first.run.size, True] > weights[first.run.size, False])
        large = first.run.size >= body * _LARGER and not stray
        awaited = bold > 0 and text.endswith(("-", "–", ":")) and could_be_heading(text)
        if large and could_be_heading(text) and not text.endswith((".", ",", "-", "–")):
            # Sizes a point or two apart are usually the same rank, set carelessly.
            rank = max(1, LINE_RANK - 1 - int((first.run.size / max(body, 1) - 1) / 0.3))
            blocks.append(Block(text.rstrip(":"), rank, first.page))
        else:
            # At the text's own size, a heading that fills its line ranks no higher than one that runs in.
            blocks += split_at_bold(text, bold, first.page, line_rank=RUN_IN_RANK)
    if sum(block.rank is not None for block in blocks) <= 1:
        return guess_headings(blocks)
    return [block for _, run in groupby(blocks, lambda block: block.rank) for block in _with_terms(list(run))]


def _with_terms(paragraphs: Sequence[Block]) -> Iterator[Block]:
    """The paragraphs of one section, with headings for a list of terms, or for a later title that lacks its bold."""
    leads = [_definition(block.text) if block.rank is None and "." in block.text else None for block in paragraphs]
    is_list = len({lead[1] for lead in leads if lead}) > 2
    for place, (block, lead) in enumerate(zip(paragraphs, leads, strict=True)):
        if lead and (is_list or (place and " " in lead[1])):
            yield Block(lead[1], STEP_RANK if is_list else RUN_IN_RANK, block.page)
            yield Block(block.text[lead.end() :], None, block.page)
        else:
            yield block


def _definition(text: str) -> re.Match[str] | None:
    found = _DEFINITION.match(text)
    return found if found and is_term(found[1]) else None


def _paragraphs(lines: Sequence[PdfLine]) -> Iterator[list[PdfLine]]:
    steps = Counter(
        round((below.run.y - above.run.y) / max(above.run.size, 1), 1)
        for above, below in pairwise(lines)
        if below.run.text[0].islower() and below.run.y > above.run.y
    )
    leading = steps.most_common(1)[0][0] if steps else 1.2
    paragraph = [lines[0]]
    all_bold = _all_bold(lines[0])
    for above, line in pairwise(lines):
        if _starts_paragraph(above, line, leading, all_bold):
            yield paragraph
            paragraph, all_bold = [], True
        paragraph.append(line)
        all_bold = all_bold and _all_bold(line)
    yield paragraph


def _starts_paragraph(above: PdfLine, line: PdfLine, leading: float, all_bold: bool) -> bool:
    before, run = above.run, line.run
    finished = ends_sentence(before.text)
    if run.interrupts:
        return _all_bold(line) or run.text[: run.bold + 1].rstrip().endswith(":")
    if BULLET.match(run.text) and (finished or run.text[0] not in "-–"):
        return True
    if run.text[0].islower() and not finished and not NUMBERED.match(run.text):
        return False
    if line.in_table or max(run.size, before.size) >= min(run.size, before.size) * _LARGER:
        return True
    same_column = line.page == above.page and run.y > before.y
    if same_column and run.y - before.y > leading * run.size * 1.25:
        return True
    if finished and (NUMBERED.match(run.text) or _opens_with_heading(line) or _definition(run.text)):
        return True
    word = (len(run.text.partition(" ")[0]) + 1) * (run.right - run.left) / len(run.text)
    room = above.edge - before.right - word
    if all_bold and _all_bold(line) and same_column and not NUMBERED.match(run.text):
        # A centred title leaves room on both sides.
        return room > 0 and abs(run.left - before.left) < 1
    # A line that stops with room for the next word was ended on purpose; ragged prose is given some slack.
    return room > (0 if finished or all_bold else (above.edge - before.left) * 0.25)


def _all_bold(line: PdfLine) -> bool:
    return line.run.bold == len(line.run.text)


def _opens_with_heading(line: PdfLine) -> bool:
    text, bold = line.run.text, line.run.bold
    return not text[:bold].endswith(".") and split_at_bold(text, bold)[0].rank is not None


def _text(paragraph: Sequence[PdfLine], compounds: set[str]) -> tuple[str, int]:
    """The lines as one, and how many of the first characters are bold."""
    pieces: list[str] = []
    bold, leading = 0, True
    for line, below in zip(paragraph, [*paragraph[1:], None], strict=True):
        piece = line.run.text
        if below and piece.endswith("-") and piece[-2:-1].isalpha():
            # A hyphen stays if the document spells the word with one elsewhere.
            word = piece.rpartition(" ")[2] + below.run.text.partition(" ")[0].rstrip(".,;:")
            if below.run.text[0].islower() and word.lower() not in compounds:
                piece = piece[:-1]
        elif below:
            piece += " "
        pieces.append(piece)
        if leading:
            leading = _all_bold(line)
            bold += len(piece) if leading else line.run.bold
    return "".join(pieces), bold
