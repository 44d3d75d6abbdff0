"""A match's clock: it follows whoever must move, and stops while the match is frozen."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Seat, State
from bot.engine.claims import contestable
from bot.errors import UserError
from bot.service.clocks.limits import DAY, Limit, limit_of
from bot.service.clocks.notices import Notice, next_notice
from bot.service.matches.claims import asks_agreement, refuses, rests_on_word
from bot.service.matches.finding import Requester, find
from bot.service.matches.transaction import Change, LastMove, MatchTransaction
from bot.store import clocks, uptime
from bot.store.clocks import Clock
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import StoredMatch

# A pause ends this long after one player asks, or the other could hold the match for ever.
RESUME_NOTICE = DAY
# The least that a player has once they can be reached again, and once the opponent hands back a move that earns none.
# They get one or the other, once, until they next earn time.
GRACE = DAY
SHORT_GRACE = DAY / 2


class ClockReading(NamedTuple):
    clock: Clock
    limit: Limit | None
    waited: float  # on this move, so far

    @property
    def allowed(self) -> float:
        """How long this move may take. One player's unanswered questions share the time for one answer."""
        clock, has = self.clock, self.clock.has(self.clock.seat)
        if clock.answering and self.limit:
            return max(0, self.limit.to_answer(has) - clock.asked(OTHER[clock.seat]))
        return has

    @property
    def remaining(self) -> float:
        return max(0, self.allowed - self.waited)

    def left(self, seat: Seat) -> float:
        """The seat's own time. A question uses nobody's, or the asker's if they have no time left for questions."""
        clock = self.clock
        running = (OTHER[clock.seat] if not self.allowed else None) if clock.answering else clock.seat
        return max(0, clock.has(seat) - (self.waited if seat == running else 0))

    @property
    def out_of_time(self) -> bool:
        return self.limit is not None and not self.remaining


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
        if seat == clock.seat and clock.answering == _still_answering(clock, tx.state):
            return
        clock = _after_move(reading, seat, tx.last_move, tx.state)
    elif change == "undo":
        if seat == clock.seat and not clock.answering:
            return
        # The player whose move was taken away is not charged for it, and the one who took it back earns nothing.
        clock = _with_time(_handed_over(reading, seat, tx.viewer), clock.seat, clock.has(clock.seat))
    elif change == "agreed undo":
        clock = _after_agreed_undo(reading, seat, tx.state)
    elif change == "reach":
        if tx.viewer:
            # Whoever moves a match knows how it stands, so they get no grace, now or when it is moved back.
            clock = replace(clock, graced=_plus(clock.graced, tx.viewer))
        if not (reading.limit and _needs_grace(clock, reading.remaining, GRACE)):
            await save_clock(tx, clock)
            return
        clock = _graced(clock, GRACE)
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


def _still_answering(clock: Clock, state: State) -> bool:
    """Whether the player who was to move, and still is, now has a question to answer instead of a move to make."""
    if state.choice is None:
        return False
    return rests_on_word(state) if clock.answering else state.choice.kind == "result"


def _after_move(reading: ClockReading, seat: Seat, move: LastMove, state: State) -> Clock:
    """The clock once a move has passed play to `seat`, or has opened or settled a question for them."""
    limit, new_turn = reading.limit, state.turn.number > move.before.turn.number
    clock = _handed_over(reading, seat, move.seat)
    if limit is None:
        return clock
    if reading.clock.answering and move.seat == reading.clock.seat and reading.remaining:
        # The time taken over an answer is not held against the asker.
        clock = _with_asked(clock, OTHER[move.seat], reading.clock.asked(OTHER[move.seat]))
    if seat == reading.clock.seat:
        if not reading.clock.answering:
            return replace(clock, answering=True)
        return _with_time(clock, seat, limit.to_answer(clock.has(seat)))
    if seat == move.seat:
        return clock
    unearned = _graced(clock, SHORT_GRACE) if _needs_grace(clock, clock.has(seat), SHORT_GRACE) else clock
    if refuses(move.before, move.action):
        # Asking earns no time. A player who was not waiting for an answer needs some to see the refusal.
        asked = reading.clock.answering and state.turn.number == move.before.turn.number
        return clock if asked else unearned
    if new_turn:
        return replace(_earned(clock, limit), answering=asks_agreement(state))
    if state.choice and rests_on_word(state):
        return replace(clock, answering=True)
    if contestable(move.before, seat) and not asks_agreement(move.before):
        return unearned
    return _earned(clock, limit)


def _after_agreed_undo(reading: ClockReading, seat: Seat, state: State) -> Clock:
    """Both players get back the time that they spent, and the one to move has at least a move's time."""
    before = reading.clock
    clock = replace(before, seat=seat, waited=0, notices_sent=0, answering=asks_agreement(state), a_asked=0, b_asked=0)
    has = before.has(seat)
    if seat != before.seat:
        clock, has = replace(clock, other_had=before.has(before.seat)), max(has, before.other_had)
    return _with_time(clock, seat, reading.limit.to_answer(has)) if reading.limit else clock


def _handed_over(reading: ClockReading, seat: Seat, actor: Seat | None) -> Clock:
    """Starts `seat` on a move with what they had left."""
    clock = reading.clock
    if clock.answering:
        clock = _with_asked(clock, OTHER[clock.seat], clock.asked(OTHER[clock.seat]) + reading.waited)
    if seat != clock.seat:
        # To play on is to decline a pause.
        asker = None if not clock.paused and clock.asker != actor else clock.asker
        clock = replace(clock, asker=asker, other_had=clock.has(clock.seat))
    a_has, b_has = map(reading.left, SEATS)
    return replace(clock, a_has=a_has, b_has=b_has, seat=seat, waited=0, notices_sent=0, answering=False)


def _earned(clock: Clock, limit: Limit) -> Clock:
    seat = clock.seat
    clock = replace(_with_asked(clock, seat, 0), graced=clock.graced.replace(seat, ""))
    return _with_time(clock, seat, limit.topped_up(clock.has(seat)))


def _needs_grace(clock: Clock, left: float, least: float) -> bool:
    return left < least and not clock.answering and clock.seat not in clock.graced


def _graced(clock: Clock, least: float) -> Clock:
    return replace(restarted(clock, least), graced=_plus(clock.graced, clock.seat))


def restarted(clock: Clock, has: float) -> Clock:
    """Returns the clock with this move begun again, with that much time."""
    return replace(_with_time(clock, clock.seat, has), waited=0, notices_sent=0)


def _with_time(clock: Clock, seat: Seat, has: float) -> Clock:
    return replace(clock, **{f"{seat.lower()}_has": has})


def _with_asked(clock: Clock, seat: Seat, asked: float) -> Clock:
    return replace(clock, **{f"{seat.lower()}_asked": asked})


def _plus(seats: str, seat: Seat) -> str:
    return seats.replace(seat, "") + seat
