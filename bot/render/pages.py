"""Packing text, or any other blocks, into pages."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from bot.text import length

T = TypeVar("T")


def pack(
    blocks: Iterable[T],
    limit: int,
    size: Callable[[T], int],
    *,
    gap: int = 0,
    allowed: Callable[[list[T]], bool] | None = None,
) -> list[list[T]]:
    """The blocks in order, as many to a page as fit `limit` with `gap` between them, and as `allowed` accepts.

    No block is cut: one that is too large gets a page of its own.
    """
    pages: list[list[T]] = []
    used = 0
    for block in blocks:
        needed = size(block)
        total = used + gap + needed if used else needed
        if pages and total <= limit and (allowed is None or allowed([*pages[-1], block])):
            pages[-1].append(block)
            used = total
        else:
            pages.append([block])
            used = needed
    return pages


def line_pages(lines: Iterable[str], limit: int) -> list[str]:
    """Pages of whole lines, with none blank."""
    pages = ("\n".join(page).strip("\n") for page in pack(lines, limit, length, gap=1))
    return [page for page in pages if page.strip()]


def paginate(text: str, limit: int) -> list[str]:
    """At least one page, each within `limit`, cut between lines where it can be and else between words."""
    return line_pages((piece for line in text.split("\n") for piece in _cut(line, limit)), limit) or [""]


def _cut(line: str, limit: int) -> Iterator[str]:
    while len(line) > limit:
        end = line.rfind(" ", 1, limit + 1)
        rest = end + 1
        if end < 0:  # a Markdown escape stays with the character that it protects
            backslashes = limit - len(line[:limit].rstrip("\\"))
            end = rest = max(1, limit - backslashes % 2)
        yield line[:end]
        line = line[rest:]
    yield line
