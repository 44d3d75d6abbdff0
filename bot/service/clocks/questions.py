"""A question that rests on the asker's word lapses as a refusal, and is never a loss on time."""

from msgspec.structs import replace

from bot.engine import Seat
from bot.engine.actions import Contest, Decline
from bot.errors import UserError
from bot.service.clocks import running
from bot.service.clocks.handover import SHORT_GRACE, restarted
from bot.service.clocks.reading import ClockReading
from bot.service.matches.claims import asks_agreement
from bot.service.matches.transaction import MatchTransaction


def is_open(tx: MatchTransaction, reading: ClockReading) -> bool:
    return reading.clock.answering or asks_agreement(tx.state)


async def lapse(tx: MatchTransaction, reading: ClockReading) -> bool:
    """Refuses the open question for the player who was asked, if its time is up. Returns whether it did."""
    if tx.match.frozen or not reading.out_of_time or not is_open(tx, reading):
        return False
    seat = reading.clock.seat
    await refuse_for(tx, seat)
    tx.announce(ping=True)
    # It was asked during their own move, which they could not go on with.
    if (after := await running.read(tx)) and after.clock.seat == seat and after.out_of_time:
        await running.save_clock(tx, replace(restarted(after.clock, SHORT_GRACE), since=tx.now))
    return True


async def refuse_for(tx: MatchTransaction, seat: Seat) -> None:
    await tx.note(f"{{{seat}}} has not answered in time, which counts as a refusal.")
    await tx.play(Decline(seat) if asks_agreement(tx.state) else Contest(seat))


async def require_time_to_ask(tx: MatchTransaction) -> None:
    """Raises UserError if the requester has just put a question that would lapse at once."""
    reading = await running.read(tx)
    if reading and reading.clock.answering and reading.clock.seat != tx.viewer and reading.out_of_time:
        raise UserError(
            "Your opponent has had their time to answer you, so I will not ask them again during this move."
            " Play on without it, or use `/judge call`."
        )
