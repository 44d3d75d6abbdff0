"""Headings and paragraphs of an HTML page or a Markdown file."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from bot.errors import UserError
from bot.judge.documents.plain import guess_headings
from bot.judge.documents.sections import MAX_HEADING, Block, check_length, split_at_bold

MAX_TAGS = 300_000

_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
_BREAKS = {"p", "div", "li", "tr", "dt", "dd", "hr", "ul", "ol", "table", "blockquote", "pre", "section", "summary"}
_BREAKS |= {"article", "main", "header", "figcaption", "body", *_HEADINGS}
# Struck-out text, `del`, is a rule that no longer holds.
_SKIPPED = {"script", "style", "title", "nav", "footer", "noscript", "svg", "template", "button", "select", "del"}
_SKIPPED |= {"iframe", "textarea"}
_STRUCK = re.compile(r"(</?)s(?=[\s>])", re.I)
_LAST_TAG = "highlander-end-of-page"
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n\w+:.{0,2000}?\n---[ \t]*\n", re.S)
_BOLD_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
_PLAIN_STYLE = re.compile(r"font-weight: ?(?:normal|[1-4]00)")


def read_markdown(text: str) -> list[Block]:
    from markdown_it import MarkdownIt

    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
    return _blocks(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))


def read_html(text: str) -> list[Block]:
    lowered = text.lower()
    if "<body" in lowered and "</body" not in lowered and "</html" not in lowered:
        raise UserError("The page is cut off: it stops before its closing tags. Save it again.")
    return _blocks(text)


def _blocks(html: str) -> list[Block]:
    if html.count("<") > MAX_TAGS:
        raise UserError(f"It has over {MAX_TAGS:,} tags. Copy the rules into a text file and import that.")
    # lxml ends an <s> where a paragraph starts, but not a <del>.
    html = _STRUCK.sub(r"\1del", html)
    page = _BlockCollector()
    # An unclosed tag, comment or script swallows all that follows, and so the last tag too.
    etree.fromstring(f"<html><body>{html}<p><{_LAST_TAG}>", etree.HTMLParser(target=page, huge_tree=True))
    if not page.complete:
        raise UserError("The page is cut off: a tag or a comment is never closed. Save it again.")
    # A site's menus and teasers stand outside the article.
    blocks = max(page.articles, key=_length, default=[])
    if _length(blocks) * 2 < _length(page.blocks):
        blocks = page.blocks
    return blocks if sum(block.rank is not None for block in blocks) > 1 else guess_headings(blocks)


def _length(blocks: list[Block]) -> int:
    return sum(len(block.text) for block in blocks)


class _Style(NamedTuple):
    """What an element's text inherits from the elements around it."""

    bold: bool = False
    skipped: bool = False
    heading_rank: int | None = None


class _BlockCollector:
    """An lxml parser target that collects a page's blocks. It builds no tree, so nesting has no limit."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.articles: list[list[Block]] = []
        self.complete = False
        self._article_start = 0
        self._styles = [_Style()]
        # For each open list, its next number, or None if it has bullets.
        self._lists: list[int | None] = []
        self._marker = ""
        # The bold start of the current block, and the rest of it.
        self._lead: list[str] = []
        self._rest: list[str] = []
        self._characters = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        bold, skipped, rank = self._styles[-1]
        if tag in _BREAKS or (tag == "br" and rank is None):
            self._end_block()
        if tag in ("br", "td", "th"):
            self.data(" ")
        elif tag in ("article", "main"):
            self._article_start = len(self.blocks)
        elif tag in ("ul", "ol"):
            start = attributes.get("start", "")
            self._lists.append(None if tag == "ul" else int(start[:4]) if start.isdecimal() else 1)
        elif tag == "li" and self._lists:
            number = self._lists[-1]
            self._marker, self._lists[-1] = ("• ", None) if number is None else (f"{number}. ", number + 1)
        elif tag == _LAST_TAG:
            self.complete = True
        css = attributes.get("style", "")
        bold = bool(bold or tag in ("b", "strong", "dt") or _BOLD_STYLE.search(css)) and not _PLAIN_STYLE.search(css)
        self._styles.append(_Style(bold, skipped or tag in _SKIPPED, _HEADINGS.get(tag, rank)))

    def end(self, tag: str) -> None:
        if tag in _BREAKS:
            self._end_block()
        if tag in ("article", "main"):
            self.articles.append(self.blocks[self._article_start :])
            self._article_start = len(self.blocks)
        elif tag in ("ul", "ol"):
            self._lists.pop()
        self._styles.pop()

    def data(self, text: str) -> None:
        style = self._styles[-1]
        if not style.skipped:
            self._characters += len(text.strip())
            check_length(self._characters)
            (self._lead if not self._rest and (style.bold or text.isspace()) else self._rest).append(text)

    def close(self) -> None:
        self._end_block()

    def _end_block(self) -> None:
        lead = " ".join("".join(self._lead).split())
        text = " ".join("".join(self._lead + self._rest).split())
        self._lead, self._rest = [], []
        if not text:
            return
        rank = self._styles[-1].heading_rank
        if rank and len(text) <= MAX_HEADING:
            self.blocks.append(Block(text, rank))
        elif self._marker:
            self.blocks.append(Block(self._marker + text))
        else:
            self.blocks += split_at_bold(text, len(lead))
        self._marker = ""
