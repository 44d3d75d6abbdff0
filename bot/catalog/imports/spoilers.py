"""Spoiler lists, which give each card several lines in place of one row."""

import re
from collections.abc import Iterator, Sequence

from bot.catalog.imports.cells import is_type
from bot.catalog.imports.columns import field_named
from bot.catalog.sheets import MAX_COLUMNS, Row
from bot.errors import UserError
from bot.text import fold

_LABELLED = re.compile(
    r"[-*•>\s]{0,6}([^\W\d][\w .#/-]{0,24}?)[*_]{0,2}(?: ?[:=\t]| [-–])[*_]{0,2}(?:\s+|$|(?=\w))((?s:.*))"
)
# After a card's text, any other `Word: ...` is more of that text, as keywords are written so.
_AFTER_TEXT = ("rarity", "artist", "illustrator", "flavor", "flavour", "flavor text", "flavour text", "notes", "image")

Line = tuple[int, str]


def labelled_rows(lines: Sequence[Line]) -> tuple[list[Row], list[Line]] | None:
    """Blocks of `Label: value` lines as a header and a row for each card, and the lines that belong to no card.

    None if the lines are not such blocks.
    """
    fields = [field_named(_label(text)[0]) for _, text in lines]
    if not {"type", "text", "set"} & set(fields) or sum(map(bool, fields)) * 5 < len(lines):
        return None
    cards: list[tuple[int, dict[str, str]]] = []
    strays: list[Line] = []
    card: dict[str, str] = {}
    for block in _blocks(lines):
        named = [field_named(_label(text)[0]) for _, text in block]
        if "title" not in fields and any(named) and not named[0]:  # The title stands bare above the labels.
            block[0], named[0] = (block[0][0], f"Name: {block[0][1].strip('*_# ')}"), "title"
        if "title" in named and "title" in map(field_named, card):
            card = {}
        last = ""
        for (number, text), field in zip(block, named, strict=True):
            label, value = _label(text)
            in_text = field_named(last) == "text"
            if in_text and not (field and (field == "title" or label not in card)) and fold(label) not in _AFTER_TEXT:
                card[last] += f"\n{text}"
            elif label and (card or any(named)):
                if not card or label in card:
                    cards.append((number, card := {}))
                card[last := label] = value
            elif fold(last) in _AFTER_TEXT:
                continue
            else:
                strays.append((number, text))
    labels = list(dict.fromkeys(label for _, card in cards for label in card))[:MAX_COLUMNS]
    rows = [Row(number, tuple(card.get(label, "").strip() for label in labels)) for number, card in cards]
    return [Row(0, tuple(labels)), *rows], strays


def refuse_unlabelled(titles: Sequence[str]) -> None:
    """Raises UserError if lines that would each be a card's title are as often its type or its text."""
    others = [title for title in titles if is_not_a_title(title)]
    if others and len(others) * 5 >= len(titles):
        raise UserError(
            f"This list seems to give several lines for each card, or a card's type and text with no columns: "
            f"“{others[0][:40]}” is not a title. Put one card in each row under headings such as Name, Type, Text, "
            "or label each line, as in “Name: Thrust”."
        )


def is_not_a_title(text: str) -> bool:
    """Whether the text is a card's type, a title with its type, or a sentence."""
    words = text[:300].split()
    is_sentence = len(words) > 2 and re.search(r"[^.]\.$", text) and any(word.islower() for word in words[-2:])
    pieces = re.split(r" [-–—] |[()\[\]]", text[:300])
    return bool(is_sentence) or any(map(is_type, pieces[1:] or pieces))


def _label(text: str) -> tuple[str, str]:
    """The line's label in one spelling, and its value. Both are empty if it has no label."""
    found = _LABELLED.fullmatch(text)
    return (found[1].strip().capitalize(), found[2]) if found else ("", "")


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank lines and rules such as `-----`."""
    block: list[Line] = []
    for number, text in lines:
        if block and number > block[-1][0] + 1:
            yield block
            block = []
        if fold(text):
            block.append((number, text))
    if block:
        yield block
