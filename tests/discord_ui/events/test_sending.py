"""An event's threads, announcements and message, when Discord or the bot fails."""

from contextlib import contextmanager
from unittest import mock

import pytest

from bot.discord_ui.features.events import thread_opener
from bot.service.tournaments import delivery, threads
from tests.support.events import NAMES, created, started


@contextmanager
def killed_at(sim, module, name):
    """The work stops there, with whatever Discord has been sent, and nothing of it stored."""
    with mock.patch.object(module, name, side_effect=RuntimeError("killed")), sim.expect_problems():
        yield


def pings(sim, user):
    return [sent for sent in sim.sent if user.id in sent.pings]


@pytest.mark.parametrize("down_for", [0, 3600])
async def test_a_kill_after_the_message_is_posted_leaves_one(sim, down_for):
    await sim.user("Joe", admin=True).slash("event create", name="Warm-up")
    with killed_at(sim, delivery, "mark_shown"):
        await sim.advance(1)
    await sim.restart(down_for)
    await sim.advance(1)
    assert len(sim.messages()) == 1


@pytest.mark.parametrize("down_for", [0, 3600])
async def test_a_kill_after_a_thread_and_a_ping_doubles_neither(sim, down_for):
    event = await created(sim, *NAMES[:3])
    await event.organiser.slash("event start")
    with killed_at(sim, threads, "opened"), mock.patch.object(delivery, "mark_done"):
        await sim.advance(1)
    (thread,) = sim.threads()
    assert not sim.messages(thread) and len(event.announcements) == 2
    await sim.restart(down_for)
    await event.wait(5)
    assert [one.id for one in sim.threads()] == [thread.id]
    assert len(event.boards(thread)) == 1 and len(event.announcements) == 2
    assert [len(pings(sim, user)) for user in event.players.values()] == [1, 1, 1]


async def test_threads_are_paced_for_each_server_and_across_a_restart(sim, monkeypatch):
    monkeypatch.setattr(thread_opener, "MOST_A_SECOND", 2)
    monkeypatch.setattr(thread_opener, "MOST_THREADS", 3)
    event = await created(sim, *NAMES[:8])
    await event.organiser.slash("event start")
    counts = []
    for seconds in (1, 1, 1, 200, 110):
        if seconds == 200:
            await sim.restart()
            assert "not open yet" in (await event.players["Fasil"].slash("event match")).text
        await sim.advance(seconds)
        counts.append(len(sim.threads()))
        assert seconds != 200 or "Threads still to open: 1." in event.message.text
    assert counts == [2, 3, 3, 3, 4]


async def test_another_shards_event_is_left_alone(sim):
    event = await created(sim, *NAMES[:3])
    await event.organiser.slash("event start")
    start = len(sim.sent)
    with mock.patch.object(sim.bot, "serves", lambda server: False):
        await event.wait(2)
    assert not sim.threads() and not sim.sent[start:]
    await event.wait(1)
    assert sim.threads()


async def test_a_name_that_the_server_blocks_stops_nothing(sim):
    event = await created(sim, *NAMES[:3])
    sim.refusals.thread_titles("Amanda", status=400)
    sim.refusals.words("Duncan", status=400)
    await event.start()
    assert [thread.name for thread in sim.threads()] == ["R1 T1 · Event 1"]
    assert "AutoMod" in event.message.text and "Round 1" in event.message.text
    assert "has a bye" in pings(sim, event.players["Duncan"])[0].text


@pytest.mark.parametrize("cause", ["active threads", "Create Public Threads"])
async def test_the_organiser_is_told_once_why_no_thread_opens(sim, cause):
    event = await created(sim, *NAMES[:4])
    if cause == "active threads":
        sim.refusals.threads(status=400)
    else:
        sim.deny(sim.channel, "create_public_threads")
    await event.start()
    await event.wait(6)
    (told,) = pings(sim, event.organiser)
    assert cause in told.text and cause in event.message.text and not sim.threads()
    sim.refusals.lift()
    sim.deny(sim.channel)
    await event.wait(5)
    assert len(sim.threads()) == 2 and "Held up" not in event.message.text


@pytest.mark.parametrize("heard", [True, False])
async def test_a_deleted_thread_and_message_are_replaced(sim, heard):
    event = await started(sim, 2)
    ((first, second),) = await event.tables()
    await event.make_a_move(first)
    before = await sim.bot.app.matches.open_matches(first.id)
    with mock.patch.object(sim.env.backend, "emit", sim.env.backend.emit if heard else lambda *_, **__: None):
        sim.delete_channel(first.channel)
        sim.delete_message(event.message)
    await (sim.settle() if heard else sim.restart(600))
    await event.wait(3)
    (thread,) = sim.threads()
    (match,) = await sim.bot.app.matches.open_matches(first.id)
    assert (match.id, match.channel_id) == (before[0].id, thread.id)
    assert {first.id, second.id} <= {user for message in sim.messages(thread) for user in message.pings}
    assert "Round 1" in event.message.text
    await event.concede(second.at(thread))
    await event.wait()
    assert f"**{first.name}** is the champion" in event.message.text


async def test_an_event_outlives_its_channel(sim):
    event = await started(sim, 2)
    other = sim.add_channel("other")
    sim.delete_channel(sim.channel)
    await sim.settle()
    await event.wait(2)
    amanda = event.players["Amanda"].at(other)
    assert "`/event move`" in (await amanda.slash("event match")).text
    assert "Only the event's organiser" in (await amanda.slash("event move")).text
    await event.organiser.at(other).slash("event move")
    event.channel = other
    await event.wait(2)
    ((first, _),) = await event.tables()
    assert [thread.id for thread in sim.threads(other)] == [first.channel.id]
    assert "Round 1" in event.message.text and "Held up" not in event.message.text
    await event.make_a_move(first)


async def test_a_player_who_leaves_the_server_is_dropped_but_never_in_doubt(sim):
    event = await started(sim, 4, clock="none")
    (first, second), (_, fourth) = await event.tables()
    sim.fail("GET", "/guilds/*/members/*", status=503)
    assert "you play" in (await first.slash("event match")).text
    sim.leave(second)
    sim.leave(fourth)
    assert "has left this server" in (await first.slash("event match")).text
    await sim.advance(hours=1)
    dropped = {one.name for one in (await event.overview()).field.entrants if one.status == "dropped"}
    assert dropped == {second.name, fourth.name}


async def test_the_picture_gives_way_to_text_and_comes_back(sim):
    event = await started(sim, 4, text_only=False, system="double")
    assert list(event.message.files) == ["standings.png"]
    one, two = await event.tables()
    sim.deny(sim.channel, "attach_files")
    await event.concede(one[1])
    await event.wait(2)
    assert not event.message.files and "I lack Attach Files" in event.message.text
    assert f"{one[0].name} beat {one[1].name}" in event.message.text
    assert f"{two[0].name} plays {two[1].name}" in event.message.text
    sim.deny(sim.channel)
    await event.concede(two[1])
    await event.wait()
    assert (
        event.message.files and "Losers" in (await one[0].click(await one[0].slash("event standings"), "Matches")).text
    )
