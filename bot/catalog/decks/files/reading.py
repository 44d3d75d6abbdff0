"""Reading a deck list from a file of any supported type."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import PRE_GAME_TAG
from bot.catalog.decks.deck_list import MAX_CARDS, DeckEntry, DeckList, too_many_cards
from bot.catalog.decks.editions import editions
from bot.catalog.decks.files.lackey import read_dek
from bot.catalog.decks.files.listing import MAX_BYTES, MAX_LINES, DeckLine, Listing
from bot.catalog.decks.files.table import is_table, read_table
from bot.catalog.decks.files.typed import read_typed
from bot.catalog.decks.titles import CardTitles, in_type_two, persona_name
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.catalog.sheets import COLOUR_CODE, delimited_rows, is_workbook, read_sheets
from bot.errors import UserError
from bot.text import clip, decode, fold

_MAX_UNPACKED = 5_000_000
_MISSPELT = 85  # Of 100. A line this near to a title is a card, however much it looks like a heading.
# More copies than any deck may hold, yet no absurd count: a year, or a number in a name.
_IN_A_TITLE = range(13, 10_000)


class ParsedDeck(NamedTuple):
    deck: DeckList
    name: str  # The list's own title, if it has one.
    notes: tuple[str, ...]  # What was left out or assumed.


def read_deck(data: bytes, catalog: Catalog) -> ParsedDeck:
    """The deck in a .dek, .txt, CSV or XLSX file or a typed list, recognised by content."""
    if len(data) > MAX_BYTES:
        raise UserError("A deck list may be 1 MB at most. Give a file that holds only the list.")
    listing = _workbook(data, catalog) if is_workbook(data) else _text(decode(data), catalog)
    lines = list(_card_lines(listing, CardTitles(catalog)))
    if sum(line.count or 1 for line in lines) > MAX_CARDS + 1:  # The Persona is not among the thousand.
        raise too_many_cards()
    persona, lines = _without_persona(_with_weapons(lines, catalog), catalog, listing.notes)
    listing.notes += _heading_notes(lines)
    if not persona and listing.attributes:
        persona = GENERIC_IMMORTAL
    if listing.attributes and persona != GENERIC_IMMORTAL:
        listing.notes.append("Left out the attributes: only a Generic Immortal chooses them.")
    owner = catalog.persona(persona_name(persona, catalog))
    weapons = tuple(line.title for line in lines if line.zone == "pre-game")
    titles = CardTitles(catalog, owner.name if owner else persona, weapons=weapons)
    for card_set in sorted({line.set for line in lines if line.set})[:20]:
        if not titles.knows_set(card_set):
            listing.notes.append(f"The set “{card_set}” is not known here, so its cards were found by title.")
    attributes = listing.attributes if persona == GENERIC_IMMORTAL else None
    later = editions(persona, (line.title for line in lines), catalog).later > 0
    deck = DeckList((), persona, attributes).plus(entry_for(line, titles, later=later) for line in lines)
    if not persona and not any(line.count or titles.meanings(line.title) for line in lines):
        raise UserError("No cards were found. Put one on each line, such as “4 Back Away”, or give a LackeyCCG deck.")
    return ParsedDeck(deck, listing.name, tuple(listing.notes))


def entry_for(line: DeckLine, titles: CardTitles, *, later: bool = False) -> DeckEntry:
    """The line as an entry under the catalog's name for its card, or as typed if it names no card or several.

    In a list that may be of `later` cards, a bare title stays bare, as it may mean a printing that we do not know.
    """
    count = 1 if line.count is None else line.count
    if line.zone == "pre-game":
        line = replace(line, hints=(*line.hints, "pre-game"))
    cards = titles.meanings(line.title, line.hints, line.set)
    if cards and line.zone == "pre-game" and not cards[0].pre_game:  # Darius and Watcher are also Pre-Game titles.
        return DeckEntry(count, line.title + PRE_GAME_TAG, True)
    if not cards:
        tags = [tag for tag in (*line.hints[:1], line.set) if tag] if titles.meanings(line.title) else []
        return DeckEntry(count, f"{line.title} ({', '.join(tags)})" if tags else line.title, line.zone != "deck")
    card = cards[0]
    if len(cards) > 1:
        name = next((name for name in (card.title, card.name) if titles.meanings(name) == cards), line.title)
        # In Type Two the title may mean another Persona's card than the one that was named.
        name = line.title if later and fold(line.title) != fold(name) and not card.part else name
        if titles.meanings(name) != cards:
            name = f"{name} ({card.set})"
    elif (
        fold(line.title) == fold(card.name)
        and not (line.hints or line.set)
        and not titles.always_means(card.name, card)
    ):
        name = card.name  # Left bare, so that Type Two can take a later edition's card.
    elif later and not in_type_two(card) and fold(line.title) == fold(card.name) and not (line.hints or line.set):
        name = card.name
    else:
        name = titles.name_for(card)
    return DeckEntry(count, name, card.pre_game)


def _text(text: str, catalog: Catalog) -> Listing:
    text = COLOUR_CODE.sub("", text)
    if re.match(r"\s*<[?!a-zA-Z]", text):
        return read_dek(text.strip())
    if text.startswith(("%PDF", "{\\rtf")):
        raise UserError("This is a PDF or RTF document. Paste the list as text, or save it as .txt.")
    rows = delimited_rows(text, max_rows=MAX_LINES)
    return read_table(rows, catalog.names[0]) if is_table(rows) else read_typed(text, catalog.names[0])


def _workbook(data: bytes, catalog: Catalog) -> Listing:
    """The first sheet that names a card: a workbook may open on a cover or on notes."""
    sheets = read_sheets(data, max_rows=MAX_LINES, max_unpacked=_MAX_UNPACKED)
    refusal = None
    for sheet in sheets:
        try:
            listing = read_table(sheet.rows, catalog.names[0])
        except UserError as error:
            if any(catalog.named(cell[:100]) for row in sheet.rows for cell in row.cells):
                raise
            refusal = refusal or error
            continue
        if len(sheets) == 1 or any(line.zone == "deck" and catalog.named(line.title) for line in listing.lines):
            if len(sheets) > 1:
                listing.notes.append(f"Read the sheet “{sheet.name[:40]}” and no other.")
            return listing
    raise refusal or UserError("No sheet of this workbook lists cards. Give it a Count column and a Title column.")


def _card_lines(listing: Listing, titles: CardTitles) -> Iterator[DeckLine]:
    """The lines that are cards. Telling a title or a free heading from a card with no count takes the catalog."""
    lines = [_with_trailing_count(line, titles) for line in listing.lines]
    if sum(line.zone != "title" for line in lines) > MAX_CARDS * 1.5:
        raise too_many_cards()
    if any(line.zone == "pre-game" and card.basic for line in lines for card in titles.catalog.named(line.title)):
        # The Pre-Game heading ran on into the deck, so each card's own kind decides.
        lines = [replace(line, zone="deck") if line.zone == "pre-game" else line for line in lines]
    counted = sum(line.count is not None for line in lines) * 2 > len(lines)
    started, aside = False, 0
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        known = bool(titles.meanings(line.title) or persona_name(line.title, titles.catalog))
        if line.zone == "sideboard":
            aside += line.count or 1
        elif line.count == 0:
            continue
        elif line.zone == "title" and not persona_name(line.title, titles.catalog):
            listing.name = listing.name or line.title
        elif not started and following and _is_numbered_title(line, titles):
            listing.name = listing.name or line.typed or line.title
            listing.notes.append(f"Took {line.where}, “{line.typed or line.title}”, for the deck's title.")
        elif known or line.zone != "deck" or _misspelt(line.title, titles.catalog):
            if counted and line.count is None and not persona_name(line.title, titles.catalog):
                listing.notes.append(f"There is no count at {line.where}, so it is one {line.title}.")
            started = started or line.zone == "deck"
            yield line
        elif not started and following and _is_title(line, counted or not listing.name):
            listing.name = listing.name or line.typed or line.title
        elif counted and line.count is None and following and following.count is not None:
            listing.notes.append(f"Took {line.where}, “{line.title}”, for a heading. If it is a card, give it a count.")
        else:
            started = True
            yield line
    if aside:
        listing.notes.append(f"Left out the sideboard, which holds {aside}.")


def _heading_notes(lines: list[DeckLine]) -> Iterator[str]:
    """A note that names the zones and headings whose cards joined the deck for want of a better place."""
    under: Counter[str] = Counter()
    for line in lines:
        if line.heading and line.zone == "deck":
            under[line.heading] += line.count or 1
    if under:
        headings = clip(", ".join(f"“{heading}” ({count})" for heading, count in under.items()), 400)
        yield (
            f"Counted the cards under {headings} in the deck, as the zones we know are Deck, Pre-Game and Sideboard. "
            "To leave them out, put them under Sideboard alone."
        )


def _is_title(line: DeckLine, room: bool) -> bool:
    if line.count is None:
        return room
    return "deck" in fold(line.title).split()


def _is_numbered_title(line: DeckLine, titles: CardTitles) -> bool:
    """Whether the line is a deck's title with a number in it, such as “50 Shades of Connor” or “Connor 2024”."""
    if line.zone != "deck" or line.count is None or line.count not in _IN_A_TITLE:
        return False
    if persona_name(line.title, titles.catalog):
        return True
    return not titles.meanings(line.title) and not _misspelt(line.title, titles.catalog)


