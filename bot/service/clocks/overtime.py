"""The clock behind End Game. Each player has a share of the overtime, which runs whenever the duel waits for them.

Nothing earns time, gives it back or stops it, so neither stalling nor staying away can win.
"""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OTHER, Seat
from bot.errors import UserError
from bot.service.clocks.limits import duration_text
from bot.service.clocks.running import up_since
from bot.service.matches.claims import refuses, rests_on_word
from bot.service.matches.transaction import Change, LastMove, MatchTransaction
from bot.store import overtime as store
from bot.store.overtime import Overtime

# An answer takes the time of the player who is asked, so asking again and again must not be a way to win.
MOST_REFUSED = 3


class OvertimeReading(NamedTuple):
    overtime: Overtime
    elapsed: float

    def used(self, seat: Seat) -> float:
        waiting = self.overtime.other_used
        return self.elapsed - waiting if seat == self.overtime.seat else waiting

    def left(self, seat: Seat) -> float:
        return max(0, self.overtime.share - self.used(seat))


async def read(tx: MatchTransaction) -> OvertimeReading | None:
    """Returns None unless the duel is in overtime."""
    if tx.match.status != "playing" or not tx.state.end_game:
        return None
    overtime = await store.load(tx.connection, tx.match.id)
    return OvertimeReading(overtime, await up_since(tx, overtime.called_at)) if overtime else None


def begun(tx: MatchTransaction, length: float, seat: Seat, slow: Seat | None) -> Overtime:
    """A slow player starts with a quarter of the length used, which their opponent gains, and with no questions."""
    moved = 0 if slow is None else -length / 4 if slow == seat else length / 4
    return Overtime(tx.match.id, tx.now, length / 2, seat, moved, (slow or "") * MOST_REFUSED)


async def give_back(tx: MatchTransaction, since: float) -> None:
    """Takes the time since then, or since the last move if that is later, off the player to move."""
    if reading := await read(tx):
        before = reading.overtime
        # It is counted from now, with what had gone taken off both shares alike, so each has what they had left.
        half = (reading.elapsed - await up_since(tx, max(since, tx.match.moved_at or 0))) / 2
        after = replace(before, called_at=tx.now, share=before.share - half, other_used=before.other_used - half)
        await store.save(tx.connection, after)


async def follow(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Charges the time so far to the player who had the move."""
    if change == "end":
        await store.delete(tx.connection, tx.match.id)
        return
    reading, seat = await read(tx), tx.match.seat_of(tx.match.waiting_on)
    if reading is None or seat is None:
        return
    overtime = replace(reading.overtime, seat=seat, other_used=reading.used(OTHER[seat]))
    if change == "move" and (move := tx.last_move) and move.seat:
        if refuses(move.before, move.action):
            overtime = replace(overtime, refused=overtime.refused + OTHER[move.seat])
        elif overtime.refused.count(move.seat) >= MOST_REFUSED and _asks(tx, move):
            raise UserError(
                "I will not spend your opponent's overtime on a question that rests on your word, as you used most of"
                f" the round or have been refused {MOST_REFUSED} times. Play on without it, or use `/judge call`."
            )
    await store.save(tx.connection, overtime)


async def caption(tx: MatchTransaction) -> str:
    """Returns overtime's line for the board and the panel."""
    if not (reading := await read(tx)):
        return ""
    seat = reading.overtime.seat
    ends, other = int(tx.now + reading.left(seat)), duration_text(reading.left(OTHER[seat]))
    return f"⏱ Overtime: {{{seat}}}'s ends <t:{ends}:R>. {{{OTHER[seat]}}} has {other}."


def _asks(tx: MatchTransaction, move: LastMove) -> bool:
    """Whether the move, in the middle of a turn, makes the opponent answer something on its player's word."""
    state = tx.state
    passed = move.before.to_move == move.seat != state.to_move
    return passed and state.turn.number == move.before.turn.number and rests_on_word(state)
