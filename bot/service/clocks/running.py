"""A match's clock: it follows whoever must move, and stops while the match is frozen."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Seat
from bot.engine.actions import Apply, Choose
from bot.engine.choices import AGREE
from bot.errors import UserError
from bot.service.clocks.limits import DAY, Limit, limit_of
from bot.service.clocks.notices import Notice, next_notice
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store import clocks, uptime
from bot.store.clocks import Clock
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import Stored

# A pause ends this long after one player asks, or the other could hold the match for ever.
RESUME_NOTICE = DAY
# The least that a player has once they can be reached again.
GRACE = DAY


class Reading(NamedTuple):
    clock: Clock
    limit: Limit | None
    waited: float  # on this move, so far

    def left(self, seat: Seat) -> float:
        return max(0, self.clock.has(seat) - (self.waited if seat == self.clock.seat else 0))

    @property
    def out_of_time(self) -> bool:
        return self.limit is not None and self.left(self.clock.seat) <= 0


def follow(sitting: MatchTransaction, change: Change, before: Seat | None) -> None:
    """A hook of the hall."""
    match = sitting.match
    if change == "end":
        clocks.delete(sitting.connection, match.id)
        return
    seat = match.seat_of(match.waiting_on)
    if match.private or seat is None:
        return
    reading = read(sitting) or _first_reading(sitting, seat)
    clock = reading.clock
    if seat != clock.seat:
        by_hand = change == "move" and sitting.same_turn and asked_by_hand(sitting)
        clock = _handed_over(reading, seat, sitting.viewer, sitting.state.turn.seat if by_hand else None)
    elif change == "reach" and reading.limit and reading.left(seat) < GRACE:
        clock = replace(clock, waited=0, told=0, **{f"{seat.lower()}_has": GRACE})
    elif bool(match.frozen) != (clock.since is None):
        clock = replace(clock, waited=reading.waited)
    elif change != "start":
        return
    keep(sitting, replace(clock, since=None if match.frozen else sitting.now))


def asked_by_hand(sitting: MatchTransaction) -> bool:
    """Whether the player whose turn it is last passed the move with an effect by hand that has not been agreed to.

    Such a question costs nothing to ask, so it must earn no time.
    """
    seat, match = sitting.state.turn.seat, sitting.match
    since = sitting.entries(match.a_since if seat == "A" else match.b_since)
    actions = [action for entry in since if not entry.undone for action in entry.actions]
    asked = bool(actions) and isinstance(actions[0], Apply) and since[0].seat == seat
    return asked and Choose(OTHER[seat], AGREE) not in actions


def read(sitting: MatchTransaction) -> Reading | None:
    """None for a match that is private or over."""
    clock = clocks.load(sitting.connection, sitting.match.id)
    return _reading(sitting, clock) if clock and sitting.match.status == "playing" else None


def read_open(sitting: MatchTransaction) -> Reading:
    if reading := read(sitting):
        return reading
    raise UserError("That match has no clock running: it is over, or it is for practice. `/matches` lists yours.")


def own_match(connection: Connection, user_id: int, match_id: int) -> Stored:
    """From anywhere, as a clock's buttons also come by direct message."""
    found = rows.by_id(connection, match_id)
    if found is None or found.match.seat_of(user_id) is None:
        raise UserError("Only that match's players can do that. `/matches` lists yours.")
    return found


def keep(sitting: MatchTransaction, clock: Clock) -> None:
    """Saves the clock with the time of its next notice. Downtime can only make that later."""
    if clock.paused and clock.asker:
        due_at: float | None = sitting.now + RESUME_NOTICE - up_since(sitting, clock.asked_at)
    else:
        notice = coming(sitting, _reading(sitting, clock))
        due_at = notice.at if notice else None
    clocks.save(sitting.connection, replace(clock, due_at=due_at))


def coming(sitting: MatchTransaction, reading: Reading) -> Notice | None:
    clock = reading.clock
    if clock.since is None:
        return None
    mover, opponent = (
        clocks.load_settings(sitting.connection, sitting.match.player(seat).id)
        for seat in (clock.seat, OTHER[clock.seat])
    )
    allowed = clock.has(clock.seat) if reading.limit else None
    return next_notice(sitting.now, reading.waited, allowed, clock.told, mover, opponent)


def up_since(sitting: MatchTransaction, moment: float) -> float:
    """For how long since then a player of this match could reach the bot."""
    if moment >= sitting.now:
        return 0
    return uptime.between(sitting.connection, sitting.match.server_id, moment, sitting.now)


def _reading(sitting: MatchTransaction, clock: Clock) -> Reading:
    running = 0 if clock.since is None else up_since(sitting, clock.since)
    return Reading(clock, limit_of(sitting.match.clock), clock.waited + running)


def _first_reading(sitting: MatchTransaction, seat: Seat) -> Reading:
    limit = limit_of(sitting.match.clock)
    start = limit.start if limit else 0
    return Reading(Clock(sitting.match.id, start, start, seat, sitting.now), limit, 0)


def _handed_over(reading: Reading, seat: Seat, actor: Seat | None, asked_by: Seat | None) -> Clock:
    clock, left = reading.clock, {each: reading.left(each) for each in SEATS}
    # Nobody earns time by taking the move back themselves, as with a free undo.
    if reading.limit and seat not in (actor, asked_by):
        left[seat] = reading.limit.to_answer(left[seat]) if asked_by else reading.limit.topped_up(left[seat])
    # To play on is to decline a pause.
    asker = None if not clock.paused and clock.asker != actor else clock.asker
    return replace(clock, a_has=left["A"], b_has=left["B"], seat=seat, waited=0, told=0, asker=asker)
