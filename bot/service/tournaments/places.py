"""Where open tournaments are held, and moving one to another channel."""

import math
from collections.abc import Callable
from typing import NamedTuple

from bot.errors import UserError
from bot.service.matches.match_service import MatchService
from bot.service.tournaments.organising.proposal import Organiser, require_not_playing
from bot.service.tournaments.transaction import change, require_organiser
from bot.store.matches import rows as match_rows
from bot.store.matches.rows import Participant
from bot.store.tournaments import entrants, outbox, pairings, rows
from bot.store.tournaments.records import Tournament


class InUse(NamedTuple):
    """What a tournament needs of its server, any of which may go while nobody is told."""

    tournament: Tournament
    threads: list[int]
    users: list[int]


async def in_use(matches: MatchService, serves: Callable[[int], bool]) -> list[InUse]:
    found = []
    for tournament_id, server_id in await matches.database.read(rows.due, math.inf):  # an open one is due some time
        if not serves(server_id):
            continue
        async with matches.database.reading(brief=True) as connection:
            if (tournament := await rows.by_id(connection, tournament_id)) and tournament.is_open:
                threads = [
                    one.thread_id for one in await pairings.undecided(connection, tournament_id) if one.thread_id
                ]
                everyone = await entrants.of_tournament(connection, tournament_id)
                users = [one.user_id for one in everyone if one.status in ("entered", "waiting")]
                found.append(InUse(tournament, threads, users))
    return found


async def open_in(matches: MatchService, server_id: int) -> list[Tournament]:
    return await matches.database.read(rows.open_in, server_id)


async def is_unused(matches: MatchService, thread_id: int) -> bool:
    async with matches.database.reading(brief=True) as connection:
        return not (
            await pairings.in_thread(connection, thread_id) or await match_rows.playing_in(connection, thread_id)
        )


async def channel_of_match(matches: MatchService, match_id: int) -> int | None:
    """Returns where a duel is being played, which its players may have changed."""
    found = await matches.database.read(match_rows.by_id, match_id)
    return found.match.channel_id if found and found.match.status == "playing" and not found.match.trouble else None


async def move(
    matches: MatchService, server_id: int, tournament_id: int, channel_id: int, by: Participant, *, manager: bool
) -> Tournament:
    """Its message, announcements and new threads go to that channel from now on. Returns it as it was."""
    async with change(matches, server_id, tournament_id) as tx:
        before = tx.tournament
        require_organiser(before, by.id, manager=manager)
        tx.require_open()
        if before.channel_id == channel_id:
            raise UserError("That event is already here. Run this in the channel that it should move to.")
        if not before.thread_trouble:  # or a player could take it where their next opponent cannot follow
            await require_not_playing(tx, Organiser(by, manager), "move it while its channel works")
        await tx.set(channel_id=channel_id, message_id=None)
        await tx.log("The event moves to another channel.", by)
        await outbox.put_off(tx.connection, tournament_id, tx.now)
        for pairing in await tx.undecided():
            if pairing.thread_due_at is not None:
                await tx.set_pairing(pairing, thread_due_at=tx.now)
        return before
