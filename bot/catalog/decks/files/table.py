"""A deck in a spreadsheet: one card a row, with or without a header."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from bot.catalog.decks.files.listing import (
    DeckLine,
    Listing,
    Zone,
    is_heading,
    names_deck,
    read_count,
    tidy,
    zone_named,
)
from bot.catalog.decks.files.typed import take_line
from bot.catalog.sheets import Row
from bot.text import fold
from bot.vocabulary import ATTRIBUTES

# In each role, an earlier name beats a later one.
_HEADERS = {
    "count": "count|qty|quantity|copies|amount|how many|number of copies|in deck|cnt|x|n|#|num|no|number",
    "title": "title|card title|card name|cardname|name|card|cards",
    "owner": "owner|persona|immortal",
    "subtitle": "subtitle|sub title|version",
    "set": "set|edition|expansion",
    "number": "card number|card no|ref|id|card id|number|no|#",
    "zone": "zone|superzone|section|board|type|kind|category",
}
_NOT_CARDS = ("", "attributes", *ATTRIBUTES)
_VAGUE = ("#", "num", "no", "number")
_COUNT = re.compile(r"[x×]? ?-?\d[\d.,]{0,30}(?:E\+\d\d)? ?[x×]?", re.IGNORECASE)


class DeckHeader(NamedTuple):
    row: Row
    columns: dict[str, int]


def find_header(rows: Sequence[Row]) -> DeckHeader | None:
    for index, row in enumerate(rows[:30]):
        names = [fold(cell[:40]) or cell for cell in row.cells]
        columns: dict[str, int] = {}
        for role, known in _HEADERS.items():
            places = [names.index(name) for name in known.split("|") if name in names]
            if role == "count":
                places = [p for p in places if names[p] not in _VAGUE or _holds_counts(rows[index + 1 :], p)]
            if free := [place for place in places if place not in columns.values()]:
                columns[role] = free[0]
        if "title" in columns and len(columns) > 1 and not any(map(_COUNT.fullmatch, row.cells)):
            return DeckHeader(row, columns)
    return None


def is_table(rows: Sequence[Row]) -> bool:
    """Whether text is in columns, and not a typed list with a comma here and there."""
    counted = sum(len(row.cells) > 1 and any(map(_COUNT.fullmatch, row.cells)) for row in rows)
    return counted * 2 > len(rows) or find_header(rows) is not None


def _holds_counts(rows: Sequence[Row], place: int) -> bool:
    """Whether a column headed `#` holds counts, and not card numbers or row numbers."""
    cells = [row.cells[place] for row in rows if place < len(row.cells) and row.cells[place]]
    numbers = [cell for cell in cells if _COUNT.fullmatch(cell)]
    return len(numbers) * 2 > len(cells) and numbers[:5] != list("12345")


def _unread_counts(header: DeckHeader, rows: Sequence[Row]) -> Iterator[str]:
    """A note for each ignored column that may hold counts, or say which cards are in the deck."""
    under = [row for row in rows if row.number > header.row.number]
    for place, name in enumerate(header.row.cells):
        if place in header.columns.values():
            continue
        if zone_named(name) != "deck":
            yield f"The column “{tidy(name[:40])}” was not read. To put a card outside the deck, use a Zone column."
        elif "count" not in header.columns and _holds_counts(under, place):
            yield f"The column “{tidy(name[:40])}” was not read, so each row is one copy. For counts, head it Count."


def read_table(rows: Sequence[Row], titles: Container[str]) -> Listing:
    listing = Listing(titles)
    header = find_header(rows)
    listing.notes += _unread_counts(header, rows) if header else ()
    zone: Zone = "deck"
    for row in rows:
        where = f"row {row.number}"
        filled = [cell for cell in row.cells if cell]
        if header and row.cells == header.row.cells:
            continue
        if not (header and _is_card(row, header)) and _take_field(listing, where, filled):
            continue
        if header and row.number > header.row.number:
            zone = _take_row(listing, row, header.columns, zone)
        elif header:
            listing.add(DeckLine(where, None, filled[0][:100], zone="title"))
        else:
            zone = take_line(listing, where, _as_typed(listing, filled), zone)
    return listing


def _is_card(row: Row, header: DeckHeader) -> bool:
    """Whether the row fills its columns as a card does, whatever its first cell says."""
    cell = row.by_field(header.columns)
    filled = _COUNT.fullmatch(cell["count"]) if "count" in cell else cell.get("zone")
    return row.number > header.row.number and bool(filled) and fold(cell["title"][:40]) not in _NOT_CARDS


def _take_field(listing: Listing, where: str, cells: list[str]) -> bool:
    """Keeps a field such as `Persona | Amanda`. False for other rows, such as the card `Persona | 1 | Amanda`."""
    key, _, value = cells[0][:200].partition(":")
    if len(cells) > 2 and not value and sum(bool(_COUNT.fullmatch(cell)) for cell in cells) == 1:
        return False
    value = " ".join([value, *([] if value and cells[1:] == ["1"] else cells[1:])]).strip()
    return bool(value) and not is_heading(f"{key} {value[:200]}") and listing.take_field(where, key, value)


def _take_row(listing: Listing, row: Row, columns: dict[str, int], zone: Zone) -> Zone:
    where = f"row {row.number}"
    cell = row.by_field(columns)
    title, count = cell["title"], cell.get("count", "")
    filled = [text for text in row.cells if text]
    is_label = is_heading(title or filled[0]) or (len(filled) == 1 and (not title or ":" in title or "#" in title))
    if is_label and not (count and listing.is_title(title)):
        if _COUNT.fullmatch(filled[0]) and not title:
            return zone
        return take_line(listing, where, title or filled[0], zone)
    hints = tuple(cell.get(role, "") for role in ("owner", "subtitle", "number"))
    above = listing.heading
    here = listing.enter(cell["zone"]) if cell.get("zone") else zone
    if here == "deck" and not names_deck(cell.get("zone", "")):  # A card's type does not undo the heading above it.
        here, listing.heading = "sideboard" if zone == "sideboard" else here, listing.heading or above
    if not title and not cell.get("number"):
        listing.notes.append(f"Left out {where}: it names no card.")
    else:
        copies = read_count(count, where) if count else None
        listing.add(DeckLine(where, copies, title or cell["number"], hints, here, cell.get("set", "")))
    listing.heading = above
    return "deck" if zone == "persona" else zone


def _as_typed(listing: Listing, cells: list[str]) -> str:
    """A row of a table with no header as a typed line: its first number, then its other cells."""
    counts = [cell for cell in cells if _COUNT.fullmatch(cell)]
    words = [cell for cell in cells if cell not in counts]
    if not words and len(cells) == 2 and any(map(listing.is_title, cells)):  # A title that is a number.
        return "\t".join(cells if listing.is_title(cells[1]) else cells[::-1])
    return "\t".join([*counts[:1], *words]) if words else ""
