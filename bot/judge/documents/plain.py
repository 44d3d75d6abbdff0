"""Finding the headings of plain text from the length, case and punctuation of its lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.judge.documents.sections import (
    BULLET,
    LINE_RANK,
    NUMBERED,
    RUN_IN_RANK,
    Block,
    could_be_heading,
    ends_sentence,
    is_term,
)
from bot.judge.documents.table_of_contents import contents_lines

_CHAPTER, _TOPIC, _NUMBERED = LINE_RANK + 1, LINE_RANK + 2, LINE_RANK + 3
_RULE = re.compile(r"[-=_*~ ]{3,}")
# A formula, an address, or a row of figures.
_NOT_A_LABEL = re.compile(r"=|://| \d+ \d+$")
_RUN_IN = re.compile(r"([^:.,“\"]{3,50}?)(?::| [–—-]) (?=[A-Z“\"])")


def read_plain(text: str) -> list[Block]:
    lines = [" ".join(line.split()) for line in text.splitlines()]
    lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    contents = contents_lines(lines)
    paragraphs = _unwrap(["" if index in contents else line for index, line in enumerate(lines)])
    return guess_headings([Block(paragraph) for paragraph in paragraphs])


def guess_headings(blocks: Sequence[Block]) -> list[Block]:
    """The same text, with the lines that look like headings ranked."""
    found: list[Block] = []
    for index, block in enumerate(blocks):
        following = [other.text for other in blocks[index + 1 : index + 3]]
        if block.rank is not None:
            found.append(block)
        elif rank := _rank(block.text, found[-1] if found else None, following):
            found.append(Block(block.text.rstrip(":"), rank, block.page))
        elif (lead := _RUN_IN.match(block.text)) and is_term(lead[1]) and _is_prose(block.text):
            found += [Block(lead[1], RUN_IN_RANK, block.page), Block(block.text[lead.end() :], None, block.page)]
        else:
            found.append(block)
    return found


def _rank(text: str, before: Block | None, following: Sequence[str]) -> int | None:
    if not following or not _is_label(text):
        return None
    if before is None and _is_label(following[0]):
        return LINE_RANK
    if text.isupper():
        return _CHAPTER
    # A short line among other short lines is a row of a list or a table.
    if before and before.rank is None and not (_is_prose(before.text) or BULLET.match(before.text)):
        return None
    if NUMBERED.match(text):
        titled = all(len(word) < 4 or not word[0].islower() for word in text.split())
        explained = _is_prose(following[0]) or not _is_label(following[0])
        return _NUMBERED if titled and explained and not NUMBERED.match(following[0]) else None
    if _is_prose(following[0]) or BULLET.match(following[0]) or NUMBERED.match(following[0]):
        return _TOPIC
    if len(following) > 1 and _is_label(following[0]) and (_is_prose(following[1]) or NUMBERED.match(following[1])):
        return _CHAPTER
    return None


def _is_label(text: str) -> bool:
    if not could_be_heading(text) or len(text.split()) > 14 or _NOT_A_LABEL.search(text):
        return False
    if sum(word[0].islower() for word in text.split()) > 7 and not text.endswith("?"):
        return False
    if text.endswith(":"):
        return is_term(text[:-1])
    return text.endswith("?") or not (ends_sentence(text) or text.endswith(","))


def _is_prose(text: str) -> bool:
    return ends_sentence(text) or len(text) > 100


def _unwrap(lines: Sequence[str]) -> Iterator[str]:
    """Paragraphs, whether each is one long line or was wrapped by a mail program or an editor."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 97 // 100] if lengths else 0
    broken = sum(len(line) > width * 0.7 and after[:1].islower() for line, after in pairwise(lines))
    wrapped = width <= 140 and broken * 10 > len(lengths)
    paragraph: list[str] = []
    for line, after in pairwise([*lines, ""]):
        if line:
            paragraph.append(line)
        full = wrapped and len(line) + 1 + len(after.partition(" ")[0]) > width * (1 if ends_sentence(line) else 0.9)
        runs_on = full or (after[:1].islower() and not ends_sentence(line))
        if paragraph and not (after and runs_on and not BULLET.match(after) and not NUMBERED.match(after)):
            yield " ".join(paragraph)
            paragraph = []
