"""One step for one undecided pairing: its result, its next duel, its thread or its deadline."""

from bot.service.clocks import time_used
from bot.service.clocks.limits import HOUR
from bot.service.matches.match_service import MatchService
from bot.service.tournaments import deadlines, duels, entering, results, settings, time_called, troubles
from bot.service.tournaments.transaction import TournamentTransaction, change
from bot.store.errors import StorageError
from bot.store.matches import rows as match_rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.rows import StoredMatch
from bot.store.tournaments import pairings
from bot.store.tournaments.records import Pairing, Tournament

# A pairing that has lost this many threads waits longer and longer for the next, as something is wrong with them all.
_PROMPT_THREADS = 3
_LOST = "This match's thread is gone, and I am opening another."


async def take_step(matches: MatchService, tournament: Tournament, pairing_id: int) -> bool:
    """Does whatever the pairing needs now, in one transaction. After a fault it tells of it, and returns False."""
    try:
        async with change(matches, tournament.server_id, tournament.id) as tx:
            pairing = await pairings.by_id(tx.connection, pairing_id)
            if pairing and tx.tournament.status == "cancelled":
                await duels.stop(tx, pairing, "The event has been cancelled, so this duel ends with no winner.")
            elif pairing and pairing.result is None:
                await _step(tx, pairing)
    except StorageError:
        raise
    except Exception as error:
        async with change(matches, tournament.server_id, tournament.id) as tx:
            await troubles.tell(tx, troubles.IN_A_MATCH, error)
        return False
    return True


async def _step(tx: TournamentTransaction, pairing: Pairing) -> None:
    for entrant in [await tx.entrant(number) for number in pairing.players]:
        if entrant.status != "entered":
            await results.forfeit(tx, pairing, entrant.number, "is out of the event, which counts as conceding.")
            return
    if stored := await tx.live_match(pairing):
        pairing = await _keep_time(tx, pairing, stored)
    if not await tx.live_match(pairing):
        await _between_duels(tx, pairing)


async def lose_thread(tx: TournamentTransaction, pairing: Pairing) -> None:
    """Asks for a new thread, unless the players have moved their duel elsewhere."""
    if stored := await tx.live_match(pairing):
        if stored.match.channel_id != pairing.thread_id:
            await tx.set_pairing(pairing, thread_id=None)
            return
        # So that no win on time can be claimed meanwhile.
        await match_rows.update(tx.connection, stored.match.id, {"trouble": stored.match.trouble or _LOST})
    await _ask_for_thread(tx, pairing)


async def tell_thread_trouble(tx: TournamentTransaction, why: str) -> None:
    if not tx.tournament.thread_trouble:
        await tx.set(thread_trouble=why)
        await tx.log(f"A match has no thread: {why}")
        text = f"{{event}}: a match has no thread: {why} I will keep trying, and its time does not run meanwhile."
        await tx.announce(text, organiser=True)


async def _keep_time(tx: TournamentTransaction, pairing: Pairing, stored: StoredMatch) -> Pairing:
    held = pairing.thread_due_at is not None
    if stored.match.trouble:
        return pairing if held else await _ask_for_thread(tx, pairing)
    if held:  # the players have moved the duel, or its channel works again
        pairing = await deadlines.release(tx, await tx.set_pairing(pairing, thread_due_at=None))
    pairing = await deadlines.add_downtime(tx, pairing)
    assert pairing.deadline
    if tx.now >= pairing.deadline and pairing.called_at is None:
        pairing = await tx.set_pairing(pairing, called_at=tx.now)
    earlier = [duel.match_id for duel in (await pairings.duels_of(tx.connection, pairing.id))[:-1] if duel.match_id]
    async with tx.change_match(stored) as match_tx:
        match_tx.now = tx.now
        try:
            due_at = (
                await time_called.decide(match_tx, pairing.deadline or 0, settings.overtime(tx.settings), earlier)
            ).look_again
        except Unreadable:
            match_tx.set(status="over", waiting_on=None)
            due_at = None
    return await pairings.update(tx.connection, pairing, due_at=due_at)


async def _between_duels(tx: TournamentTransaction, pairing: Pairing) -> None:
    played = await duels.reconciled(tx, pairing)
    if absent := await duels.no_show(tx, pairing, played):
        await _withdraw_absent(tx, pairing, absent)
        return
    held = pairing.thread_due_at is not None
    if not held:
        pairing = await deadlines.add_downtime(tx, pairing)
    time_is_up = pairing.called_at is not None or (not held and tx.now >= (pairing.deadline or tx.now + 1))
    if time_is_up and len(played) < tx.settings.best_of and await duels.was_stalled(tx, pairing, played):
        time_is_up = False  # or using up the round would earn a draw
    if (await results.from_duels(tx, pairing, played, time_is_up=time_is_up)).result or held:
        return
    if pairing.thread_id is None or await match_rows.playing_in(tx.connection, pairing.thread_id):
        await _ask_for_thread(tx, pairing)
        return
    if pairing.deadline is None:
        pairing = await deadlines.begin(tx, pairing)
    await duels.start(tx, pairing, played)


async def _withdraw_absent(tx: TournamentTransaction, pairing: Pairing, absent: int) -> None:
    await results.award(tx, pairing, pairing.opponent_of(absent), "no-show")
    await tx.log(text := f"{{{absent}}} made no move in their match, and is withdrawn.")
    back = " `/event join` brings them back." * entering.takes_entries(tx.tournament, tx.now)
    await tx.announce(f"{{event}}: {text}{back}")
    await entering.withdraw(tx, await tx.entrant(absent), "dropped")


async def _ask_for_thread(tx: TournamentTransaction, pairing: Pairing) -> Pairing:
    if stored := await tx.live_match(pairing):
        async with tx.change_match(stored) as match_tx:
            await time_used.note_holder(match_tx, no_thread=True)
    wait = 0
    if pairing.threads >= _PROMPT_THREADS:
        wait = HOUR << min(pairing.threads - _PROMPT_THREADS, 5)
        await tell_thread_trouble(tx, "each one that I open is deleted, locked or taken by another match.")
    return await tx.set_pairing(await deadlines.hold(tx, pairing), thread_id=None, thread_due_at=tx.now + wait)
