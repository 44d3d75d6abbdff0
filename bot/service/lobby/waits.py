"""Waiting for a game, and pairing with someone who waits.

A wait is an open challenge in no channel, and a pairing accepts it. So the caps, the shuffle and the privacy export are
those of any challenge.
"""

import asyncio
import zlib
from collections import defaultdict
from typing import NamedTuple

from bot.errors import UserError
from bot.service.matches import challenges, fairness
from bot.service.matches.challenges import Entrant, Terms
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.store import lobby
from bot.store.connection import Connection
from bot.store.lobby import NOWHERE, Waiting
from bot.store.matches import rows
from bot.store.matches.rows import Match, StoredMatch

WAIT_DAYS = 3
_WAIT = WAIT_DAYS * 86400
# Each costs a request to Discord. Two who suit each other are paired at once, so there is seldom more than one.
_MOST_TRIED = 10


class Seeker(NamedTuple):
    """A player who asks for a game. `mark` is what `Waits.mark` gave for the screen on which they asked."""

    server_id: int
    user_id: int
    format: str
    clock: str
    mark: str


class WaitEnded(Exception):
    """The other player can no longer be paired."""


def expires_at(wait: Match) -> float:
    return wait.made_at + _WAIT


class Waits:
    def __init__(self, matches: MatchService) -> None:
        self._matches = matches
        # Held while a server's seeker is placed, so that no thread is opened for a wait that another has taken.
        self.locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        # The secret of each server's next wait is drawn early, so that two players who ask at the same moment have both
        # seen its commitment. It is not stored: after a restore, a stored one might be in an open record.
        self._next_secrets: dict[int, str] = defaultdict(fairness.new_secret)

    def next_commitment(self, server_id: int) -> str:
        return fairness.commitment(self._next_secrets[server_id])

    async def counts(self, server_id: int) -> list[Waiting]:
        return await self._matches.database.read(lobby.waiting, server_id, self._earliest)

    async def own(self, server_id: int, user_id: int) -> Match | None:
        return self._wait_among(await self._matches.database.read(_open_here, server_id, user_id))

    async def mark(self, server_id: int, user_id: int) -> str:
        """Changes when the user begins a match, so that one screen cannot begin two."""
        return _mark(await self._matches.database.read(_open_here, server_id, user_id))

    async def check(self, seeker: Seeker) -> None:
        """Raises the UserError that `add` and `pair` both would, so that no thread is opened for nothing."""
        await self._matches.database.read(self._require_free, seeker)

    async def rivals(self, seeker: Seeker) -> list[Match]:
        """The waits for the same terms, oldest first, of other players who have room for a match."""
        found: list[Match] = []
        async with self._matches.database.reading() as connection:
            rules = challenges.rules_for(seeker.format, {}, False)
            for wait_id in await lobby.waits_for(connection, seeker.server_id, self._earliest, rules, seeker.clock):
                if wait := await self._pairable(connection, seeker, wait_id):
                    found.append(wait)
                if len(found) == _MOST_TRIED:
                    break
        return found

    async def add(self, seeker: Seeker, entrant: Entrant) -> Match:
        terms = Terms(seeker.server_id, NOWHERE, challenges.rules_for(seeker.format, {}, False), seeker.clock)
        async with self._matches.database.writing() as connection:
            await self._require_free(connection, seeker)
            await lobby.delete_wait(connection, seeker.server_id, seeker.user_id)  # one that has just expired
            await challenges.require_room(connection, seeker.user_id, None, to_challenge=True)
            secret = self._next_secrets.pop(seeker.server_id, None)
            return await challenges.add_offer(connection, terms, entrant, None, self._matches.clock(), secret=secret)

    async def pair(self, seeker: Seeker, entrant: Entrant, wait_id: int, place: int) -> Match:
        """Begins the match in the channel `place`. Its first board, which pings both, is stored with it."""

        async def locate(connection: Connection, _: Requester) -> StoredMatch:
            await self._require_free(connection, seeker)
            if not (wait := await self._pairable(connection, seeker, wait_id)):
                raise WaitEnded
            if await rows.playing_in(connection, place):
                raise UserError("Another match has just begun in the channel that I chose for yours. Try again.")
            return StoredMatch(wait, None)

        async with self._matches.change(Requester(seeker.user_id, seeker.server_id, place), locate) as tx:
            tx.set(channel_id=place, offered_in=place)
            added = await challenges.begin(tx, entrant)
            tx.tell_both(f"Paired by the lobby.\n{challenges.shuffle_text(tx.match.commitment, added)}")
        return tx.match

    async def cancel(self, server_id: int, user_id: int) -> bool:
        """Returns whether the user was waiting."""
        return await self._matches.database.write(lobby.delete_wait, server_id, user_id)

    async def expire(self) -> None:
        await self._matches.database.write(lobby.delete_waits, self._earliest)

    @property
    def _earliest(self) -> float:
        return self._matches.clock() - _WAIT

    def _is_wait(self, match: Match) -> bool:
        return match.status == "offered" and match.channel_id == NOWHERE and match.made_at >= self._earliest

    def _wait_among(self, matches: list[Match]) -> Match | None:
        return next(filter(self._is_wait, matches), None)

    async def _require_free(self, connection: Connection, seeker: Seeker) -> None:
        own = await _open_here(connection, seeker.server_id, seeker.user_id)
        if self._wait_among(own):
            raise UserError("You are already waiting for a game on this server. `/lobby` shows it, and can cancel it.")
        if _mark(own) != seeker.mark:
            raise UserError(
                "Your matches have changed since that screen was shown, so I did not look for another."
                " `/matches` lists them, and `/lobby` finds one more."
            )
        await challenges.require_room(connection, seeker.user_id, None)

    async def _pairable(self, connection: Connection, seeker: Seeker, wait_id: int) -> Match | None:
        found = await rows.by_id(connection, wait_id)
        if not (found and self._is_wait(found.match)):
            return None
        wait = found.match
        if wait.server_id != seeker.server_id or wait.a_id == seeker.user_id:
            return None
        try:
            await challenges.require_room(connection, wait.a_id, None)
        except UserError:
            return None
        return wait


async def _open_here(connection: Connection, server_id: int, user_id: int) -> list[Match]:
    return [match for match in await rows.open_matches(connection, user_id) if match.server_id == server_id]


def _mark(own: list[Match]) -> str:
    playing = sorted(match.id for match in own if match.status == "playing" and not match.private)
    return f"{zlib.crc32(repr(playing).encode()):08x}"
