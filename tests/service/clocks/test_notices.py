from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.service.clocks.limits import DAY, HOUR, Limit, duration_text, limit_of
from bot.service.clocks.notices import next_notice, quiet_period
from bot.service.clocks.time_zones import suggestions, zone, zone_named
from bot.service.servers import CLOCKS
from bot.store.clocks import ReminderSettings

ANY_TIME = ReminderSettings()
NIGHTS = ReminderSettings("ping", "UTC", 22, 8)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def all_notices(start, allowed, mover=ANY_TIME, opponent=ANY_TIME):
    now, told, sent = start, 0, []
    while notice := next_notice(now, now - start, allowed, told, mover, opponent):
        now, told = notice.at, notice.number
        sent.append((notice.kind, (now - start) / HOUR))
    return sent


def test_every_clock_on_offer_is_understood():
    assert [key for key in CLOCKS if limit_of(key) is None] == ["none"]
    assert limit_of("3d") == Limit(3 * DAY, None)
    assert limit_of("3d+12h") == Limit(3 * DAY, 12 * HOUR)


def test_a_bank_grows_to_twice_its_start():
    assert [limit_of("3d+12h").topped_up(left * DAY) / DAY for left in (0, 3, 5.9)] == [0.5, 3.5, 6]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(20, "under a minute"), (HOUR + 60, "1 hour 1 minute"), (DAY - 5, "1 day"), (2.5 * DAY + 60, "2 days 12 hours")],
)
def test_durations(seconds, text):
    assert duration_text(seconds) == text


@pytest.mark.parametrize(
    ("allowed", "expected"),
    [
        (None, [("nudge", 24), ("nudge", 72), ("nudge", 168)]),
        (DAY, [("warning", 18), ("out-of-time", 24)]),
        (3 * DAY, [("nudge", 24), ("warning", 54), ("out-of-time", 72)]),
        (7 * DAY, [("nudge", 24), ("nudge", 72), ("warning", 144), ("out-of-time", 168)]),
    ],
)
def test_the_schedule(allowed, expected):
    assert all_notices(0, allowed) == expected


def test_a_warning_comes_before_bed_if_the_morning_is_too_late():
    assert all_notices(utc("2026-01-01 06:00"), DAY, NIGHTS) == [("warning", 15.5), ("out-of-time", 24)]
    assert all_notices(utc("2026-01-01 11:00"), DAY, NIGHTS) == [("warning", 21), ("out-of-time", 24)]


def test_the_claim_waits_for_the_claimants_morning_not_the_movers():
    assert all_notices(utc("2026-01-01 23:00"), DAY, ANY_TIME, NIGHTS)[-1] == ("out-of-time", 33)


def test_quiet_hours_follow_summer_time():
    spell = quiet_period(ReminderSettings("ping", "America/New_York", 22, 8), utc("2026-03-08 07:00"))
    assert spell == (utc("2026-03-08 03:00"), utc("2026-03-08 12:00"))


settings = st.builds(
    ReminderSettings,
    st.just("ping"),
    st.sampled_from(["UTC", "Europe/London", "Australia/Lord_Howe", "America/Santiago", "UTC+05:45"]),
    st.integers(0, 23),
    st.integers(0, 23),
)


@given(st.integers(1_767_225_600, 1_798_761_600), st.none() | st.integers(0, 14 * DAY), settings, settings)
def test_nobody_is_disturbed_in_their_quiet_hours(start, allowed, mover, opponent):
    sent = all_notices(start, allowed, mover, opponent)
    for kind, hours in sent:
        assert not quiet_period(opponent if kind == "out-of-time" else mover, start + hours * HOUR + 0.001)
    assert allowed is None or (sent[-1][0] == "out-of-time" and sent[-1][1] * HOUR >= allowed - 0.001)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" new york", "America/New_York"),
        ("europe/LONDON", "Europe/London"),
        ("São Paulo", "America/Sao_Paulo"),
        ("EST", "America/New_York"),
        ("GMT+2", "UTC+02:00"),
        ("utc −3:30", "UTC-03:30"),
    ],
)
def test_a_zone_as_people_type_it(typed, name):
    assert zone_named(typed) == name == suggestions(typed)[0]


def test_an_offset_has_the_everyday_sign():
    assert datetime.fromtimestamp(0, zone(zone_named("GMT+2"))).hour == 2


@given(st.text(max_size=100) | st.from_regex(r"(UTC)?[+-][0-9]{1,4}(:[0-9]{2})?", fullmatch=True))
def test_any_text_is_a_zone_or_is_refused(typed):
    assert len(suggestions(typed)) <= 25
    try:
        name = zone_named(typed)
    except UserError:
        return
    assert zone(name) is not UTC or name.endswith("00:00"), "UTC stands in for a zone that does not load"
