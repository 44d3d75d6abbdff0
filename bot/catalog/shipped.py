"""Reading the cards, Personas and icon costs that ship in `data/`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.catalog.cards import CardRecord, make_id, set_order
from bot.catalog.errata import with_errata
from bot.catalog.personas import Persona
from bot.text import fold

DATA = Path(__file__).parent / "data"
GENERIC = "Generic"

Cost = tuple[str, ...]


@cache
def shipped_personas() -> tuple[Persona, ...]:
    return msgspec.convert(_read(DATA / "personas.toml")["personas"], tuple[Persona, ...])


@cache
def shipped_cards() -> tuple[CardRecord, ...]:
    """The cards we have in full, then those that only the icon list names. Earlier sets come first."""
    full = [replace(card, icons=listed_cost(card)) for card in _full_cards()]
    return tuple(sorted([*full, *(with_errata(card, full) for card in _cost_only_cards(full))], key=set_order))


def listed_cost(card: CardRecord) -> Cost | None:
    """The card's icons in the Master Format's list, by set, Persona and title. None if it has no line there."""
    if card.pre_game:
        return ()
    costs = _costs_by_key()
    keys = (
        (fold(card.set), fold(owner), fold(name))
        for owner in card.owners or (GENERIC,)
        for name in (card.name, card.title)
    )
    return next((costs[key] for key in keys if key in costs), None)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _full_cards() -> list[CardRecord]:
    rows: dict[str, dict[str, Any]] = {}
    for path in sorted(DATA.glob("*/*.toml")):
        if path.parent.name in ("icons", "rulings"):
            continue
        common = _read(path)
        for row in common.pop("cards"):
            fields = {"owners": [], **common, **row}
            name = ": ".join(filter(None, (row["title"], row.get("part"))))
            card_id = row.get("number") or make_id(fields["set"], tuple(fields["owners"]), name)
            if card_id in rows:
                raise ValueError(f"{path.name}: {card_id} is used twice")
            rows[card_id] = {"id": card_id, **fields}
    cards = []
    for number, row in sorted(rows.items()):
        original = rows[row["reprint_of"]] if "reprint_of" in row else {}
        try:
            cards.append(msgspec.convert(original | row, CardRecord))
        except msgspec.ValidationError as error:
            raise ValueError(f"Card {number}: {error}") from error
    return cards


@cache
def _cost_lines() -> tuple[tuple[str, str, str, Cost], ...]:
    files = [_read(path) for path in sorted((DATA / "icons").glob("*.toml"))]
    return tuple(
        (file["set"], owner, name, tuple(icons))
        for file in files
        for owner, lines in file["icons"].items()
        for name, icons in lines.items()
    )


@cache
def _costs_by_key() -> dict[tuple[str, str, str], Cost]:
    return {(fold(card_set), fold(owner), fold(name)): icons for card_set, owner, name, icons in _cost_lines()}


def _cost_only_cards(full: list[CardRecord]) -> Iterator[CardRecord]:
    known = {(card.set, card.owners, name) for card in full for name in (card.name, card.title)}
    basics = {card.title: card for card in full if card.basic}
    for card_set, owner, name, icons in _cost_lines():
        owners = () if owner == GENERIC else (owner,)
        if (card_set, owners, name) in known:
            continue
        title, _, part = name.partition(": ")
        card_id = make_id(card_set, owners, name)
        if basic := basics.get(title):
            yield replace(basic, id=card_id, set=card_set, part=part, number="", icons=icons, reprint_of=basic.id)
        else:
            yield CardRecord(
                id=card_id,
                title=title,
                part=part,
                set=card_set,
                kind="unknown",
                origin="costs",
                owners=owners,
                icons=icons,
                summary="Known only from the Master Format's icon list: we have its cost, but not its kind or text.",
                by_hand="Everything: give its kind and grid with /declare, and apply its text with /effect.",
            )
