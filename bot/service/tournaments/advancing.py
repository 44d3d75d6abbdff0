"""Everything that a tournament does by itself. Each step is one transaction that looks again at what is stored.

So `advance` may be called at any time, twice at once, or be killed part-way, and only the delay changes.
"""

import asyncio
import logging
from collections.abc import Callable

from bot.errors import UserError
from bot.service.clocks.limits import DAY, HOUR
from bot.service.matches.match_service import MatchService
from bot.service.threads import in_thread
from bot.service.tournaments import entering, histories, ladder, planning, playing, rounds, troubles
from bot.service.tournaments.creating import SIGNUP_DAYS
from bot.service.tournaments.transaction import change
from bot.store.connection import Connection
from bot.store.errors import StorageError
from bot.store.tournaments import entrants, pairings, rows
from bot.store.tournaments.records import Tournament

log = logging.getLogger(__name__)

# A running tournament is looked at this often anyway: no listener hears of a damaged match or a closed thread.
LOOK_SECONDS = 120
MOST_AT_ONCE = 50


async def advance_due(matches: MatchService, serves: Callable[[int | None], bool]) -> None:
    mine = [id for id, server in await matches.database.read(rows.due, matches.clock()) if serves(server)]
    for tournament_id in mine[:MOST_AT_ONCE]:
        try:
            await advance(matches, tournament_id)
        except StorageError:
            raise
        except Exception as error:  # one damaged tournament must not hold up the rest
            log.warning("Could not advance event %d: %r", tournament_id, error)
            await matches.database.write(rows.put_off, tournament_id, matches.clock() + HOUR)


async def advance(matches: MatchService, tournament_id: int) -> None:
    before, now, stuck = await matches.database.read(rows.by_id, tournament_id), matches.clock(), False
    if before is None:
        return
    if before.status == "signup":
        await _before_the_start(matches, before)
    elif before.status != "over":
        for pairing_id in await matches.database.read(_needing_a_step, before, now):
            stuck |= not await playing.take_step(matches, before, pairing_id)
            await asyncio.sleep(0)
    if before.status == "running":
        await _between_matches(matches, before, stuck=stuck)
        await _next_round(matches, before)
    # After any change, even its own, it stays due and is looked at once more.
    await matches.database.write(_rest, before, now)


async def _before_the_start(matches: MatchService, tournament: Tournament) -> None:
    async with change(matches, tournament.server_id, tournament.id) as tx:
        if tx.tournament.status != "signup":
            return
        await entering.promote(tx)
        starts_at = tx.tournament.starts_at
        if starts_at is None and tx.now >= tx.tournament.made_at + SIGNUP_DAYS * DAY:
            await rounds.cancel(tx, reason=f"It did not start within {SIGNUP_DAYS} days.")
    if starts_at is None or starts_at > tx.now:
        return
    try:
        await rounds.start(matches, tournament.server_id, tournament.id, None)
    except StorageError:
        raise
    except Exception as error:
        async with change(matches, tournament.server_id, tournament.id) as tx:
            if tx.tournament.status != "signup" or tx.tournament.starts_at is None:
                return
            if not isinstance(error, UserError):
                await troubles.tell(tx, "It cannot start", error)
                return
            await tx.set(starts_at=None)
            await tx.log(text := f"It did not start by itself. {error}")
            await tx.announce(f"{{event}}: {text} `/event start` starts it.", organiser=True)


async def _needing_a_step(connection: Connection, tournament: Tournament, now: float) -> list[int]:
    live = await pairings.under_way(connection, tournament.id)
    if tournament.status == "cancelled":
        return list(live)
    out = {one.number for one in await entrants.of_tournament(connection, tournament.id) if one.status != "entered"}
    needing = []
    for pairing in await pairings.undecided(connection, tournament.id):
        held = pairing.thread_due_at is not None
        if pairing.id in live:
            needed = held != bool(live[pairing.id]) or (not held and (pairing.due_at or 0) <= now)
        else:
            needed = not held or pairing.deadline is not None
        if needed or out.intersection(pairing.players):
            needing.append(pairing.id)
    return needing


async def _between_matches(matches: MatchService, tournament: Tournament, *, stuck: bool) -> None:
    async with change(matches, tournament.server_id, tournament.id) as tx:
        if not stuck and tx.tournament.trouble.startswith(troubles.IN_A_MATCH):
            await tx.set(trouble="")
        await entering.promote(tx)
        in_season = tx.tournament.status == "running" and tx.now < (tx.tournament.deadline or 0)
        if tx.settings.system == "ladder" and in_season:
            await ladder.pair_waiting(tx)


async def _next_round(matches: MatchService, before: Tournament) -> None:
    async with matches.database.reading() as connection:
        tournament = await rows.by_id(connection, before.id)
        if not (tournament and await _round_is_over(connection, tournament, matches.clock())):
            return
        field = await histories.load(connection, tournament)
    try:
        # Pairing a large field takes too long to do while every other write waits.
        plan = await in_thread(planning.plan, field)
        async with change(matches, tournament.server_id, tournament.id) as tx:
            if tx.tournament.revision == tournament.revision:  # or else it is still due
                await rounds.follow(tx, plan)
    except StorageError:
        raise
    except Exception as error:
        async with change(matches, tournament.server_id, tournament.id) as tx:
            await troubles.tell(tx, "The next round cannot be paired, so nothing has changed", error)


async def _round_is_over(connection: Connection, tournament: Tournament, now: float) -> bool:
    in_season = tournament.settings.system == "ladder" and now < (tournament.deadline or 0)
    return tournament.status == "running" and not in_season and not await pairings.undecided(connection, tournament.id)


async def _rest(connection: Connection, tournament: Tournament, now: float) -> None:
    due_at: float | None = None
    if tournament.status == "signup":
        due_at = tournament.starts_at or tournament.made_at + SIGNUP_DAYS * DAY
        due_at = due_at if due_at > now else now + LOOK_SECONDS
    elif tournament.status == "running":
        times = [tournament.deadline, *(one.due_at for one in await pairings.undecided(connection, tournament.id))]
        due_at = min([now + LOOK_SECONDS, *(time for time in times if time and time > now)])
    await rows.put_off(connection, tournament.id, due_at, tournament.revision)
