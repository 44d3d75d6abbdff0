"""A list as people type it. LackeyCCG's .txt is one too: a count, a tab and a name, under `Zone:` headings."""

import re

from bot.catalog.decks.deck_list import too_many_cards
from bot.catalog.decks.files.listing import MAX_LINES, MAX_TITLE, DeckLine, Listing, Zone, read_count, tidy, zone_named
from bot.errors import UserError
from bot.text import fold

_LONGEST = 2000
_HEADING_WORDS = frozenset(
    """attack attacks block blocks dodges defense defenses defence defences guards basic basics special specials
    event events situation situations object objects location locations plot plots edge edges illusion illusions
    allies card cards deck decklist list main maindeck mainboard endurance generic generics specific reserved
    signature other others misc and total totals subtotal persona pre game pregame sideboard""".split()  # noqa: SIM905
)
_BULLET = re.compile(r"(?:[-*•·–—>]|\d+[.)])\s+")
_NEXT_CARD = re.compile(r"[,;]\s+(?=\d+[x×]?\s+[^\W\d])")
_COMMENT = re.compile(r"\s(?://|#\s).*")
_DECORATED = re.compile(r"(?:#|//|==|--|\*\*|__).*|\[[^\]]*\]|.*:")
_BOLD_CARD = re.compile(r"(?:\*\*|__)(?:\d|.*[x×]\s?\d+\W*$)")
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


def read_typed(text: str) -> Listing:
    listing = Listing()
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
    if is_heading(text):
        return zone_named(text)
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
        if not listing.lines and zone_named(text) == "deck":
            listing.name = listing.name or tidy(text.strip("#/=-*_[]: ")[:MAX_TITLE])
        return zone if text.startswith("//") else zone_named(text)
    _take_cards(listing, where, text.replace("**", "").strip("_"), zone)
    return "deck" if zone == "persona" else zone


def _take_cards(listing: Listing, where: str, text: str, zone: Zone) -> None:
    for card in _NEXT_CARD.split(text):
        count, title = _counted(card[: MAX_TITLE * 2], where)
        title, *hints = title.split("\t")
        listing.add(DeckLine(where, count, title, tuple(hints), zone, typed=tidy(card[:MAX_TITLE])))


def is_heading(text: str) -> bool:
    """Whether the text only names kinds of card or a zone, as `Basic Attacks (24)` and `52 cards` do."""
    words = {word for word in fold(text).split() if not word.strip("x").isdigit()}
    return bool(words) and (words <= _HEADING_WORDS or zone_named(text) != "deck")


def _counted(text: str, where: str) -> tuple[int | None, str]:
    for pattern in _COUNTED:
        if found := pattern.fullmatch(text):
            return read_count(found["count"], where), found["title"]
    return None, text
