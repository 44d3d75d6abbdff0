"""A tournament's announcements and its one current message. The sending itself is the interface's job."""

from collections.abc import Callable
from typing import NamedTuple

from bot.service.clocks.limits import DAY, HOUR
from bot.service.matches.match_service import MatchService
from bot.store.tournaments import entrants, outbox, rows
from bot.store.tournaments.outbox import Queued
from bot.store.tournaments.records import Entrant, Tournament

# For this long only the process that claimed a tournament's announcements may send them.
CLAIM_SECONDS = 30
_GIVE_UP_AFTER = 7 * DAY


class Batch(NamedTuple):
    """Send them in order, and stop at a failure. `wording.fill` puts the names into a text."""

    tournament: Tournament
    entrants: list[Entrant]
    announcements: list[Queued]

    def pinged(self, queued: Queued) -> list[int]:
        """The ids of the users whom it pings."""
        if queued.announcement is None:
            return []
        users = [one.user_id for one in self.entrants if one.number in queued.announcement.entrants]
        users += [self.tournament.organiser_id] * queued.announcement.organiser
        return [user for user in dict.fromkeys(users) if user > 0]


def nonce(queued: Queued) -> str:
    """The same at each try. It has the time, as a restored backup gives out ids again."""
    return f"e{queued.id}.{queued.queued_at:.0f}"


async def claim(matches: MatchService, serves: Callable[[int], bool], most: int) -> list[Batch]:
    now, batches = matches.clock(), []
    if not any(serves(server) for _, server in await matches.database.read(outbox.due, now)):
        return []
    async with matches.database.writing() as connection:
        for tournament_id in [id for id, server in await outbox.due(connection, now) if serves(server)][:most]:
            await outbox.put_off(connection, tournament_id, now + CLAIM_SECONDS)
            tournament = await rows.by_id(connection, tournament_id)
            assert tournament
            everyone = await entrants.of_tournament(connection, tournament_id)
            batches.append(Batch(tournament, everyone, await outbox.queued(connection, tournament_id)))
    return batches


async def mark_done(matches: MatchService, queued: Queued) -> None:
    await matches.database.write(outbox.remove, queued.id)


async def put_off(matches: MatchService, tournament: Tournament, queued: Queued) -> None:
    """Tries again later, and later each time. An announcement that has failed for a week is dropped."""
    now = matches.clock()
    async with matches.database.writing(brief=True) as connection:
        if queued.failures and now - queued.queued_at > _GIVE_UP_AFTER:
            await outbox.remove(connection, queued.id)
        wait = min(4 << min(queued.failures, 10), HOUR)
        await outbox.put_off(connection, tournament.id, now + wait, failed=True)


async def stale(matches: MatchService, serves: Callable[[int], bool]) -> list[Tournament]:
    """Returns those whose message must be edited or, with no `message_id`, posted."""
    return [one for one in await matches.database.read(rows.stale) if serves(one.server_id)]


async def mark_shown(matches: MatchService, tournament: Tournament, message_id: int | None) -> None:
    """Notes that the message shows the tournament as given. If that has changed since, it stays stale."""
    await matches.database.write(rows.mark_shown, tournament.id, tournament.revision, message_id)


async def message_lost(matches: MatchService, server_id: int, message_id: int) -> None:
    await matches.database.write(rows.lose_message, server_id, message_id)
