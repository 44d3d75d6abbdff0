"""Grouping a file's headings and paragraphs into the sections that the judge searches."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec

from bot.errors import UserError

MAX_TEXT = 2_000_000
MAX_HEADING = 120
# A longer section is stored in parts, so that each part has its own page and fits one message.
MAX_SECTION = 1500

# Ranks below any that a font size or an HTML heading gives. A smaller number is a higher rank.
LINE_RANK = 100
RUN_IN_RANK = 110
STEP_RANK = 120

BULLET = re.compile(r"[•●○◦▪■‣·]|[-*–] ")
NUMBERED = re.compile(r"(?:\d{1,3}(?:\.\d{1,3}){0,3}(?:\.\)|[.)])|\d{1,3}(?:\.\d{1,3}){1,3}|[a-z]\.?\)) ")
_ENDS_SENTENCE = re.compile(r"[.!?:;][\"'”’)\]]{0,3}$")
_ASIDE = re.compile(r"(?:for )?(?:examples?|notes?|important|exceptions?|reminder|tip) ?(?:[\d#:.–—-]|$)", re.I)
_STEP = re.compile(r"(\d{1,2}[a-z]?(?:\.\)|[.)]) [^:.,“\"]{3,50}?)(?::| [–—-]) (?=[A-Z“\"])")
_AFTER_LEAD = re.compile(r"…? ?((?:[(\[][^()\[\]]{1,60}[)\]] ?){0,3})([:–—-])? ?")
# The rest of a word or a bracket, where the bold stops short of its end.
_UNFINISHED = re.compile(r"(?<=\w)\w+|[^()\[\]]{0,40}[)\]]")
# Names and marks between a bold title and its separator, as in `Lunge (all versions) S2 - Event`.
_QUALIFIERS = re.compile(r"(?:(?:[A-Z\d][\w'’/-]*|…|[(\[][^()\[\]]{1,60}[)\]])(?: |$|(?=:))){1,4}(?:[:–—-](?: |$)|$)")


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, or a heading if it has a rank."""

    text: str
    rank: int | None = None
    page: int | None = None


class Section(msgspec.Struct, frozen=True):
    heading: str
    text: str
    # The heading that this one stands under.
    under: str = ""
    page: int | None = None


def check_length(characters: int) -> None:
    if characters > MAX_TEXT:
        raise UserError(f"It holds over {MAX_TEXT:,} characters of text. Import the rules alone, or in parts.")


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-4:])) and not text[-5:].lower().endswith((" vs.", "e.g.", "i.e."))


def could_be_heading(text: str) -> bool:
    """Whether the text is short, has letters, and is not a bullet, an example or a note."""
    return (
        len(text) <= MAX_HEADING
        and sum(map(str.isalpha, text)) >= 2
        and not (text[0].islower() or BULLET.match(text) or _ASIDE.match(text))
    )


def is_term(text: str) -> bool:
    """Whether the text is a few words in title case."""
    words = text.split()
    return could_be_heading(text) and len(words) <= 6 and all(len(word) < 4 or not word[0].islower() for word in words)


def split_at_bold(text: str, bold: int, page: int | None = None, line_rank: int = LINE_RANK) -> list[Block]:
    """A paragraph whose first `bold` characters are bold: a heading, a run-in heading and its text, or just text."""
    lead = text[:bold]
    if (end := _UNFINISHED.match(text, bold)) and (end[0].isalnum() or re.search(r"[(\[][^)\]]*$", lead)):
        bold = end.end()
    lead, rest = text[:bold].rstrip(), text[bold:].strip()
    heading = lead.rstrip(" :–—-")
    # Bold with a colon after it is a heading even if its capital is lost.
    if could_be_heading(heading.capitalize() if rest.startswith(": ") else heading):
        if not rest.strip(" :–—-"):
            if not heading.endswith((".", "!", ",")):
                return [Block(heading, line_rank if heading == text else RUN_IN_RANK, page)]
        elif after := _AFTER_LEAD.match(rest):
            # Without a separator, bold words are only a name or a stress at the start of a sentence.
            hyphenated = text[bold : bold + 1] == "-" and text[bold + 1 : bold + 2].islower()
            separated = (after[2] and not hyphenated) or heading != lead or heading.endswith(("?", "."))
            if separated or _QUALIFIERS.match(rest):
                heading = f"{heading.rstrip('.')} {after[1]}".strip()
                return [Block(heading, RUN_IN_RANK, page), Block(rest[after.end() :], None, page)]
    if (step := _STEP.match(text)) and is_term(step[1]) and len(text) > 150:
        return [Block(step[1], STEP_RANK, page), Block(text[step.end() :], None, page)]
    return [Block(text, None, page)]


def build_sections(blocks: Iterable[Block], title: str) -> list[Section]:
    """Each heading with the text up to the next. Text before the first heading stands under the title."""
    sections: list[Section] = []
    above: list[Block] = []
    for heading, paragraphs in _groups(blocks, title):
        while above and (above[-1].rank or 0) >= (heading.rank or 0):
            above.pop()
        under = above[-1].text if above and above[-1].text != title else ""
        sections += (Section(heading.text, text, under, page) for text, page in _parts(paragraphs))
        above.append(heading)
    return sections


def _groups(blocks: Iterable[Block], title: str) -> list[tuple[Block, list[Block]]]:
    """Each heading with its paragraphs. One with nothing under it joins the next heading, or the text before it."""
    groups: list[tuple[Block, list[Block]]] = [(Block(title, -1), [])]
    for block in [*blocks, Block("", -1)]:
        last, paragraphs = groups[-1]
        if block.rank is None:
            paragraphs.append(block)
            continue
        if not paragraphs and last.text not in (title, block.text) and block.rank <= (last.rank or 0):
            groups.pop()
            if block.rank == last.rank and len(last.text) + len(block.text) < MAX_HEADING:
                block = Block(f"{last.text}: {block.text}", block.rank, last.page)
            else:
                groups[-1][1].append(last)
        groups.append((block, []))
    return groups


def _parts(paragraphs: Iterable[Block]) -> Iterator[tuple[str, int | None]]:
    text, page = "", None
    for paragraph in paragraphs:
        for piece in _pieces(paragraph.text):
            if text and len(text) + 1 + len(piece) > MAX_SECTION:
                yield text, page
                text = ""
            text, page = (f"{text}\n{piece}", page) if text else (piece, paragraph.page)
    if text:
        yield text, page


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > MAX_SECTION:
        window = text[start : start + MAX_SECTION]
        length = max(window.rfind(stop) for stop in (". ", "? ", "! ")) + 1 or window.rfind(" ") + 1 or MAX_SECTION
        yield window[:length].strip()
        start += length
    yield text[start:].strip()
