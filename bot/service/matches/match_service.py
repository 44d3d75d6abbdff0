"""Opening a match for one transaction, and the plainest use cases: playing a tapped move and looking."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from bot.engine import State
from bot.service.matches import moves
from bot.service.matches.finding import Requester, find
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import Caption, Listener, MatchTransaction
from bot.service.threads import in_thread
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.matches import entries, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.rows import Match, StoredMatch
from bot.store.matches.snapshots import unpack_state

log = logging.getLogger(__name__)

# The match of a request, or of the bot's own work, which names it by id.
Who = TypeVar("Who", bound=Requester | int)
Locator = Callable[[Connection, Who], Awaitable[StoredMatch]]


@dataclass(frozen=True)
class MatchService:
    """Opens matches for the use cases. `app.py` builds it."""

    database: Database
    clock: Callable[[], float]
    listeners: Sequence[Listener]
    captions: Sequence[Caption]
    on_posts: Callable[[int], None]  # called with the match's id after a commit that queued posts

    @asynccontextmanager
    async def read(self, who: Who, locate: Locator[Who] = find) -> AsyncIterator[MatchTransaction]:
        """Opens a match to look at. Its `match` and `state` can still be used after the block."""
        async with self.database.reading(brief=True) as connection:
            yield await self.load(connection, await locate(connection, who), who)

    @asynccontextmanager
    async def change(self, who: Who, locate: Locator[Who] = find) -> AsyncIterator[MatchTransaction]:
        """Opens a match to change. All that the block did is on disk when it ends, or none of it if it raises."""
        async with self.database.writing(brief=True) as connection:
            tx = await self.load(connection, await locate(connection, who), who)
            yield tx
            await tx.save()
        if tx.has_posts:
            self.on_posts(tx.match.id)

    async def load(self, connection: Connection, stored: StoredMatch, who: Requester | int) -> MatchTransaction:
        """Opens a match in a transaction that is already under way. The caller saves it."""
        user_id = None if isinstance(who, int) else who.user_id
        state = None if stored.match.status == "offered" else await _state(connection, stored)
        return MatchTransaction(connection, stored.match, state, self.clock(), user_id, self.listeners, self.captions)

    async def play(self, requester: Requester, version: int, tokens: Sequence[str]) -> MatchView:
        """Plays the move that the requester tapped on a panel of that version."""
        async with self.change(requester) as tx:
            await tx.play(*moves.tapped(tx, version, tokens), with_forced=True)
            return await tx.view()

    async def view(self, requester: Requester) -> MatchView:
        async with self.read(requester) as tx:
            return await tx.view()

    async def match(self, who: Requester | int) -> Match:
        return (await self.database.read(find, who)).match

    async def set_text_only(self, requester: Requester, wanted: bool) -> MatchView:
        """Turns the requester's pictures off or on, in every match."""
        async with self.change(requester) as tx:
            await rows.set_text_only(tx.connection, requester.user_id, wanted)
            return await tx.view()

    async def open_matches(self, user_id: int) -> list[Match]:
        """Returns the user's matches on every server: those that wait on them first, then by the longest wait."""

        def order(match: Match) -> tuple[bool, float]:
            awaited = match.b_id if match.status == "offered" else match.waiting_on
            return awaited != user_id or bool(match.frozen), match.moved_at

        return sorted(await self.database.read(rows.open_matches, user_id), key=order)

    async def finished_matches(self, user_id: int, most: int) -> list[Match]:
        return await self.database.read(rows.finished_matches, user_id, most)


async def _state(connection: Connection, stored: StoredMatch) -> State | None:
    """Returns the snapshot, else what the events lead to, else None."""
    with suppress(Unreadable):
        return unpack_state(stored.snapshot)
    log.warning("Rebuilding a match from its events", extra={"match": stored.match.id})
    with suppress(Unreadable):
        return await in_thread(entries.state_after, await entries.since(connection, stored.match.id))
    return None
