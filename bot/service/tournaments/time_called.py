"""Ending a duel whose round is out of time.

End Game is the rulebook's (page 49). The losses on time, and the overtime that bounds End Game, are ours.
"""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Seat
from bot.engine.actions import CallTime, Finish
from bot.service.clocks import overtime, pauses, running, time_left
from bot.service.clocks.heartbeat import BEAT_SECONDS
from bot.service.clocks.limits import duration_text
from bot.service.clocks.overtime import OvertimeReading
from bot.service.clocks.reading import ClockReading
from bot.service.disputes import calls
from bot.service.matches.transaction import MatchTransaction
from bot.store import judge_calls
from bot.store import overtime as store
from bot.store.overtime import Overtime


class Decision(NamedTuple):
    look_again: float | None  # None once the duel is over
    no_show: Seat | None = None  # who has just lost on time without having made a move


async def decide(tx: MatchTransaction, deadline: float, length: float) -> Decision:
    """Does what is due in the duel, and may be called at any time. `length` is the overtime of both players together.

    A deadline that has been put back ends the overtime, which then starts afresh. End Game goes on.
    Raises `Unreadable` for a damaged match.
    """
    if tx.match.status != "playing":
        return Decision(None)
    reading = await overtime.read(tx)
    if reading and reading.overtime.called_at < deadline:
        await store.delete(tx.connection, tx.match.id)
        await tx.note(text := "The round has been extended, so overtime stops. End Game goes on.")
        tx.tell_both(f"{text} The round now ends <t:{int(deadline)}:R>.")
        reading = None
    if tx.now < deadline:
        return Decision(deadline)
    return await (_in_overtime(tx, reading) if reading else _at_the_deadline(tx, length / 2))


async def has_moved(tx: MatchTransaction, seat: Seat) -> bool:
    """A move that was taken back counts: its player did turn up."""
    return any(entry.seat == seat for entry in await tx.entries())


async def _at_the_deadline(tx: MatchTransaction, share: float) -> Decision:
    clock = await running.read_open(tx)
    if late := time_left.lost_on_time(tx, clock):
        return await _loses(tx, late, f"The round has ended, and {{{late}}} is out of time.")
    seat = clock.clock.seat
    if await _stayed_away(tx, clock, share):
        return await _loses(tx, seat, f"The round has ended, and {{{seat}}} has not made a move.")
    await _end_holds(tx)
    await tx.play(CallTime(seat))
    await store.save(tx.connection, Overtime(tx.match.id, tx.now, share, seat))
    tx.tell_both(
        f"Time is called. In End Game, from turn {tx.state.end_game}, nobody heals, and each player loses"
        f" {tx.state.rules.end_game_loss} Ability in each of their own turns. You each have {duration_text(share)} of"
        " overtime, which runs while the duel waits for you, with no pauses. Whoever uses theirs up loses, so it is"
        f" over by <t:{int(tx.now + 2 * share)}:f>."
    )
    return Decision(tx.now + share)


async def _stayed_away(tx: MatchTransaction, clock: ClockReading, share: float) -> bool:
    """Whether the player to move has had the move for most of the duel, and has never made one.

    Someone who was kept waiting until late, or who may not have been pinged, gets their overtime first.
    """
    if tx.match.trouble or clock.waited < share or await has_moved(tx, clock.clock.seat):
        return False
    return 2 * clock.waited > await running.up_since(tx, tx.match.made_at)


async def _end_holds(tx: MatchTransaction) -> None:
    if (call := await judge_calls.load(tx.connection, tx.match.id)).caller:
        await calls.close(tx, call, "The round's end closes the call for a judge, who can still rule.")
    clock = (await running.read_open(tx)).clock
    if clock.paused:
        await pauses.end_pause(tx, clock, "The round's end ends the pause.")
    elif clock.asker:
        await running.save_clock(tx, replace(clock, asker=None))


async def _in_overtime(tx: MatchTransaction, reading: OvertimeReading) -> Decision:
    slower = max(SEATS, key=reading.used)
    if left := reading.left(slower):
        # The move may change hands meanwhile, so it is the shorter time that counts, whoever has it.
        return Decision(tx.now + max(left, BEAT_SECONDS))
    return await _loses(tx, slower, f"{{{slower}}} has used up their overtime.")


async def _loses(tx: MatchTransaction, seat: Seat, why: str) -> Decision:
    await tx.note(why)
    await tx.play(Finish(OTHER[seat], "time"))
    return Decision(None, None if await has_moved(tx, seat) else seat)
