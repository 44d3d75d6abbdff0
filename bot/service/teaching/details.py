"""What a card's form asks for: its text, subtitle, limit, gems and marks."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.errors import UserError
from bot.service.teaching.lines import unfinished
from bot.text import fold, normalize, one_line
from bot.vocabulary import GEMS

NO_GEMS = "none"
RATINGS = ", ".join(gem.title() for gem in GEMS)
_MARKS = {
    "reserved": "Reserved", "signature": "Signature", "one-hand": "One Hand Icon", "two-hands": "Two Hand Icons",
    "off-hand": "It is an off-hand weapon", "for-weapon": "Its subtitle is a weapon",
}  # fmt: skip


class Details(NamedTuple):
    text: str
    subtitle: str
    limit: str  # a number, or nothing
    gems: list[str]  # each kind of gem once, or NO_GEMS
    marks: list[str]
    ratings: str  # a Persona's, in place of gems: a number for each of GEMS


def marks_for(card: CardRecord) -> dict[str, str]:
    return {mark: name for mark, name in _MARKS.items() if mark != ("for-weapon" if card.weapon else "off-hand")}


def details_of(card: CardRecord) -> Details:
    marks = {
        "reserved": card.reserved, "signature": card.signature, "one-hand": card.hands == 1,
        "two-hands": card.hands == 2, "off-hand": card.weapon == "off-hand",
        "for-weapon": card.for_weapon and not card.owners,
    }  # fmt: skip
    owners = () if card.kind == "persona" and card.owners == (card.title,) else card.owners
    return Details(
        card.printed_text,
        " / ".join(filter(None, (*owners, card.for_weapon))),
        "" if card.limit is None else str(card.limit),
        [] if card.gems is None else list(dict.fromkeys(card.gems)) or [NO_GEMS],
        [mark for mark, holds in marks.items() if holds],
        ratings_of(card),
    )


def subtitle_names(subtitle: str) -> list[str]:
    return [one_line(name) for name in subtitle.split("/") if fold(name) not in ("", "generic")]


def with_subtitle(card: CardRecord, subtitle: str, catalog: Catalog, *, weapon: bool = False) -> CardRecord:
    """Each name is a Weapon of Choice or a Persona that the catalog has. `weapon` says which an unknown last one is."""
    owners, for_weapon, names = [], "", subtitle_names(subtitle)
    for name in names:
        known = next((other.title for other in catalog.named(name) if other.weapon), "")
        if known or (weapon and name == names[-1]) or name == card.for_weapon:
            for_weapon = known or name
        else:
            owners.append(persona.name if (persona := catalog.persona(name)) else name)
    # As on the shipped cards, a weapon's name tells its card apart from others of the title.
    clash = any(not other.for_weapon and other.id != card.id for other in catalog.named(card.title))
    part = card.part if card.part != card.for_weapon else for_weapon if clash or card.part else ""
    return replace(card, owners=tuple(owners), for_weapon=for_weapon, part=part)


def with_subtitle_of(card: CardRecord, given: Details, catalog: Catalog) -> CardRecord:
    old = details_of(card)
    weapon, was_weapon = "for-weapon" in given.marks, "for-weapon" in old.marks
    if (given.subtitle, weapon) == (old.subtitle, was_weapon):
        return card
    card = replace(card, for_weapon="") if was_weapon and not weapon else card
    return with_subtitle(card, given.subtitle, catalog, weapon=weapon)


def with_details(card: CardRecord, given: Details) -> CardRecord:
    """The card with all that the form gave, but for its subtitle and ratings."""
    old, marks = details_of(card), set(given.marks)
    if not re.fullmatch("[0-9]{0,2}", given.limit) or not set(given.gems) <= {*GEMS, NO_GEMS}:
        raise UserError("Pick the limit and the gems from those that are offered.")
    if (text := normalize(given.text).strip()) != old.text:
        card = unfinished(replace(card, printed_text=text))
    # A gem that the card has twice stays so.
    gems = [gem for gem in GEMS if gem in given.gems for _ in range((card.gems or ()).count(gem) or 1)]
    if card.kind != "persona" and set(given.gems) != set(old.gems):
        card = replace(card, gems=tuple(gems) if given.gems else None)
    return replace(
        card,
        limit=int(given.limit) if given.limit else None,
        reserved="reserved" in marks,
        signature="signature" in marks,
        hands=2 if "two-hands" in marks else int("one-hand" in marks),
        weapon="" if not card.weapon else "off-hand" if "off-hand" in marks else "primary",
    )


def ratings_of(card: CardRecord) -> str:
    return " ".join(str(card.gems.count(gem)) for gem in GEMS) if card.gems and card.kind == "persona" else ""


def with_ratings(card: CardRecord, typed: str) -> CardRecord:
    """A Persona's record has a gem for each point of a rating."""
    if card.kind != "persona":
        return card
    numbers = re.findall("[0-9]+", typed)
    if typed.strip() and (len(numbers) != len(GEMS) or re.search(r"[0-9]{3}|[^0-9\s,/]", typed)):
        raise UserError(f"Give six numbers, in this order: {RATINGS}.")
    gems = tuple(gem for gem, number in zip(GEMS, numbers, strict=False) for _ in range(int(number)))
    return card if sorted(gems) == sorted(card.gems or ()) else replace(card, gems=gems or None)


def with_title(card: CardRecord, title: str) -> CardRecord:
    """A Persona card is its own subtitle, so that changes too."""
    own = card.kind == "persona" and card.owners == (card.title,)
    return replace(card, title=title, owners=(title,) if own else card.owners)


def with_gem(card: CardRecord, gem: str) -> CardRecord:
    """The card with one more of this gem, with none for NO_GEMS, or else with its gems not given."""
    if gem in GEMS:
        return replace(card, gems=tuple(sorted((*(card.gems or ()), gem), key=GEMS.index)))
    return replace(card, gems=() if gem == NO_GEMS else None)