def _misspelt(title: str, catalog: Catalog) -> bool:
    return bool(process.extractOne(fold(title), catalog.names[0].keys(), scorer=fuzz.ratio, score_cutoff=_MISSPELT))


def _with_trailing_count(line: DeckLine, titles: CardTitles) -> DeckLine:
    """The line with a last number as its count: `Back Away 4`, but not `Police TS 052` or `Tournament 3`."""
    found = re.fullmatch(r"(.+) (\d{1,12})", line.title) if line.count is None else None
    if (
        found
        and fold(line.title) not in titles.catalog.names[0]
        and (titles.meanings(found[1]) or (not titles.meanings(line.title) and _misspelt(found[1], titles.catalog)))
    ):
        return replace(line, count=int(found[2]), title=found[1])
    return line


def _with_weapons(lines: list[DeckLine], catalog: Catalog) -> list[DeckLine]:
    """The lines with each Weapon of Choice among the Pre-Game cards. Katana is the Persona only where no other is."""
    named = [line for line in lines if line.zone == "persona" or persona_name(line.title, catalog)]
    pre_game = [line for line in lines if line.zone == "pre-game"]

    def is_weapon(line: DeckLine) -> bool:
        alone = named == [line] and (line not in pre_game or len(pre_game) == 1)
        return line.zone in ("deck", "pre-game") and fold(line.title) in catalog.weapons and not alone

    return [replace(line, zone="pre-game", weapon=True) if is_weapon(line) else line for line in lines]


def _without_persona(lines: list[DeckLine], catalog: Catalog, notes: list[str]) -> tuple[str, list[DeckLine]]:
    """The Persona, wherever the list names it, and the other lines. A second Persona stays, to be a fault."""
    names = ["" if line.weapon else persona_name(line.title, catalog) for line in lines]
    stated = [i for i, line in enumerate(lines) if line.zone == "persona"]
    stated = stated or [i for i, name in enumerate(names) if name]
    if not stated:
        return "", lines
    chosen, name = lines[stated[0]], names[stated[0]]
    rest = []
    for line, other in zip(lines, names, strict=True):
        if line is not chosen and not other:
            rest.append(line)
        elif other != name:
            rest.append(replace(line, zone="pre-game"))
        elif (line.count or 1) > 1:
            notes.append(f"A deck has one Persona card, so the {line.count} at {line.where} count as one.")
    titles = CardTitles(catalog, name)
    cards = titles.meanings(chosen.title, chosen.hints, chosen.set)
    if name and len(cards) == 1 and cards != titles.meanings(name):  # One of several cards for this Persona.
        return titles.name_for(cards[0]), rest
    return name or chosen.title, rest
