"""Joining imported cards to the shipped ones."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord, set_order
from bot.catalog.errata import with_errata
from bot.catalog.personas import Persona
from bot.catalog.shipped import listed_cost, shipped_cards, shipped_personas
from bot.text import fold


def shipped_matches(card: CardRecord) -> list[CardRecord]:
    """The shipped cards that this imported one could be: by number and title, else by set, owner and name."""
    titled = _by_title().get(fold(card.title), [])
    numbered = [match for match in titled if match.number and fold(match.number) == fold(card.number)]
    same = [match for match in titled if (match.set, match.owners) == (card.set, card.owners)]
    parted = [match for match in same if fold(match.part) == fold(card.part)]
    return numbered or parted or [match for match in same if match.origin == "shipped"]


def merged_cards(imported: Iterable[CardRecord]) -> list[CardRecord]:
    """Every card, earlier sets first. A card that we ship keeps its facts and effect, and gains text and gems."""
    cards = {card.id: card for card in shipped_cards()}
    for card in imported:
        match = next(iter(shipped_matches(card)), None)
        if match and match.origin == "shipped":
            cards[match.id] = replace(match, printed_text=card.printed_text, gems=card.gems)
            continue
        card_id = match.id if match else card.id
        card, listed = with_errata(card, shipped_cards()), listed_cost(card)
        cards[card_id] = replace(
            card, id=card_id, icons=card.icons if listed is None else listed, label="manual", by_hand=_by_hand(card)
        )
    return sorted(cards.values(), key=set_order)


def merged_personas(cards: Iterable[CardRecord]) -> list[Persona]:
    """The Personas we ship, then those that only an imported Persona card names."""
    personas = {persona.name: persona for persona in shipped_personas()}
    for card in cards:
        if card.kind == "persona" and card.title not in personas:
            personas[card.title] = Persona(card.title, master_limit=(card.gems or ()).count("master") or None)
    return list(personas.values())


def _by_hand(card: CardRecord) -> str:
    if card.kind == "unknown" and not card.pre_game:
        return "Give its kind with /declare, and apply its text with /effect."
    if card.kind in (*ATTACKS, *DEFENSES) and not card.grid:
        return "Give its grid with /declare, and apply its text with /effect."
    return "Apply its text with /effect."


@cache
def _by_title() -> dict[str, list[CardRecord]]:
    titles = defaultdict(list)
    for card in shipped_cards():
        titles[fold(card.title)].append(card)
    return dict(titles)
