"""Which pairings need a thread, and what came of opening each. The opening itself is the interface's job."""

from collections.abc import Callable
from typing import NamedTuple

from bot.service.matches.match_service import MatchService
from bot.service.tournaments import deadlines, playing
from bot.service.tournaments.transaction import TournamentTransaction, change
from bot.store.connection import Connection
from bot.store.tournaments import entrants, pairings, rows
from bot.store.tournaments.records import Entrant, Pairing, Tournament

# For this long only the process that claimed a pairing may open its thread.
CLAIM_SECONDS = 60
RETRY_SECONDS = 60


class Wanted(NamedTuple):
    tournament: Tournament
    pairing: Pairing  # its `threads` counts those that it has had before
    a: Entrant
    b: Entrant


async def claim(matches: MatchService, serves: Callable[[int], bool], most: int) -> list[Wanted]:
    """Claims pairings that need a thread, on the servers that this process serves."""
    now = matches.clock()
    if not await matches.database.read(_wanted, now, serves, 1):
        return []
    async with matches.database.writing(brief=True) as connection:
        wanted = await _wanted(connection, now, serves, most)
        for one in wanted:
            await pairings.update(connection, one.pairing, thread_due_at=now + CLAIM_SECONDS)
        return wanted


async def opened(matches: MatchService, wanted: Wanted, thread_id: int) -> bool:
    """Stores the thread, and starts the duel there or moves it there. Returns False if the thread is not needed now."""
    async with change(matches, wanted.tournament.server_id, wanted.tournament.id) as tx:
        pairing = await pairings.by_id(tx.connection, wanted.pairing.id)
        if pairing is None or pairing.thread_due_at is None:
            return pairing is not None and pairing.thread_id == thread_id
        pairing = await tx.set_pairing(pairing, thread_id=thread_id, threads=pairing.threads + 1, thread_due_at=None)
        if pairing.threads > 1:
            await tx.log(f"The match between {{{pairing.a}}} and {{{pairing.b}}} lost its thread, and has a new one.")
        await deadlines.release(tx, pairing)
        await _move_duel(tx, pairing, thread_id)
        if tx.tournament.thread_trouble and all(one.thread_due_at is None for one in await tx.undecided()):
            await tx.set(thread_trouble="")
    await playing.take_step(matches, wanted.tournament, pairing.id)
    return True


async def failed(matches: MatchService, wanted: Wanted, why: str = "") -> None:
    """Tries again later. `why` is a sentence for the organiser, who is told once; a passing failure has none."""
    async with change(matches, wanted.tournament.server_id, wanted.tournament.id) as tx:
        waiting = [one for one in await tx.undecided() if one.thread_due_at is not None]
        for pairing in waiting:
            if why or pairing.id == wanted.pairing.id:  # what stops one thread stops them all
                until = max(pairing.thread_due_at or 0, tx.now + RETRY_SECONDS)
                await pairings.update(tx.connection, pairing, thread_due_at=until)
        if why and waiting:
            await playing.tell_thread_trouble(tx, why)


async def lost(matches: MatchService, server_id: int, thread_id: int) -> None:
    """Call it for any thread that is deleted. If a pairing still needs it, another is opened."""
    if found := await matches.database.read(_open_pairing_in, server_id, thread_id):
        async with change(matches, server_id, found.tournament_id) as tx:
            if pairing := await _open_pairing_in(tx.connection, server_id, thread_id):
                await playing.lose_thread(tx, pairing)


async def _open_pairing_in(connection: Connection, server_id: int, thread_id: int) -> Pairing | None:
    pairing = await pairings.in_thread(connection, thread_id)
    tournament = await rows.by_id(connection, pairing.tournament_id) if pairing and not pairing.result else None
    return pairing if tournament and tournament.is_open and tournament.server_id == server_id else None


async def _move_duel(tx: TournamentTransaction, pairing: Pairing, thread_id: int) -> None:
    stored = await tx.live_match(pairing)
    if stored and stored.match.trouble:
        async with tx.change_match(stored) as match_tx:
            await match_tx.note("The match moves here, as its thread was lost.")
            await match_tx.drop_old_posts()
            match_tx.set(channel_id=thread_id, offered_in=thread_id, message_id=None)
            await match_tx.back_in_reach()
            match_tx.tell_both("Your match goes on here, as its thread was lost.")


async def _wanted(connection: Connection, now: float, serves: Callable[[int], bool], most: int) -> list[Wanted]:
    wanted: list[Wanted] = []
    tournaments: dict[int, Tournament | None] = {}
    for pairing in await pairings.needing_threads(connection, now):
        if len(wanted) >= most:
            break
        if pairing.tournament_id not in tournaments:
            tournaments[pairing.tournament_id] = await rows.by_id(connection, pairing.tournament_id)
        if (tournament := tournaments[pairing.tournament_id]) and serves(tournament.server_id):
            a, b = [await entrants.by_number(connection, tournament.id, number) for number in pairing.players]
            assert a and b
            wanted.append(Wanted(tournament, pairing, a, b))
    return wanted
