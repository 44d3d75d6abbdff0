"""Pausing and resuming by agreement. Each function returns what to tell the player."""

from msgspec.structs import replace

from bot.engine import OTHER
from bot.errors import UserError
from bot.service.clocks import holds
from bot.service.clocks.limits import spelled
from bot.service.clocks.running import RESUME_NOTICE, keep, read_open
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks
from bot.store.clocks import Clock
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Player

# The ids of a clock's buttons; the Discord layer listens for the same.
BUTTON_ID = "clock:{deed}:{match}"

_LAPSED = "That request has been answered or has lapsed, so nothing was done."


def pause(sitting: MatchTransaction) -> str:
    """Asks for a pause, or agrees to the one that was asked for."""
    seat, clock = sitting.seat, read_open(sitting).clock
    if clock.paused:
        raise UserError(holds.PAUSED)
    if clock.asker:
        return agree_to_pause(sitting)
    keep(sitting, replace(clock, asker=seat, asked_at=sitting.now))
    _ask(sitting, f"{{{seat}}} asks to pause the match.", "", ("Agree to pause", "agree"), ("Refuse", "refuse"))
    return "Your opponent has been asked. The clock runs until they agree."


def agree_to_pause(sitting: MatchTransaction) -> str:
    seat, clock = sitting.seat, read_open(sitting).clock
    if clock.paused or not clock.asker:
        raise UserError(_LAPSED)
    if clock.asker == seat:
        raise UserError("You have asked for a pause, and your opponent has yet to agree.")
    keep(sitting, replace(clock, paused=True, asker=None))
    holds.settle(sitting)
    sitting.note(text := f"{{{seat}}} agrees to a pause.")
    sitting.post(Post(f"{text} {holds.PAUSED}", (sitting.match.player(clock.asker).id,)))
    return "The match is paused."


def refuse_pause(sitting: MatchTransaction) -> str:
    seat, clock = sitting.seat, read_open(sitting).clock
    if clock.paused or not clock.asker:
        raise UserError(_LAPSED)
    keep(sitting, replace(clock, asker=None))
    own = clock.asker == seat
    sitting.note(text := f"{{{seat}}} {'no longer asks for a' if own else 'refuses the'} pause.")
    sitting.post(Post(text, () if own else (sitting.match.player(clock.asker).id,)))
    return "The match goes on."


def resume(sitting: MatchTransaction) -> str:
    """Asks to play on, or agrees to."""
    seat, clock = sitting.seat, read_open(sitting).clock
    if not clock.paused:
        raise UserError(sitting.match.frozen or "The match is not paused, so nothing was done.")
    anyway = f"The pause ends in {spelled(RESUME_NOTICE)} anyway."
    if clock.asker == seat:
        raise UserError(f"You have already asked. The pause ends at most {spelled(RESUME_NOTICE)} after that.")
    if clock.asker:
        end_pause(sitting, clock, "Both players agree to end the pause.")
        return "The pause is over."
    keep(sitting, replace(clock, asker=seat, asked_at=sitting.now))
    _ask(sitting, f"{{{seat}}} asks to end the pause.", anyway, ("Resume now", "resume"))
    return f"Your opponent has been asked. {anyway}"


def end_pause(sitting: MatchTransaction, clock: Clock, why: str, judge: Player | None = None) -> None:
    clocks.save(sitting.connection, replace(clock, paused=False, asker=None, due_at=None))
    holds.settle(sitting)
    sitting.note(why, judge=judge)
    sitting.announce(ping=not sitting.match.frozen)


def _ask(sitting: MatchTransaction, text: str, more: str, *answers: tuple[str, str]) -> None:
    match = sitting.match
    buttons = tuple((label, BUTTON_ID.format(deed=deed, match=match.id)) for label, deed in answers)
    sitting.note(text)
    sitting.post(Post(f"{text} {more}".strip(), (match.player(OTHER[sitting.seat]).id,), buttons=buttons))
