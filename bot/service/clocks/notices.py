"""Which notice a slow move earns next, and when it may be sent."""

from datetime import datetime, time, timedelta
from typing import Literal, NamedTuple

from bot.service.clocks.limits import DAY, HOUR
from bot.service.clocks.time_zones import zone
from bot.store.clocks import ReminderSettings

# The first two go to the player who must move, and the last to their opponent.
NoticeKind = Literal["nudge", "warning", "out-of-time"]

_NUDGES = (DAY, 3 * DAY, 7 * DAY)
_BEFORE_BED = HOUR / 2


class Notice(NamedTuple):
    at: float
    number: int  # its place among this move's notices, from 1
    kind: NoticeKind


def quiet_period(settings: ReminderSettings, moment: float) -> tuple[float, float] | None:
    """When the quiet hours that hold at `moment` begin and end, if any do."""
    if settings.quiet_from == settings.quiet_until:
        return None
    local = zone(settings.time_zone)
    today = datetime.fromtimestamp(moment, local).date()
    for day in (today - timedelta(days=1), today):
        last_day = day + timedelta(days=settings.quiet_until < settings.quiet_from)
        start = datetime.combine(day, time(settings.quiet_from), local).timestamp()
        end = datetime.combine(last_day, time(settings.quiet_until), local).timestamp()
        if start <= moment < end:
            return start, end
    return None


def next_notice(
    now: float, waited: float, allowed: float | None, sent: int, mover: ReminderSettings, opponent: ReminderSettings
) -> Notice | None:
    """For a move that has taken `waited` of its `allowed` seconds, if the bot stays up from now on.

    Of several that are overdue, only the last is sent.
    """
    deadline = float("inf") if allowed is None else now + allowed - waited
    coming = []
    for number, (mark, kind) in list(enumerate(_marks(allowed), 1))[sent:]:
        at = now + max(0, mark - waited)
        if quiet := quiet_period(opponent if kind == "out-of-time" else mover, at):
            start, at = quiet
            # A warning is no use to someone who wakes with under an hour left.
            if kind == "warning" and at > deadline - HOUR and start > now:
                at = max(now, start - _BEFORE_BED)
        if kind == "out-of-time" or (at < deadline and mover.way != "none"):
            coming.append(Notice(at, number, kind))
    return min(coming, key=lambda notice: (notice.at, -notice.number), default=None)


def _marks(allowed: float | None) -> list[tuple[float, NoticeKind]]:
    if allowed is None:
        return [(mark, "nudge") for mark in _NUDGES]
    warning = allowed - min(allowed / 4, DAY)
    nudges: list[tuple[float, NoticeKind]] = [(mark, "nudge") for mark in _NUDGES if mark <= warning - DAY / 2]
    return [*nudges, (warning, "warning"), (allowed, "out-of-time")]
