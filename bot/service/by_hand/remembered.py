"""A player's declared cards, which they keep from match to match."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import load_catalog
from bot.catalog.search import MAX_QUERY, search_cards
from bot.engine import Card
from bot.engine.model.cards import UNKNOWN, safe_name
from bot.engine.notation import read_card, write_card
from bot.errors import UserError
from bot.render.duel.words import card_kind
from bot.service.by_hand.effect_phrases import LONGEST_LABEL, MOST_SUGGESTIONS, Suggestion
from bot.service.by_hand.shape import Shape, shape_of, shaped
from bot.service.library.library import Library
from bot.service.threads import in_thread
from bot.store import declared_cards
from bot.store.connection import Connection
from bot.store.database import Database
from bot.text import clip, fold

_NOTE = " · "


def title_in(typed: str) -> str:
    """Returns the title without its note. Discord sends a suggestion's whole label if it was edited."""
    return " ".join(typed.partition(_NOTE)[0].split())


async def remember(connection: Connection, user_id: int, name: str, shape: Shape, now: float) -> None:
    await declared_cards.remember(
        connection, user_id, fold(name), write_card(shaped(Card(name, automation="manual"), shape)), now
    )


def recall(declared: Mapping[str, str], name: str) -> Shape:
    """Returns the shape of a card among those of `declared_cards.by_title`."""
    line = declared.get(fold(name))
    return shape_of(read_card(line)) if line else ()


async def forget(database: Database, user_id: int, title: str) -> None:
    if not await database.write(declared_cards.forget, user_id, fold(title)):
        raise UserError("You have declared no card of that title. Pick one that the list marks as yours.")


async def suggest_titles(
    library: Library, server_id: int | None, user_id: int, hand: Sequence[Card], typed: str
) -> list[Suggestion]:
    """Unknown cards in the player's own hand, their declared cards, the library's, the catalog's, and a new title."""
    typed = title_in(typed)[:MAX_QUERY]
    lines = await library.database.read(declared_cards.all_cards, user_id)
    taught = [one.card for one in await library.suggest(server_id, user_id, typed)]
    return await in_thread(_titles, lines, taught, library.data_folder, hand, typed)


def _titles(
    lines: Sequence[str], taught: Sequence[CardRecord], data: Path, hand: Sequence[Card], typed: str
) -> list[Suggestion]:
    noted = {card.name: "in your hand" for card in hand if card.kind == "unknown" and card != UNKNOWN}
    noted |= {card.name: f"yours: {card_kind(card)}" for card in map(read_card, lines)}
    wanted = fold(typed).split()
    found = [_noted(name, note) for name, note in noted.items() if all(word in fold(name) for word in wanted)]
    listed = {card.id: card for card in (*taught, *search_cards(load_catalog(data), typed, MOST_SUGGESTIONS))}.values()
    found += [
        Suggestion(clip(c.full_name, LONGEST_LABEL), c.id if len(c.id) <= LONGEST_LABEL else c.name) for c in listed
    ]
    if wanted and fold(typed) not in map(fold, [*noted, *(card.name for card in listed)]):
        found.insert(min(len(found), 3), _noted(safe_name(typed), "a new card"))
    return found[:MOST_SUGGESTIONS]


def _noted(name: str, note: str) -> Suggestion:
    return Suggestion(clip(f"{name}{_NOTE}{note}", LONGEST_LABEL), name)
