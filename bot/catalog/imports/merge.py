"""Joining imported cards to the shipped ones."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from bot.catalog.cards import SECOND_EDITION, CardRecord, set_order
from bot.catalog.errata import with_errata
from bot.catalog.personas import Persona
from bot.catalog.shipped import listed_cost, shipped_cards, shipped_personas
from bot.text import fold

TEXT_BY_HAND = "Apply its text with /effect."


def shipped_matches(card: CardRecord) -> list[CardRecord]:
    """The shipped cards that this imported one could be: by number and title, else by set, owner and name."""
    titled = _by_title().get(fold(card.title), [])
    numbered = [match for match in titled if match.number and fold(match.number) == fold(card.number)]
    same = [match for match in titled if (match.set, match.owners) == (card.set, card.owners)]
    parted = [match for match in same if fold(match.part) == fold(card.part)]
    if card.set == SECOND_EDITION:  # We have few of that set's cards, so one of the same title is often another.
        return numbered or [match for match in parted if _could_be(card, match)]
    return numbered or parted or [match for match in same if match.origin == "shipped"]


def _could_be(card: CardRecord, ours: CardRecord) -> bool:
    numbers = {fold(one.number) for one in (card, ours) if one.number}
    return len(numbers) < 2 and not card.basic and card.kind in (ours.kind, "unknown")


def merged_cards(imported: Iterable[CardRecord]) -> list[CardRecord]:
    """Every card, earlier sets first. A card that we ship keeps its facts, and gains what it lacks."""
    cards = {card.id: card for card in shipped_cards()}
    for card in imported:
        match = next(iter(shipped_matches(card)), None)
        if match and match.set == SECOND_EDITION and cards[match.id] is not match and card.number != match.number:
            match, card = None, replace(card, part=f"{card.part} {card.number}".strip())  # Another printing.
        if match and match.origin == "shipped":
            cards[match.id] = supplemented(match, card, effects=match.label != "automatic")
            continue
        card_id = match.id if match else card.id
        card, listed = with_errata(card, shipped_cards()), listed_cost(card)
        icons = card.icons if listed is None else listed
        cards[card_id] = replace(card, id=card_id, icons=icons, by_hand=left_by_hand(card))
    return sorted(cards.values(), key=set_order)


def supplemented(known: CardRecord, row: CardRecord, *, effects: bool) -> CardRecord:
    """A known card with a row's text and gems, its grid if it had none and, if asked, any effects that it gives."""
    card = replace(
        known, printed_text=row.printed_text or known.printed_text, gems=known.gems if row.gems is None else row.gems
    )
    if known.lacks_grid:
        card = replace(card, grid=row.grid, hybrid_grid=known.hybrid_grid or row.hybrid_grid)
    if not effects or row.label == "manual":
        return card
    return replace(
        card,
        **{field: getattr(row, field) for field in ("effects", "needs", "lasts", "label", "by_hand")},
        traits=tuple(dict.fromkeys((*known.traits, *row.traits))),
        summary=row.summary or known.summary,
    )


def merged_personas(cards: Iterable[CardRecord]) -> list[Persona]:
    """The Personas we ship, then those that only an imported Persona card names."""
    personas = {persona.name: persona for persona in shipped_personas()}
    for card in cards:
        if card.kind == "persona" and card.title not in personas:
            personas[card.title] = Persona(card.title, master_limit=(card.gems or ()).count("master") or None)
    return list(personas.values())


def left_by_hand(card: CardRecord) -> str:
    if card.label != "manual" or card.by_hand:
        return card.by_hand
    if card.kind == "unknown" and not card.pre_game:
        return "Give its kind with /declare, and apply its text with /effect."
    if card.lacks_grid:
        return "Give its grid with /declare, and apply its text with /effect."
    return TEXT_BY_HAND


@cache
def _by_title() -> dict[str, list[CardRecord]]:
    titles = defaultdict(list)
    for card in shipped_cards():
        titles[fold(card.title)].append(card)
    return dict(titles)
