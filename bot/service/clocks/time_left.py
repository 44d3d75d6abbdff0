"""Saying how much time is left, and claiming the win when none is."""

from bot.engine import OTHER, Seat
from bot.engine.actions import Finish
from bot.errors import UserError
from bot.service.clocks.limits import spelled
from bot.service.clocks.running import GRACE, Reading, asked_by_hand, read, read_open
from bot.service.matches.transaction import MatchTransaction


def caption(sitting: MatchTransaction) -> str:
    """A line for the board and the panel."""
    if sitting.match.clock == "none" and not sitting.match.frozen:
        return ""
    reading = read(sitting)
    if reading is None:
        return ""
    seat, limit = reading.clock.seat, reading.limit
    if limit is None:
        return "⏸ The match is on hold." if sitting.match.frozen else ""
    bank = "" if limit.increment is None else f" {{{OTHER[seat]}}} has {spelled(reading.left(OTHER[seat]))}."
    if sitting.match.frozen:
        has = "is out of time" if reading.out_of_time else f"has {spelled(reading.left(seat))}"
        return f"⏸ The clock is stopped. {{{seat}}} {has}.{bank}"
    if late := _late(sitting, reading):
        claim = (
            "but may not have been told" if sitting.match.trouble else f"so {{{OTHER[late]}}} may use `/clock claim`"
        )
        return f"⏱ {{{late}}} is out of time, {claim}."
    return f"⏱ {{{seat}}}'s time ends {deadline(sitting, reading)}.{bank}"


def deadline(sitting: MatchTransaction, reading: Reading) -> str:
    """As a timestamp, which Discord counts down for each reader."""
    return f"<t:{int(sitting.now + reading.left(reading.clock.seat))}:R>"


def may_claim(sitting: MatchTransaction, reading: Reading) -> bool:
    late = _late(sitting, reading)
    return late is not None and sitting.viewer == OTHER[late] and not (sitting.match.frozen or sitting.match.trouble)


def _late(sitting: MatchTransaction, reading: Reading) -> Seat | None:
    """Who is out of time. Asking the opponent about an effect by hand is no way out."""
    if reading.out_of_time:
        return reading.clock.seat
    asker = OTHER[reading.clock.seat]
    if reading.limit and reading.left(asker) <= 0 and sitting.state.turn.seat == asker and asked_by_hand(sitting):
        return asker
    return None


def claim(sitting: MatchTransaction) -> str:
    seat, reading = sitting.seat, read_open(sitting)
    if may_claim(sitting, reading):
        sitting.play(Finish(seat, "time"))
        return "You win on time."
    if reading.limit is None:
        raise UserError("This match has no time limit. If your opponent has left, `/judge call` can get it ended.")
    if sitting.match.frozen:
        raise UserError(sitting.match.frozen)
    if sitting.match.trouble and _late(sitting, reading) == OTHER[seat]:
        raise UserError(
            f"Your opponent may not have been told, so they get {spelled(GRACE)} once I can post again."
            f" {sitting.match.trouble}"
        )
    if reading.clock.seat == seat:
        raise UserError("It is your move, so there is no win to claim.")
    raise UserError(f"Your opponent still has {spelled(reading.left(reading.clock.seat))}.")
