"""One tournament, open for the length of one transaction."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from bot.errors import UserError
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import MatchTransaction
from bot.store.connection import Connection
from bot.store.matches import rows as match_rows
from bot.store.matches.rows import Participant, StoredMatch
from bot.store.tournaments import entrants, outbox, pairings, rows
from bot.store.tournaments.records import Announcement, Entrant, LogEntry, Pairing, Tournament
from bot.text import clip, one_line

LONGEST_REASON = 200


class TournamentTransaction:
    def __init__(self, matches: MatchService, connection: Connection, tournament: Tournament) -> None:
        self.matches, self.connection, self.tournament = matches, connection, tournament
        self.settings, self.now = tournament.settings, matches.clock()
        self.changed = False  # set it after a write that does not go through this class
        self.with_posts: list[int] = []  # the matches whose posts are sent after the commit

    async def set(self, **changes: Any) -> None:
        self.tournament = await rows.update(self.connection, self.tournament, **changes)
        self.changed = True

    async def entrants(self) -> list[Entrant]:
        return await entrants.of_tournament(self.connection, self.tournament.id)

    async def entrant(self, number: int) -> Entrant:
        found = await entrants.by_number(self.connection, self.tournament.id, number)
        if found is None:
            raise UserError("That player is not in this event. `/event standings` shows who is.")
        return found

    async def entrant_of(self, user_id: int) -> Entrant | None:
        return await entrants.by_user(self.connection, self.tournament.id, user_id)

    async def set_entrant(self, entrant: Entrant, **changes: Any) -> Entrant:
        self.changed = True
        return await entrants.update(self.connection, entrant, **changes)

    async def pairings(self) -> list[Pairing]:
        return await pairings.of_tournament(self.connection, self.tournament.id)

    async def undecided(self) -> list[Pairing]:
        return await pairings.undecided(self.connection, self.tournament.id)

    async def set_pairing(self, pairing: Pairing, **changes: Any) -> Pairing:
        self.changed = True
        return await pairings.update(self.connection, pairing, **changes)

    async def log(self, text: str, by: Participant | None = None, reason: str = "") -> None:
        """Write `{7}` for entrant 7. `by` is the organiser who did it, and `reason` what they typed."""
        user_id, user_name = by or (None, "")
        entry = LogEntry(
            tournament_id=self.tournament.id, made_at=self.now, text=text, user_id=user_id, user_name=user_name,
            reason=clip(one_line(reason), LONGEST_REASON),
        )  # fmt: skip
        await rows.add_to_log(self.connection, entry)

    async def announce(self, text: str, ping: Iterable[int] = (), *, organiser: bool = False) -> None:
        """Queues a post for the channel. Write `{7}` for entrant 7 and `{event}` for the name, and no user's words."""
        await outbox.queue(self.connection, self.tournament.id, Announcement(text, tuple(ping), organiser), self.now)

    async def live_match(self, pairing: Pairing) -> StoredMatch | None:
        """Returns the pairing's duel that is being played, if one is."""
        duels = await pairings.duels_of(self.connection, pairing.id)
        found = await match_rows.by_id(self.connection, duels[-1].match_id or 0) if duels else None
        return found if found and found.match.status == "playing" else None

    @asynccontextmanager
    async def change_match(self, stored: StoredMatch) -> AsyncIterator[MatchTransaction]:
        match_tx = await self.matches.load(self.connection, stored, stored.match.id)
        yield match_tx
        await match_tx.save()
        if match_tx.has_posts:
            self.with_posts.append(stored.match.id)

    def require_open(self) -> None:
        if not self.tournament.is_open:
            ended = "is over" if self.tournament.status == "over" else "was cancelled"
            raise UserError(f"That event {ended}, so nothing was done. `/lobby` shows those that are open.")


async def find(connection: Connection, server_id: int | None, tournament_id: int) -> Tournament:
    found = await rows.by_id(connection, tournament_id)
    if found is None or found.server_id != server_id:
        raise UserError("This server has no such event. `/lobby` shows those that are open.")
    return found


def require_organiser(tournament: Tournament, user_id: int, *, manager: bool) -> None:
    """`manager` says that the user may run any event of the server."""
    if not (manager or user_id == tournament.organiser_id):
        raise UserError("Only the event's organiser or a server manager can do that.")


@asynccontextmanager
async def change(
    matches: MatchService, server_id: int | None, tournament_id: int
) -> AsyncIterator[TournamentTransaction]:
    """Opens a tournament of that server. After a change its message is stale, and `advance` is due."""
    async with matches.database.writing(brief=True) as connection:
        tx = TournamentTransaction(matches, connection, await find(connection, server_id, tournament_id))
        yield tx
        if tx.changed:
            await rows.touch(connection, tournament_id, tx.now)
    for match_id in tx.with_posts:
        matches.on_posts(match_id)
