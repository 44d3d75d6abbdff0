"""What a judge sees of the submitted drafts, and a card's earlier versions."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.service.library.library import Library, LibraryCard
from bot.service.teaching.preview import changes
from bot.store.library.reading import NOBODY

_MOST_READ = 1000  # of the queue, in looking for one author's cards


class Submission(NamedTuple):
    draft: LibraryCard
    replaces: CardRecord | None  # the server's approved version, or else the host's card


async def submission(library: Library, server_id: int | None, draft: LibraryCard) -> Submission:
    approved = [one.card for one in await library.history(server_id, NOBODY, draft.card.id) if one.current]
    return Submission(draft, approved[0] if approved else (await library.host_catalog()).get(draft.card.id))


async def by_author(library: Library, server_id: int | None, author_id: int | None) -> list[LibraryCard]:
    waiting = await library.submitted(server_id, 0, _MOST_READ)
    return [draft for draft in waiting.cards if draft.author_id == author_id]


def digest(batch: Sequence[Submission]) -> str:
    """Tells whether a batch is still the one that the judge read."""
    return hashlib.sha256(repr([(one.draft.number, one.replaces) for one in batch]).encode()).hexdigest()[:16]


async def versions(
    library: Library, server_id: int | None, user_id: int, card_id: str
) -> list[tuple[LibraryCard, list[str]]]:
    """The approved versions and the user's draft, newest first, each with what it changed."""
    kept = [one for one in await library.history(server_id, user_id, card_id) if one.approved or one.current]
    # A draft is compared with what is approved now, which may be newer than it is.
    kept.sort(key=lambda one: (one.approved, not one.current))
    earlier = [*(one.card for one in kept[1:]), (await library.host_catalog()).get(card_id)]
    return [(one, changes(old, one.card) if old else []) for one, old in zip(kept, earlier, strict=False)]
