"""Saying how much time is left, and claiming the win when none is."""

from typing import NamedTuple

from bot.engine import OTHER, Seat
from bot.engine.actions import Finish
from bot.errors import UserError
from bot.service.clocks import questions
from bot.service.clocks.handover import GRACE
from bot.service.clocks.limits import duration_text
from bot.service.clocks.reading import ClockReading
from bot.service.clocks.running import clock_match, read, read_open
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches.rows import Match


class ClockStatus(NamedTuple):
    match: Match
    reading: ClockReading
    caption: str
    may_claim: bool  # the requester may claim the win on time


async def status(matches: MatchService, requester: Requester) -> ClockStatus:
    async with matches.read(requester) as tx:
        reading = await read_open(tx)
        return ClockStatus(tx.match, reading, await caption(tx), _may_claim(tx, reading))


async def caption(tx: MatchTransaction) -> str:
    """Returns the clock's line for the board and the panel."""
    if tx.match.clock == "none" and not tx.match.frozen:
        return ""
    reading = await read(tx)
    if reading is None:
        return ""
    seat, limit = reading.clock.seat, reading.limit
    if limit is None:
        return "⏸ The match is on hold." if tx.match.frozen else ""
    bank = "" if limit.increment is None else f" {{{OTHER[seat]}}} has {duration_text(reading.left(OTHER[seat]))}."
    if tx.match.frozen:
        has = "is out of time" if reading.out_of_time else f"has {duration_text(reading.remaining)}"
        return f"⏸ The clock is stopped. {{{seat}}} {has}.{bank}"
    if late := _late(tx, reading):
        claim = f"so {{{OTHER[late]}}} may use `/clock claim`"
        return f"⏱ {{{late}}} is out of time, {'but may not have been told' if _unreached(tx, reading) else claim}."
    if reading.clock.answering:
        return f"⏱ With no answer from {{{seat}}}, this counts as refused {deadline(tx, reading)}.{bank}"
    return f"⏱ {{{seat}}}'s time ends {deadline(tx, reading)}.{bank}"


def deadline(tx: MatchTransaction, reading: ClockReading) -> str:
    """Returns the deadline as a timestamp, which Discord counts down for each reader."""
    return f"<t:{int(tx.now + reading.remaining)}:R>"


def _may_claim(tx: MatchTransaction, reading: ClockReading) -> bool:
    late = lost_on_time(tx, reading)
    return late is not None and tx.viewer == OTHER[late] and not tx.match.frozen


def lost_on_time(tx: MatchTransaction, reading: ClockReading) -> Seat | None:
    """Returns who is out of time, unless they may not have been told."""
    return None if _unreached(tx, reading) else _late(tx, reading)


def _late(tx: MatchTransaction, reading: ClockReading) -> Seat | None:
    """Returns who is out of time. Asking a question does not stop a player being so, and nobody is so for an answer."""
    seat = reading.clock.seat
    if reading.clock.answering:
        asker = OTHER[seat]
        return asker if reading.limit and reading.left(asker) <= 0 and tx.state.turn.seat == asker else None
    return seat if reading.out_of_time and not questions.is_open(tx, reading) else None


def _unreached(tx: MatchTransaction, reading: ClockReading) -> bool:
    """Whether the player to move may have missed their pings, and still has their grace to come."""
    return bool(tx.match.trouble) and not reading.clock.answering and reading.clock.seat not in reading.clock.graced


async def claim(matches: MatchService, requester: Requester) -> str:
    async with matches.change(requester, clock_match) as tx:
        seat, reading = tx.seat, await read_open(tx)
        if _may_claim(tx, reading):
            await tx.play(Finish(seat, "time"))
            return "You win on time."
        if await questions.lapse(tx, reading):
            return "A question that is not answered in time counts as refused, and wins nothing. The match goes on."
        if reading.limit is None:
            raise UserError("This match has no time limit. If your opponent has left, `/judge call` can get it ended.")
        if tx.match.frozen:
            raise UserError(tx.match.frozen)
        if _late(tx, reading) == OTHER[seat]:
            raise UserError(
                f"Your opponent may not have been told, so they get {duration_text(GRACE)} once I can post again."
                f" {tx.match.trouble}"
            )
        if reading.clock.seat == seat:
            raise UserError("It is your move, so there is no win to claim.")
        raise UserError(f"Your opponent still has {duration_text(reading.remaining)}.")
