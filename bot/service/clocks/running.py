"""A match's clock: it follows whoever must move, and stops while the match is frozen."""

import math

from msgspec.structs import replace

from bot.engine import OTHER, Seat
from bot.errors import UserError
from bot.service.clocks import handover
from bot.service.clocks.limits import DAY, limit_of
from bot.service.clocks.notices import Notice, next_notice
from bot.service.clocks.reading import ClockReading
from bot.service.matches.finding import Requester, find
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store import clocks, uptime
from bot.store.clocks import Clock
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import StoredMatch

# A pause ends this long after one player asks, or the other could hold the match for ever.
RESUME_NOTICE = DAY


async def follow(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Runs the clock of whoever must move."""
    match = tx.match
    if change == "end":
        await clocks.delete(tx.connection, match.id)
        return
    seat = match.seat_of(match.waiting_on)
    if match.private or seat is None:
        return
    reading = await read(tx) or _first_reading(tx, seat)
    clock = reading.clock
    if change == "move":
        assert tx.last_move
        if seat == clock.seat and clock.answering == handover.still_answering(clock, tx.state):
            return
        clock = handover.after_move(reading, seat, tx.last_move, tx.state)
    elif change == "undo":
        if seat == clock.seat and not clock.answering:
            return
        clock = handover.after_own_undo(reading, seat)
    elif change == "agreed undo":
        clock = handover.after_agreed_undo(reading, seat, tx.state)
    elif change == "reach":
        await save_clock(tx, handover.after_reach(reading, tx.viewer, tx.now))
        return
    else:
        clock = replace(clock, waited=reading.waited)
    await save_clock(tx, replace(clock, since=None if match.frozen else tx.now))


async def read(tx: MatchTransaction) -> ClockReading | None:
    """Returns the clock as it stands now, or None for a match that is private or over."""
    clock = await clocks.load(tx.connection, tx.match.id)
    return await _reading(tx, clock) if clock and tx.match.status == "playing" else None


async def read_open(tx: MatchTransaction) -> ClockReading:
    if reading := await read(tx):
        return reading
    raise UserError("That match has no clock running: it is over, or it is for practice. `/matches` lists yours.")


async def clock_match(connection: Connection, requester: Requester) -> StoredMatch:
    """Finds a player's match by its id from anywhere, as a clock's buttons also come by direct message."""
    if requester.match_id is None:
        return await find(connection, requester)
    found = await rows.by_id(connection, requester.match_id)
    if found is None or found.match.seat_of(requester.user_id) is None:
        raise UserError("Only that match's players can do that. `/matches` lists yours.")
    return found


async def save_clock(tx: MatchTransaction, clock: Clock) -> None:
    """Saves the clock with the time of its next notice. Downtime can only make that later."""
    if clock.paused and clock.asker:
        due_at: float | None = tx.now + RESUME_NOTICE - await up_since(tx, clock.asked_at)
    else:
        reading = await _reading(tx, clock)
        notice = await upcoming_notice(tx, reading)
        due_at = notice.at if notice else None
        if clock.answering and reading.limit and clock.since is not None:
            # A question lapses on time, whatever the quiet hours.
            due_at = min(due_at or math.inf, tx.now + reading.remaining)
    await clocks.save(tx.connection, replace(clock, due_at=due_at))


async def upcoming_notice(tx: MatchTransaction, reading: ClockReading) -> Notice | None:
    clock = reading.clock
    if clock.since is None:
        return None
    user_ids = [tx.match.player(seat).id for seat in (clock.seat, OTHER[clock.seat])]
    mover, opponent = await clocks.load_settings(tx.connection, *user_ids)
    allowed = reading.allowed if reading.limit else None
    return next_notice(tx.now, reading.waited, allowed, clock.notices_sent, mover, opponent)


async def up_since(tx: MatchTransaction, moment: float) -> float:
    """Returns for how many seconds since then a player of this match could reach the bot."""
    if moment >= tx.now:
        return 0
    return await uptime.between(tx.connection, tx.match.server_id, moment, tx.now)


async def _reading(tx: MatchTransaction, clock: Clock) -> ClockReading:
    running = 0 if clock.since is None else await up_since(tx, clock.since)
    return ClockReading(clock, limit_of(tx.match.clock), clock.waited + running)


def _first_reading(tx: MatchTransaction, seat: Seat) -> ClockReading:
    limit = limit_of(tx.match.clock)
    start = limit.start if limit else 0
    return ClockReading(Clock(tx.match.id, start, start, seat, tx.now), limit, 0)
