"""Reminding players, each in the way and at the hours that they chose."""

from typing import Any

from msgspec.structs import replace

from bot.engine import OTHER
from bot.errors import UserError
from bot.service.clocks import running
from bot.service.clocks.limits import spelled
from bot.service.clocks.notices import Kind
from bot.service.clocks.pauses import BUTTON_ID, end_pause
from bot.service.clocks.running import RESUME_NOTICE, Reading
from bot.service.clocks.time_left import deadline
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks
from bot.store.clocks import ReminderSettings
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.outbox import Post

WAYS = {"ping": "A ping in the match's channel", "dm": "A direct message", "none": "No reminders"}


def wake(sitting: MatchTransaction) -> None:
    """Does what is due, if anything is. The notice is queued and marked as told in the one transaction."""
    reading = running.read(sitting)
    if reading is None:
        clocks.delete(sitting.connection, sitting.match.id)
        return
    clock = reading.clock
    if clock.paused and clock.asker and running.up_since(sitting, clock.asked_at) >= RESUME_NOTICE:
        end_pause(sitting, clock, f"The pause ends, {spelled(RESUME_NOTICE)} after {{{clock.asker}}} asked.")
        return
    notice = running.coming(sitting, reading)
    if notice and notice.at <= sitting.now:
        _send(sitting, reading, notice.kind)
        clock = replace(clock, told=notice.number)
    running.keep(sitting, clock)


def change_settings(connection: Connection, /, user_id: int, now: float, **changes: Any) -> ReminderSettings:
    settings = replace(clocks.load_settings(connection, user_id), **changes)
    if settings.way not in WAYS or not all(0 <= hour < 24 for hour in (settings.quiet_from, settings.quiet_until)):
        raise UserError("Pick the way and the hours from the lists.")
    if settings.quiet_from != settings.quiet_until and not settings.time_zone:
        raise UserError("Quiet hours need your time zone. Give `time_zone` as well: type a large city near you.")
    clocks.save_settings(connection, user_id, settings)
    for match in rows.open_matches(connection, user_id):
        clocks.put_off(connection, match.id, now)  # so that its next notice is planned again
    return settings


def _send(sitting: MatchTransaction, reading: Reading, kind: Kind) -> None:
    match, seat = sitting.match, reading.clock.seat
    user_id = match.player(OTHER[seat] if kind == "out-of-time" else seat).id
    way = clocks.load_settings(sitting.connection, user_id).way
    buttons: tuple[tuple[str, str], ...]
    if kind == "out-of-time":
        text = f"{{{seat}}} is out of time in match {match.id}. {{{OTHER[seat]}}} may claim the win, or wait."
        buttons = (("Claim the win", BUTTON_ID.format(deed="claim", match=match.id)),)
    else:
        text = f"Match {match.id} against {{{OTHER[seat]}}} has waited {spelled(reading.waited)} for {{{seat}}}."
        text += f" Time runs out {deadline(sitting, reading)}." if reading.limit else ""
        # A panel opens only in the match's own server.
        buttons = () if way == "dm" else (("Your move", f"match:open:{match.id}"),)
    sitting.post(Post(text, () if way == "none" else (user_id,), buttons=buttons, dm=user_id if way == "dm" else None))
