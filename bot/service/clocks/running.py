"""A match's clock: it follows whoever must move, and stops while the match is frozen."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Seat
from bot.engine.actions import Apply, Choose
from bot.engine.choices import AGREE
from bot.errors import UserError
from bot.service.clocks.limits import DAY, Limit, limit_of
from bot.service.clocks.notices import Notice, next_notice
from bot.service.matches.finding import Requester, find
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store import clocks, uptime
from bot.store.clocks import Clock
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import StoredMatch

# A pause ends this long after one player asks, or the other could hold the match for ever.
RESUME_NOTICE = DAY
# The least that a player has once they can be reached again.
GRACE = DAY


class ClockReading(NamedTuple):
    clock: Clock
    limit: Limit | None
    waited: float  # on this move, so far

    def left(self, seat: Seat) -> float:
        return max(0, self.clock.has(seat) - (self.waited if seat == self.clock.seat else 0))

    @property
    def out_of_time(self) -> bool:
        return self.limit is not None and self.left(self.clock.seat) <= 0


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
    if seat != clock.seat:
        by_hand = change == "move" and tx.same_turn and await asked_by_hand(tx)
        clock = _handed_over(reading, seat, tx.viewer, tx.state.turn.seat if by_hand else None)
    elif change == "reach" and reading.limit and reading.left(seat) < GRACE:
        clock = replace(clock, waited=0, notices_sent=0, **{f"{seat.lower()}_has": GRACE})
    elif bool(match.frozen) != (clock.since is None):
        clock = replace(clock, waited=reading.waited)
    elif change != "start":
        return
    await save_clock(tx, replace(clock, since=None if match.frozen else tx.now))


async def asked_by_hand(tx: MatchTransaction) -> bool:
    """Whether the player whose turn it is last passed the move with an effect by hand that has not been agreed to.

    Such a question costs nothing to ask, so it must earn no time.
    """
    seat, match = tx.state.turn.seat, tx.match
    since = await tx.entries(match.a_since if seat == "A" else match.b_since)
    actions = [action for entry in since if not entry.undone for action in entry.actions]
    asked = bool(actions) and isinstance(actions[0], Apply) and since[0].seat == seat
    return asked and Choose(OTHER[seat], AGREE) not in actions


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
        notice = await upcoming_notice(tx, await _reading(tx, clock))
        due_at = notice.at if notice else None
    await clocks.save(tx.connection, replace(clock, due_at=due_at))


async def upcoming_notice(tx: MatchTransaction, reading: ClockReading) -> Notice | None:
    clock = reading.clock
    if clock.since is None:
        return None
    user_ids = [tx.match.player(seat).id for seat in (clock.seat, OTHER[clock.seat])]
    mover, opponent = await clocks.load_settings(tx.connection, *user_ids)
    allowed = clock.has(clock.seat) if reading.limit else None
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


def _handed_over(reading: ClockReading, seat: Seat, actor: Seat | None, asked_by: Seat | None) -> Clock:
    clock, left = reading.clock, {each: reading.left(each) for each in SEATS}
    # Nobody earns time by taking the move back themselves, as with a free undo.
    if reading.limit and seat not in (actor, asked_by):
        left[seat] = reading.limit.to_answer(left[seat]) if asked_by else reading.limit.topped_up(left[seat])
    # To play on is to decline a pause.
    asker = None if not clock.paused and clock.asker != actor else clock.asker
    return replace(clock, a_has=left["A"], b_has=left["B"], seat=seat, waited=0, notices_sent=0, asker=asker)
