"""Pausing and resuming by agreement. Each use case returns what to tell the player."""

from msgspec.structs import replace

from bot.engine import OTHER
from bot.errors import UserError
from bot.service.clocks import holds, overtime, time_used
from bot.service.clocks.limits import duration_text
from bot.service.clocks.running import RESUME_NOTICE, clock_match, read_open, save_clock
from bot.service.matches.event_duels import deadline_of
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks
from bot.store.clocks import Clock
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Participant

# The ids of a clock's buttons; the Discord layer listens for the same.
BUTTON_ID = "clock:{action}:{match}"

_LAPSED = "That request has been answered or has lapsed, so nothing was done."


async def pause(matches: MatchService, requester: Requester) -> str:
    """Asks for a pause, or agrees to the one that was asked for."""
    async with matches.change(requester, clock_match) as tx:
        seat, clock = tx.seat, (await read_open(tx)).clock
        if clock.paused:
            raise UserError(holds.PAUSED)
        if await overtime.read(tx):
            raise UserError("Time has been called, so the match cannot be paused. The organiser can extend the round.")
        if clock.asker:
            return await _agree(tx, clock)
        await save_clock(tx, replace(clock, asker=seat, asked_at=tx.now))
        await _ask(tx, f"{{{seat}}} asks to pause the match.", "", ("Agree to pause", "agree"), ("Refuse", "refuse"))
        return "Your opponent has been asked. The clock runs until they agree."


async def agree_to_pause(matches: MatchService, requester: Requester) -> str:
    async with matches.change(requester, clock_match) as tx:
        return await _agree(tx, (await read_open(tx)).clock)


async def refuse_pause(matches: MatchService, requester: Requester) -> str:
    async with matches.change(requester, clock_match) as tx:
        seat, clock = tx.seat, (await read_open(tx)).clock
        if clock.paused or not clock.asker:
            raise UserError(_LAPSED)
        await save_clock(tx, replace(clock, asker=None))
        own = clock.asker == seat
        await tx.note(text := f"{{{seat}}} {'no longer asks for a' if own else 'refuses the'} pause.")
        await tx.post(Post(text, () if own else (tx.match.player(clock.asker).id,)))
        return "The match goes on."


async def resume(matches: MatchService, requester: Requester) -> str:
    """Asks to play on, or agrees to."""
    async with matches.change(requester, clock_match) as tx:
        seat, clock = tx.seat, (await read_open(tx)).clock
        if not clock.paused:
            raise UserError(tx.match.frozen or "The match is not paused, so nothing was done.")
        anyway = f"The pause ends in {duration_text(RESUME_NOTICE)} anyway."
        if (deadline := await deadline_of(tx.connection, tx.match.id)) and deadline < tx.now + RESUME_NOTICE:
            anyway = f"The pause ends with the round anyway, <t:{int(deadline)}:R>."
        if clock.asker == seat:
            raise UserError(
                f"You have already asked. The pause ends at most {duration_text(RESUME_NOTICE)} after that."
            )
        if clock.asker:
            await end_pause(tx, clock, "Both players agree to end the pause.")
            return "The pause is over."
        await save_clock(tx, replace(clock, asker=seat, asked_at=tx.now))
        await _ask(tx, f"{{{seat}}} asks to end the pause.", anyway, ("Resume now", "resume"))
        return f"Your opponent has been asked. {anyway}"


async def end_pause(tx: MatchTransaction, clock: Clock, why: str, judge: Participant | None = None) -> None:
    await clocks.save(tx.connection, replace(clock, paused=False, asker=None, due_at=None))
    await holds.update_freeze(tx)
    await tx.note(why, judge=judge)
    await time_used.note_holder(tx)
    tx.announce(ping=not tx.match.frozen)


async def _agree(tx: MatchTransaction, clock: Clock) -> str:
    seat = tx.seat
    if clock.paused or not clock.asker:
        raise UserError(_LAPSED)
    if clock.asker == seat:
        raise UserError("You have asked for a pause, and your opponent has yet to agree.")
    await save_clock(tx, replace(clock, paused=True, asker=None))
    await holds.update_freeze(tx)
    await tx.note(text := f"{{{seat}}} agrees to a pause.")
    await time_used.note_holder(tx)
    await tx.post(Post(f"{text} {holds.PAUSED}", (tx.match.player(clock.asker).id,)))
    return "The match is paused."


async def _ask(tx: MatchTransaction, text: str, more: str, *answers: tuple[str, str]) -> None:
    match = tx.match
    buttons = tuple((label, BUTTON_ID.format(action=action, match=match.id)) for label, action in answers)
    await tx.note(text)
    await tx.post(Post(f"{text} {more}".strip(), (match.player(OTHER[tx.seat]).id,), buttons=buttons))
