"""Reminding players, each in the way and at the hours that they chose."""

from typing import Any

from msgspec.structs import replace

from bot.engine import OTHER
from bot.errors import UserError
from bot.service.clocks import questions, running
from bot.service.clocks.limits import duration_text
from bot.service.clocks.notices import NoticeKind
from bot.service.clocks.pauses import BUTTON_ID, end_pause
from bot.service.clocks.reading import ClockReading
from bot.service.clocks.running import RESUME_NOTICE
from bot.service.clocks.time_left import deadline
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks
from bot.store.clocks import ReminderSettings
from bot.store.database import Database
from bot.store.matches import rows
from bot.store.matches.outbox import Post

WAYS = {"ping": "A ping in the match's channel", "dm": "A direct message", "none": "No reminders"}


async def wake(tx: MatchTransaction) -> None:
    """Sends the notice, or ends the pause or the question, that is due, if any is."""
    reading = await running.read(tx)
    if reading is None:
        await clocks.delete(tx.connection, tx.match.id)
        return
    clock = reading.clock
    if clock.paused and clock.asker and await running.up_since(tx, clock.asked_at) >= RESUME_NOTICE:
        await end_pause(tx, clock, f"The pause ends, {duration_text(RESUME_NOTICE)} after {{{clock.asker}}} asked.")
        return
    if await questions.lapse(tx, reading):
        return
    notice = await running.upcoming_notice(tx, reading)
    if notice and notice.at <= tx.now:
        await _send(tx, reading, notice.kind)
        clock = replace(clock, notices_sent=notice.number)
    await running.save_clock(tx, clock)


async def settings_of(database: Database, user_id: int) -> ReminderSettings:
    (settings,) = await database.read(clocks.load_settings, user_id)
    return settings


async def change_settings(database: Database, user_id: int, now: float, **changes: Any) -> ReminderSettings:
    async with database.writing() as connection:
        (before,) = await clocks.load_settings(connection, user_id)
        settings = replace(before, **changes)
        if settings.way not in WAYS or not all(0 <= hour < 24 for hour in (settings.quiet_from, settings.quiet_until)):
            raise UserError("Pick the way and the hours from the lists.")
        if settings.quiet_from != settings.quiet_until and not settings.time_zone:
            raise UserError("Quiet hours need your time zone. Give `time_zone` as well: type a large city near you.")
        await clocks.save_settings(connection, user_id, settings)
        for match in await rows.open_matches(connection, user_id):
            await clocks.put_off(connection, match.id, now)  # so that its next notice is planned again
        return settings


async def _send(tx: MatchTransaction, reading: ClockReading, kind: NoticeKind) -> None:
    match, seat = tx.match, reading.clock.seat
    user_id = match.player(OTHER[seat] if kind == "out-of-time" else seat).id
    way = (await clocks.load_settings(tx.connection, user_id))[0].way
    buttons: tuple[tuple[str, str], ...]
    if kind == "out-of-time":
        text = f"{{{seat}}} is out of time in match {match.id}. {{{OTHER[seat]}}} may claim the win, or wait."
        buttons = (("Claim the win", BUTTON_ID.format(action="claim", match=match.id)),)
    else:
        text = f"Match {match.id} against {{{OTHER[seat]}}} has waited {duration_text(reading.waited)} for {{{seat}}}."
        if reading.limit:
            text += f" {'The question lapses' if reading.clock.answering else 'Time runs out'} {deadline(tx, reading)}."
        # A panel opens only in the match's own server.
        buttons = () if way == "dm" else (("Your move", f"match:open:{match.id}"),)
    pinged = () if way == "none" else (user_id,)
    await tx.post(Post(text, pinged, buttons=buttons, dm=user_id if way == "dm" else None, reminder=True))
