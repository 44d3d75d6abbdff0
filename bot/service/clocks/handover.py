"""How much time each player has once the move changes hands. Only the opponent's play earns any."""

from msgspec.structs import replace

from bot.engine import OTHER, SEATS, Seat, State
from bot.engine.claims import contestable
from bot.service.clocks.limits import DAY, Limit
from bot.service.clocks.reading import ClockReading
from bot.service.matches.claims import asks_agreement, refuses, rests_on_word
from bot.service.matches.transaction import LastMove
from bot.store.clocks import Clock

# The least that a player has once they can be reached again, and once the opponent hands back a move that earns none.
# They get each once until they next earn time, and no short one after the long one. The short one leaves the long
# one to come, as the ping that goes with it may not arrive. `Clock.graced` has their seat for it in lower case.
GRACE = DAY
SHORT_GRACE = DAY / 2


def still_answering(clock: Clock, state: State) -> bool:
    """Whether the player who was to move, and still is, now has a question to answer instead of a move to make."""
    if state.choice is None:
        return False
    return rests_on_word(state) if clock.answering else state.choice.kind == "result"


def after_move(reading: ClockReading, seat: Seat, move: LastMove, state: State) -> Clock:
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
    unearned = clock
    if _needs_grace(clock, clock.has(seat), SHORT_GRACE) and seat.lower() not in clock.graced:
        unearned = replace(restarted(clock, SHORT_GRACE), graced=clock.graced + seat.lower())
    if refuses(move.before, move.action):
        # Asking earns no time. A player who was not waiting for an answer needs some to see the refusal.
        asked = reading.clock.answering and state.turn.number == move.before.turn.number
        return _after_refusal(clock if asked else unearned, reading, limit, state.turn.number < move.before.turn.number)
    if new_turn:
        return replace(_earned(clock, limit), answering=asks_agreement(state))
    if state.choice and rests_on_word(state):
        return replace(clock, answering=True)
    if contestable(move.before, seat) and not asks_agreement(move.before):
        return unearned
    return _earned(clock, limit)


def _after_refusal(clock: Clock, reading: ClockReading, limit: Limit, turn_undone: bool) -> Clock:
    """The refuser picks the moment, so the other player has at least as long as that took, up to the short grace."""
    least = min(SHORT_GRACE, reading.waited) if reading.remaining else 0
    if 0 < clock.has(clock.seat) < least:
        clock = restarted(clock, least)
    if turn_undone and limit.increment:
        refuser = OTHER[clock.seat]
        clock = _with_time(clock, refuser, max(0, clock.has(refuser) - limit.increment))
    return clock


def after_own_undo(reading: ClockReading, seat: Seat) -> Clock:
    """The player whose move was taken away is not charged for it, and the one who took it back earns nothing."""
    clock = reading.clock
    return _with_time(_handed_over(reading, seat, seat), clock.seat, clock.has(clock.seat))


def after_reach(reading: ClockReading, mover: Seat | None, now: float) -> Clock:
    """The clock once the bot can post again. `mover` is the player who moved the match, if one did."""
    clock = reading.clock
    if mover:
        # They know how it stands, so they get no grace, now or when it is moved back.
        clock = replace(clock, graced=_plus(clock.graced, mover))
    if reading.limit and _needs_grace(clock, reading.remaining, GRACE):
        return replace(_graced(clock, GRACE), since=None if clock.since is None else now)
    return clock


def after_agreed_undo(reading: ClockReading, seat: Seat, state: State) -> Clock:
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
    clock = replace(_with_asked(clock, seat, 0), graced=clock.graced.replace(seat, "").replace(seat.lower(), ""))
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
