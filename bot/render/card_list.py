"""A card as one line of a list."""

from collections import Counter

from bot.catalog.cards import CardRecord
from bot.render.card import type_name

NO_MATCH = "No card matches all of that. Leave something out. A grid, gem or effect that is unknown matches nothing."


def facts_line(card: CardRecord) -> str:
    """`Special Attack · UL UC · 3 damage · 1 Agility · library`."""
    facts = (
        type_name(card),
        "grid unknown" if card.lacks_grid else "all squares" if card.grid == "all" else card.grid,
        "" if card.damage is None else f"{card.damage} damage",
        symbols_line(card.gems or ()),
        "" if card.origin != "library" else "your draft" if "declared" in card.traits else "library",
    )
    return " · ".join(filter(None, facts))


def symbols_line(names: tuple[str, ...]) -> str:
    return ", ".join(f"{count} {name.title()}" for name, count in Counter(names).items())
