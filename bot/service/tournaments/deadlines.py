"""Each pairing's deadline. Time without the bot, or without a thread, is added to it."""

from contextlib import suppress

from msgspec.structs import replace

from bot.errors import UserError
from bot.service.clocks import overtime, time_used
from bot.service.clocks.limits import duration_text
from bot.service.tournaments.transaction import TournamentTransaction
from bot.store import clocks, uptime
from bot.store.matches.encoding import Unreadable
from bot.store.tournaments.records import Pairing

# A delay this short moves no deadline, so that a round's matches share one.
_SLACK = 60


async def begin(tx: TournamentTransaction, pairing: Pairing) -> Pairing:
    """Gives the pairing its deadline: the round's, unless its thread came late. None outlasts a ladder's season."""
    own, shared = tx.now + tx.settings.round_length, tx.tournament.deadline or tx.now
    if tx.settings.system == "ladder":
        deadline = min(own, max(shared, tx.now + _SLACK))
    else:
        deadline = own if own > shared + _SLACK else shared
    return await tx.set_pairing(pairing, deadline=deadline, counted_to=tx.now, due_at=deadline)


async def add_downtime(tx: TournamentTransaction, pairing: Pairing) -> Pairing:
    """Moves the deadline by the time for which the bot has been down. Overtime counts its own."""
    if pairing.deadline is None or pairing.counted_to is None or pairing.called_at is not None:
        return pairing
    up = await uptime.between(tx.connection, tx.tournament.server_id, pairing.counted_to, tx.now)
    deadline = pairing.deadline + (tx.now - pairing.counted_to - up)
    if deadline - pairing.deadline <= _SLACK or deadline <= tx.now:
        return pairing
    if pairing.deadline == tx.tournament.deadline and tx.settings.system != "ladder":
        await tx.set(deadline=deadline)
        text = f"The bot was down for {duration_text(deadline - pairing.deadline)}, so the round is that much longer."
        await tx.log(text)
        await tx.announce(f"{{event}}: {text} It now ends <t:{int(deadline)}:f>.")
    elif abs(deadline - (tx.tournament.deadline or 0)) <= _SLACK:
        deadline = tx.tournament.deadline or deadline
    return await _move(tx, pairing, deadline)


async def hold(tx: TournamentTransaction, pairing: Pairing) -> Pairing:
    """Notes that the players have no thread from now."""
    return await tx.set_pairing(await add_downtime(tx, pairing), counted_to=tx.now)


async def release(tx: TournamentTransaction, pairing: Pairing) -> Pairing:
    """Gives back the time since `hold`, on the duel's clock and in its overtime too."""
    if pairing.deadline is None or pairing.counted_to is None:
        return pairing
    stored = await tx.live_match(pairing)
    if stored and (clock := await clocks.load(tx.connection, stored.match.id)) and clock.since is not None:
        before = await uptime.between(tx.connection, tx.tournament.server_id, clock.since, pairing.counted_to)
        await clocks.save(tx.connection, replace(clock, waited=clock.waited + before, since=tx.now))
    if stored:
        async with tx.change_match(stored) as match_tx:
            match_tx.now = tx.now
            await time_used.note_holder(match_tx)
            with suppress(Unreadable):
                await overtime.give_back(match_tx, pairing.counted_to)
    if pairing.called_at is not None and pairing.deadline <= pairing.counted_to:
        return await tx.set_pairing(pairing, counted_to=tx.now, due_at=tx.now)
    return await _move(tx, pairing, tx.now + max(pairing.deadline - pairing.counted_to, _SLACK))


async def extend(tx: TournamentTransaction, seconds: float, only: Pairing | None = None) -> float:
    """Puts back the deadline of the round, or of one pairing. One that has passed counts from now. Returns the new one.

    On a ladder, the round's deadline is the end of the season.
    """
    if tx.tournament.status != "running" or (only and only.result):
        raise UserError("Only a match that is being played has a deadline, so nothing was done.")
    if only and only.deadline is None:
        raise UserError("That match's time has not begun, as it has no thread yet. Extend the whole round instead.")
    latest = max(tx.tournament.deadline or 0, tx.now) + seconds
    if not only:
        await tx.set(deadline=latest)
    for pairing in [only] if only else await tx.undecided():
        if pairing.deadline is None:
            continue
        if pairing.thread_due_at is not None:  # its time is held
            await tx.set_pairing(pairing, deadline=max(pairing.deadline, pairing.counted_to or 0) + seconds)
            deadline = tx.now + max(pairing.deadline - (pairing.counted_to or 0), 0) + seconds
        else:
            pairing = await add_downtime(tx, pairing)
            await _move(tx, pairing, deadline := max(pairing.deadline or 0, tx.now) + seconds)
        latest = deadline if only else latest
    return latest


async def _move(tx: TournamentTransaction, pairing: Pairing, deadline: float) -> Pairing:
    # It is due at once, as its duel may have to leave overtime.
    return await tx.set_pairing(pairing, deadline=deadline, counted_to=tx.now, called_at=None, due_at=tx.now)
