"""Reading a file of rules, whatever its kind."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from bot.errors import UserError
from bot.judge.documents.plain import read_plain
from bot.judge.documents.sections import Block, Section, build_sections, check_length
from bot.judge.documents.web import read_html, read_markdown
from bot.text import decode

MAX_BYTES = 50_000_000
MAX_SECTIONS = 5000
MAX_TITLE = 100

_OTHER_KINDS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b")
_HTML = re.compile(r"<(?:!doctype html|html|body|h[1-6]|p|div|article)[\s>]", re.I)
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|\*\*\S)", re.M)
_VERSION = re.compile(r"\b(?:version ?|update |v)(\d{1,3}\.\d{1,3})\b", re.I)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\u00ad]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


@dataclass(frozen=True)
class ParsedDocument:
    title: str
    sections: tuple[Section, ...]
    pages_without_text: tuple[int, ...] = ()


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def read_document(data: bytes, file_name: str = "") -> ParsedDocument:
    """The file's title and sections. Its content decides its kind; its name only tells text from Markdown."""
    path = PurePath(file_name)
    blank: tuple[int, ...] = ()
    if is_pdf(data):
        blocks, blank = _read_pdf(data)
    elif data.startswith(_OTHER_KINDS):
        raise UserError("It is not a PDF, text, HTML or Markdown file. Save it as one of those.")
    elif path.suffix.lower() == ".pdf":
        raise UserError("It is named as a PDF but is not one; the download may have failed. Download it again.")
    else:
        blocks = _read_text(_INVISIBLE.sub("", decode(data)), path.suffix.lower())
    blocks = [replace(block, text=_clean(block.text)) for block in blocks]
    blocks = [block for block in blocks if block.text]
    heading = _first_heading(blocks) or _clean(path.stem.strip("-"))[:MAX_TITLE] or "Imported rules"
    sections = build_sections(blocks, heading)
    if not any(character.isalpha() for section in sections for character in section.text):
        raise UserError("It holds no text. Check that it is the right file.")
    if len(sections) > MAX_SECTIONS:
        raise UserError(f"It has over {MAX_SECTIONS:,} sections. Import the rules alone, or in parts.")
    return ParsedDocument(_with_version(heading, blocks), tuple(sections), blank)


def _read_pdf(data: bytes) -> tuple[list[Block], tuple[int, ...]]:
    from bot.judge.documents.layout import read_layout
    from bot.judge.documents.pdf import read_pages
    from bot.judge.documents.reading_order import read_lines

    pages = read_pages(data)
    # Read after the running headers are gone: a scanner's stamp on each page is not text.
    lines = read_lines(pages)
    text = "".join(line.run.text for line in lines)
    letters = sum(map(str.isalpha, text))
    if letters < 30 * len(pages) or letters * 3 < len(text):
        raise UserError(
            "The PDF has no readable text; it looks like a scan. "
            "Get the publisher's own PDF, or run this one through OCR (such as ocrmypdf) first."
        )
    written = {line.page for line in lines}
    return read_layout(lines), tuple(page.number for page in pages if page.number not in written)


def _read_text(text: str, suffix: str) -> list[Block]:
    named_markdown = suffix in (".md", ".markdown")
    if not named_markdown and (text.lstrip().startswith("<") or suffix in (".html", ".htm")) and _HTML.search(text):
        return read_html(text)
    check_length(len(text))
    # Text renamed to .md has no markup, and Markdown would run its lines together.
    marked = _MARKDOWN.search(text) or (named_markdown and any(mark in text for mark in ("\n===", "](", "**")))
    return read_markdown(text) if marked else read_plain(text)


def _clean(text: str) -> str:
    return _INVISIBLE.sub("", text).translate(_LIGATURES).encode(errors="replace").decode().strip()


def _first_heading(blocks: Sequence[Block]) -> str:
    """The highest heading at the very start, or else a short first line."""
    if not blocks:
        return ""
    first = blocks[0]
    opening = [block for block in blocks[:3] if block.rank is not None and block.page == first.page]
    if first.page is None and first.rank is None and len(first.text) <= MAX_TITLE and not first.text.endswith("."):
        return first.text
    if first.page is None and first.rank is not None:
        return first.text[:MAX_TITLE]
    return min(opening, key=lambda block: block.rank or 0).text[:MAX_TITLE] if opening else ""


def _with_version(title: str, blocks: Sequence[Block]) -> str:
    """The title with the document's version, so that a reader can tell an old rulebook from a new one."""
    version = _VERSION.search(" ".join(block.text for block in blocks[:5] if len(block.text) < 80))
    return f"{title[: MAX_TITLE - 8]} {version[1]}" if version and version[1] not in title else title
