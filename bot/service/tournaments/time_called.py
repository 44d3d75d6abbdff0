"""Ending a duel whose round is out of time.

End Game is the rulebook's (page 49). The losses on time, and the overtime that bounds End Game, are ours.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Seat
from bot.engine.actions import CallTime, Finish
from bot.service.clocks import overtime, pauses, questions, running, time_left, time_used
from bot.service.clocks.heartbeat import BEAT_SECONDS
from bot.service.clocks.limits import duration_text
from bot.service.clocks.overtime import OvertimeReading
from bot.service.clocks.reading import ClockReading
from bot.service.disputes import calls
from bot.service.matches.transaction import MatchTransaction
from bot.store import judge_calls
from bot.store import overtime as store


class Decision(NamedTuple):
    look_again: float | None  # None once the duel is over
    no_show: Seat | None = None  # who has just lost on time, before overtime, without having made a move


async def decide(tx: MatchTransaction, deadline: float, length: float, earlier: Sequence[int] = ()) -> Decision:
    """Does what is due in the duel, and may be called at any time. `length` is the overtime of both players together.

    `earlier` are the ids of the pairing's other duels.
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
    if reading:
        return await _in_overtime(tx, reading)
    before, here = [await time_used.by_player(tx.connection, ids, deadline) for ids in (earlier, [tx.match.id])]
    return await _at_the_deadline(tx, length, tx.match.seat_of(time_used.slow_player(before + here, length)), here)


async def has_moved(tx: MatchTransaction, seat: Seat) -> bool:
    """A move that was taken back counts: its player did turn up."""
    return any(entry.seat == seat for entry in await tx.entries())


async def _at_the_deadline(tx: MatchTransaction, length: float, slow: Seat | None, used: Counter[int]) -> Decision:
    """`slow` has used most of the round, and `used` is each user's time in this duel."""
    clock = await running.read_open(tx)
    if late := time_left.lost_on_time(tx, clock):
        return await _loses(tx, late, f"The round has ended, and {{{late}}} is out of time.")
    seat = clock.clock.seat
    if await _stayed_away(tx, clock, length / 2) and slow != OTHER[seat]:
        return await _loses(tx, seat, f"The round has ended, and {{{seat}}} has not made a move.")
    if slow and await _shut_out(tx, slow, used, length / 2):
        why = f"The round has ended, and {{{slow}}} used so much of it that {{{OTHER[slow]}}} had no time to move."
        return await _loses(tx, slow, why)
    await _end_holds(tx)
    if slow == OTHER[seat] and questions.is_open(tx, clock):
        await questions.refuse_for(tx, seat)
        if tx.state.to_move is None:
            return Decision(None)
        seat = tx.state.to_move
    await tx.play(CallTime(seat))
    await store.save(tx.connection, begun := overtime.begun(tx, length, seat, slow))
    reading = OvertimeReading(begun, 0)
    shares = f"You each have {duration_text(length / 2)} of overtime"
    if slow:
        less, more = (duration_text(reading.left(one)) for one in (slow, OTHER[slow]))
        shares = f"{{{slow}}} used most of the round, and so has {less} of overtime to {{{OTHER[slow]}}}'s {more}"
    tx.tell_both(
        f"Time is called. In End Game, from turn {tx.state.end_game}, nobody heals, and each player loses"
        f" {tx.state.rules.end_game_loss} Ability in each of their own turns. {shares}. Yours runs while the duel"
        f" waits for you, with no pauses. Whoever uses theirs up loses, so it is over by <t:{int(tx.now + length)}:f>."
    )
    return Decision(tx.now + min(map(reading.left, SEATS)))


async def _shut_out(tx: MatchTransaction, slow: Seat, used: Counter[int], share: float) -> bool:
    """Whether that player has held up this duel, so that the other has made no move and had little time for one."""
    held, had = (used[tx.match.player(seat).id] for seat in (slow, OTHER[slow]))
    return had < share <= held and not await has_moved(tx, OTHER[slow])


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
    return Decision(None, None if tx.state.end_game or await has_moved(tx, seat) else seat)
