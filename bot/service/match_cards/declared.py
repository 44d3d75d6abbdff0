"""Making library drafts of the cards that a player has declared. They stay remembered, for other servers."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.engine.notation import read_card
from bot.errors import UserError
from bot.service.library.cards import checked
from bot.service.library.declared import record_of, with_shape
from bot.service.library.library import Library, Person
from bot.store import declared_cards
from bot.text import fold


async def keep_declared(library: Library, server_id: int | None, author: Person, title: str = "") -> list[CardRecord]:
    """Makes a draft of that declared card, or of each. A card that the server knows is left out. Returns the drafts."""
    lines = await library.database.read(declared_cards.by_title, author.id)
    cards = [record_of(read_card(line)) for key, line in lines.items() if not title or key == fold(title)]
    new = await _new(library, server_id, author.id, cards)
    done = await library.apply_import(server_id, author, new, approve=False)
    return [*done.added, *(card for _, card in done.changed)]


async def _new(library: Library, server_id: int | None, user_id: int, cards: Sequence[CardRecord]) -> list[CardRecord]:
    catalog = await library.catalog_for(server_id, user_id, [card.title for card in cards])
    new = []
    for card in cards:
        try:
            card = checked(replace(card, label="manual"), catalog)
        except UserError:  # a title that a library cannot hold
            continue
        known = catalog.get(card.id)
        if known is None:
            new.append(card)
        elif known.kind == "unknown" or known.lacks_grid:
            new.append(with_shape(known, card))
    return new
