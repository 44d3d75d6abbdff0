"""A list as people type it. LackeyCCG's .txt is one too: a count, a tab and a name, under `Zone:` headings."""

import re
from collections.abc import Container

from bot.catalog.decks.deck_list import too_many_cards
from bot.catalog.decks.files.listing import (
    MAX_LINES,
    MAX_TITLE,
    DeckLine,
    Listing,
    Zone,
    is_heading,
    read_count,
    tidy,
    zone_named,
)
from bot.errors import UserError
from bot.text import fold

_LONGEST = 2000
_BULLET = re.compile(r"(?:[-*•·–—>]|\d+[.)])\s+")
_NEXT_CARD = re.compile(r"[,;]\s+(?=\d+[x×]?\s+(?:\d+ ?)?[^\W\d])")
_COMMENT = re.compile(r"\s(?://|#\s).*")
_DECORATED = re.compile(r"(?:#|//|==|--|\*\*|__).*|\[[^\]]*\]|.*:")
_BOLD_CARD = re.compile(r"(?:\*\*|__)(?:\d|.*[x×]\s?\d+\W*$)")
_DIGIT_TITLE = re.compile(r"\d+[ -]?[^\W\d]")
_ATTRIBUTE = re.compile(r"((?:str|tou|agi|int|spi)[a-z]*) (\d.*)", re.IGNORECASE)
_TALLY = r"\d+(?:[.,]\d+)*"
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[x×(]?(?P<count>[-−]?{_TALLY})(?:\s?[x×](?![a-z])|[x×]|\)|(?=[\s,;:]))[\s,;:*–-]*(?P<title>\D.*)",
        rf"(?P<title>.*?\S)(?:[\s,:–-]+[x×*]|×)\s?(?P<count>[-−]?{_TALLY})",
        rf"(?P<title>.*?\S)\s*[(\[][x×]?(?P<count>{_TALLY})[x×]?[)\]]",
        rf"(?P<title>.*?\S)(?:\s*[\t,;:=]\s*|\s[-–]\s)(?P<count>[-−]?{_TALLY})[x×]?",
        rf"(?P<title>.*?\S)\s(?P<count>{_TALLY})[x×]",
    )
)
# These take no more than the count from the line, so they are for a title that is known or that starts with a digit.
_COUNT_FIRST = re.compile(r"[x×(]?(?P<count>\d{1,4})[x×)]?(?:[,;:]\s?|\s)(?:[-–] )?(?P<title>.+)", re.IGNORECASE)
_COUNT_THEN_X = re.compile(r"(?P<count>\d{1,4}) [x×] (?P<title>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(
    r"(?P<title>.+?)(?:[,;:]\s?|\s)(?:[-–] )?[x×(]{0,2} ?(?P<count>\d{1,4})[x×)]{0,2}", re.IGNORECASE
)


def read_typed(text: str, titles: Container[str]) -> Listing:
    listing = Listing(titles)
    zone: Zone = "deck"
    lines = [(number, line) for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())]
    if len(lines) > MAX_LINES:
        raise too_many_cards()
    for number, line in lines:
        zone = take_line(listing, f"line {number}", line, zone)
    return listing


def take_line(listing: Listing, where: str, text: str, zone: Zone) -> Zone:
    """Add what one line says, and return the zone that the next line is in."""
    if len(text) > _LONGEST:
        raise UserError(f"The text at {where} is too long for a deck list. Put one card on each line.")
    text = _COMMENT.sub("", re.sub(r" {2,}", " ", re.sub(r"\s*\t\s*", "\t", text))).strip().rstrip(",;")
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if text.startswith("```") or not fold(text):
        return zone
    if _known_card(listing, text):
        _take_cards(listing, where, text, zone)
        return "deck" if zone == "persona" else zone
    if is_heading(text):
        return listing.enter(text, zone)
    key, value = [*re.split(r"[:=\t]", text, maxsplit=1), ""][:2]
    value = value.strip(" \t*_")
    if (attribute := _ATTRIBUTE.fullmatch(text)) and listing.take_field(where, *attribute.groups()):
        return zone
    if fold(value) and not text.startswith(("//", "==")):
        if listing.take_field(where, key, value):
            return zone
        if is_heading(key):  # As in `Pre-Game: Darius`.
            _take_cards(listing, where, value, zone_named(key))
            return zone
    if _DECORATED.fullmatch(text) and not _BOLD_CARD.match(text):
        is_name = not (listing.lines or listing.name) and zone_named(text) == "deck"
        if is_name:
            listing.name = tidy(text.strip("#/=-*_[]: ")[:MAX_TITLE])
        if is_name and not text.endswith((":", "]")):
            return zone
        if text.startswith("//"):  # A comment, though one of a word or two may be meant as a heading.
            if zone == "deck" and len(fold(text).split()) <= 2:
                listing.enter(text)
            return zone
        return listing.enter(text, zone)
    _take_cards(listing, where, text.replace("**", "").strip("_"), zone)
    return "deck" if zone == "persona" else zone


def _take_cards(listing: Listing, where: str, text: str, zone: Zone) -> None:
    for card in [text] if _known_card(listing, text) else _NEXT_CARD.split(text):
        count, title = _known_card(listing, card) or _counted(card[: MAX_TITLE * 2], where)
        if count is None and (other := _COUNT_FIRST.fullmatch(title)) and listing.is_title(other["title"]):
            meant = tidy(f"{other['title']} x{other['count']}")
            listing.notes.append(f"Took {where} for one {tidy(title)}. If the number is a count, write “{meant}”.")
        title, *hints = title.split("\t")
        listing.add(DeckLine(where, count, title, tuple(hints), zone, typed=tidy(card[:MAX_TITLE])))


def _known_card(listing: Listing, text: str) -> tuple[int | None, str] | None:
    """The count and the rest of a line that holds a card's exact title, however like a count or a heading that is."""
    text = text[: MAX_TITLE * 2]
    if re.search(r"\d", text) and not re.search(r"[\t:]|\(\d", text) and listing.is_title(text):
        return None, text
    for pattern in (_COUNT_FIRST, _COUNT_THEN_X, _COUNT_LAST):
        found = pattern.fullmatch(text)
        if found and not _DECORATED.fullmatch(text) and listing.is_title(found["title"].partition("\t")[0]):
            return int(found["count"]), found["title"]
    return None


def _counted(text: str, where: str) -> tuple[int | None, str]:
    if (found := _COUNT_THEN_X.fullmatch(text) or _COUNT_FIRST.fullmatch(text)) and _DIGIT_TITLE.match(found["title"]):
        return int(found["count"]), found["title"]
    for pattern in _COUNTED:
        if found := pattern.fullmatch(text):
            return read_count(found["count"], where), found["title"]
    return None, text
