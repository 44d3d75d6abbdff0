"""Where matches are found, opened for one transaction, and saved."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bot.errors import UserError
from bot.service.matches.transaction import Caption, Hook, MatchTransaction, MatchView
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.matches import rows
from bot.store.matches.rows import Match, Stored

T = TypeVar("T")


class Requester(NamedTuple):
    """Who asks, and from where. Without a `match_id`, they mean the channel's match."""

    user_id: int
    server_id: int | None
    channel_id: int
    match_id: int | None = None
    looking: bool = False  # they only look, so a practice duel does not come first


@dataclass
class MatchService:
    """In each call, `who` is an `Requester`, or a match's id for the bot's own work."""

    database: Database
    clock: Callable[[], float]
    hooks: list[Hook] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    watchers: list[Callable[[MatchTransaction], object]] = field(
        default_factory=list
    )  # on the event loop, after each commit

    async def look(self, who: Requester | int, read: Callable[[MatchTransaction], T]) -> T:
        return await self.database.read(self._reading(who, read))

    async def seen(self, who: Requester | int) -> MatchView:
        return await self.database.read_briefly(self._reading(who, MatchTransaction.seen))

    async def change(self, who: Requester | int, work: Callable[[MatchTransaction], T], *, brief: bool = True) -> T:
        """Runs `work` and saves what it did, as one transaction that is on disk when this returns.

        Brief work runs on the event loop, so work that may read a file or search the catalog must say that it is not.
        """
        return await self.change_found(lambda connection: find(connection, who), work, _user(who), brief=brief)

    async def change_found(
        self,
        locate: Callable[[Connection], Stored],
        work: Callable[[MatchTransaction], T],
        user_id: int | None,
        *,
        brief: bool = True,
    ) -> T:
        now = self.clock()

        def run(connection: Connection) -> tuple[MatchTransaction, T]:
            sitting = MatchTransaction(connection, locate(connection), now, user_id, self.hooks, self.captions)
            result = work(sitting)
            sitting.save()
            return sitting, result

        sitting, result = await (self.database.write_briefly(run) if brief else self.database.write(run))
        for watcher in self.watchers:
            watcher(sitting)
        return result

    async def open_matches(self, user_id: int) -> list[Match]:
        """Across servers: those that wait on the user first, and the longest wait first among them."""

        def order(match: Match) -> tuple[bool, float]:
            awaited = match.b_id if match.status == "offered" else match.waiting_on
            return awaited != user_id or bool(match.frozen), match.moved_at

        return sorted(await self.database.read(rows.open_matches, user_id), key=order)

    def _reading(self, who: Requester | int, read: Callable[[MatchTransaction], T]) -> Callable[[Connection], T]:
        now, user_id = self.clock(), _user(who)
        return lambda connection: read(
            MatchTransaction(connection, find(connection, who), now, user_id, captions=self.captions)
        )


def find(connection: Connection, who: Requester | int) -> Stored:
    """A match that has begun. An asker reaches only those of their own server."""
    if isinstance(who, int):
        found = rows.by_id(connection, who)
    elif who.match_id is not None:
        found = rows.by_id(connection, who.match_id)
        if found and not reaches(who, found.match):
            found = None
    else:
        return _in_channel(connection, who)
    if found is None or found.match.status == "offered":
        raise UserError("There is no such match on this server. `/matches` lists yours.")
    return found


def reaches(asker: Requester, match: Match) -> bool:
    # A match is as public as its channel, so a spectator must be in that channel.
    watching = not match.private and asker.channel_id in (match.channel_id, match.offered_in)
    return match.server_id == asker.server_id and (watching or match.seat_of(asker.user_id) is not None)


def channel_format(connection: Connection, channel_id: int) -> str | None:
    found = rows.playing_in(connection, channel_id)
    try:
        return found.match.rules.format if found else None
    except UserError:
        return None


def _in_channel(connection: Connection, asker: Requester) -> Stored:
    public = rows.playing_in(connection, asker.channel_id)
    if public and (asker.looking or public.match.seat_of(asker.user_id)):
        return public
    found = rows.private_match(connection, asker.user_id, asker.server_id) or public
    if found is None or asker.looking:
        finished = rows.last_finished_in(connection, asker.channel_id, asker.user_id)
        # A practice duel that was begun elsewhere is not what someone looks for in a match's channel.
        if finished and not (found and found.match.channel_id == asker.channel_id and _later(found, finished)):
            found = finished if found is None or not finished.match.private else found
    if found is None:
        raise UserError("There is no match in this channel. `/match challenge` starts one, and `/matches` lists yours.")
    return found


def _later(one: Stored, other: Stored) -> bool:
    return one.match.moved_at > other.match.moved_at


def _user(who: Requester | int) -> int | None:
    return None if isinstance(who, int) else who.user_id
