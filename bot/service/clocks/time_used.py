"""Who has used the round's time in an event's match. It is worked out from the logs of its duels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from bot.engine import OTHER, SEATS, Said, Seat, State
from bot.engine.model.events import evolve
from bot.service.matches.event_duels import is_event_duel
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks, judge_calls, uptime
from bot.store.connection import Connection
from bot.store.matches import entries, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.entries import MatchEntry

# These lines are read back from stored logs, so their wording must not change.
_MOVER = "The round's time counts against whoever must move."
_NOBODY = "The round's time counts against neither player."
_AGAINST: dict[Seat, str] = {seat: f"The round's time counts against {{{seat}}}." for seat in SEATS}
_HOLDERS: dict[str, Seat | None] = {_NOBODY: None, **{text: seat for seat, text in _AGAINST.items()}}


async def note_holder(tx: MatchTransaction, *, no_thread: bool = False) -> None:
    """Logs whom an event's duel now waits for. Call it after storing a change to a call, a pause or its thread."""
    if not await is_event_duel(tx.connection, tx.match.id):
        return
    call, clock = await judge_calls.load(tx.connection, tx.match.id), await clocks.load(tx.connection, tx.match.id)
    if no_thread or call.answered or (clock and clock.paused):
        await tx.note(_NOBODY)
    elif call.caller:
        # Once one player offers to play on, it is the other who keeps the duel frozen.
        await tx.note(_AGAINST[OTHER[call.withdrawer] if call.withdrawer else call.caller])
    else:
        await tx.note(_MOVER)


async def by_player(connection: Connection, match_ids: Sequence[int], deadline: float) -> Counter[int]:
    """Returns the seconds that each user has used in those duels before the deadline, while the bot was up."""
    used = Counter[int]()
    for match_id in match_ids:
        if stored := await rows.by_id(connection, match_id):
            match = stored.match
            logged = zip(
                await entries.times(connection, match_id), await entries.since(connection, match_id), strict=True
            )
            with suppress(Unreadable, ValueError, LookupError):  # a damaged log counts as far as it can be read
                for seat, start, end in _waits(list(logged), deadline):
                    if start < end:
                        used[match.player(seat).id] += round(
                            await uptime.between(connection, match.server_id, start, end)
                        )
    return used


def slow_player(used: Counter[int], overtime: float) -> int | None:
    """Returns who has used over twice their opponent's time. Less than half of the overtime is too little to count."""
    for user, seconds in used.most_common(1):
        if seconds > 2 * (used.total() - seconds) and seconds >= overtime / 2:
            return user
    return None


def _waits(logged: list[tuple[float, MatchEntry]], deadline: float) -> Iterator[tuple[Seat, float, float]]:
    """Yields whom the duel waited for after each entry, from when and until when."""
    state: State = entries.state_after([logged[0][1]])
    line = _MOVER
    for index, (start, entry) in enumerate(logged):
        if entry.kind == "move" and not entry.undone:
            state = reduce(evolve, entry.events, state)
        line = _holder_line(entry) or line
        end, following = logged[index + 1] if index + 1 < len(logged) else (deadline, None)
        if line == _MOVER:
            seat = following.seat if following and following.undone else state.to_move
        else:
            seat = None if _taken_up(logged[index + 1 :]) else _HOLDERS[line]
        if seat and not state.outcome:
            yield seat, start, min(end, deadline)


def _holder_line(entry: MatchEntry) -> str:
    said = entry.events[0] if entry.kind == "note" else None
    return said.text if isinstance(said, Said) and (said.text == _MOVER or said.text in _HOLDERS) else ""


def _taken_up(later: list[tuple[float, MatchEntry]]) -> bool:
    """Whether a judge acted before the call ended."""
    for _, entry in later:
        if entry.judge_name or _holder_line(entry) == _MOVER:
            return bool(entry.judge_name)
    return False
