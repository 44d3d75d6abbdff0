import json
import re

import pytest

from bot.service.clocks import running
from bot.service.clocks.limits import DAY, HOUR
from bot.service.matches.match_service import MatchService
from bot.store import clocks
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "clocks", "privacy")

# With full hands nothing is drawn, so the end of a turn can be undone freely.
POSITION = "\n".join(f"{seat} hand: {', '.join(['Thrust'] * 15)}" for seat in "AB")


async def hours_left(duel):
    reading = await duel.read(running.read)
    return tuple(round(reading.left(seat) / HOUR, 1) for seat in "AB")


async def passing(sim, **time):
    """The messages sent while that much time goes by."""
    start = len(sim.sent)
    await sim.advance(**time)
    return [sent for sent in sim.sent[start:] if sent.kind == "message"]


async def end_turn(duel, user):
    await user.slash("exert", purpose="nothing")
    answer = await user.slash("end")
    assert await duel.mover() is not user, answer


async def test_a_slow_player_is_warned_and_loses_on_time(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    alice, bob = duel.alice, duel.bob
    (ends,) = re.findall(r"alice's time ends <t:(\d+):R>", duel.boards[-1].text)
    assert int(ends) == pytest.approx(sim.now + DAY, abs=2)
    assert "alice's time ends" in (await duel.panel(alice)).text
    assert "alice's time ends" in (await sim.user("eve").slash("match status")).text
    assert await passing(sim, hours=17) == []
    (warning,) = await passing(sim, hours=2)
    assert warning.pings == (alice.id,)
    assert "still has 5 hours" in (await bob.slash("clock claim")).text
    assert await passing(sim, hours=4) == []
    (notice,) = await passing(sim, hours=2)
    assert notice.pings == (bob.id,)
    assert await passing(sim, days=30) == []

    offer = sim.messages()[-1]
    assert "no win to claim" in (await alice.click(offer, "Claim the win")).text
    assert "Only that match's players" in (await sim.user("eve").click(offer, "Claim the win")).text
    await bob.double_click(offer, "Claim the win")
    assert (await duel.state()).outcome.how == "time" and not offer.now().buttons
    assert [board.pings for board in duel.boards if "bob wins on time" in board.text] == [(alice.id,)]


async def test_a_late_move_stands_until_the_win_is_claimed(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    await sim.advance(days=2)
    offer = sim.messages()[-1]
    await end_turn(duel, duel.alice)
    assert "no win to claim" in (await duel.bob.click(offer, "Claim the win")).text
    await end_turn(duel, duel.bob)
    assert await hours_left(duel) == (24, 24)
    assert "still has 1 day" in (await duel.bob.click(offer, "Claim the win")).text


async def test_a_bank_is_spent_and_topped_up_but_not_by_undoing(sim):
    duel = await from_position(sim, POSITION, clock="3d+12h")
    await sim.advance(hours=20)
    await end_turn(duel, duel.alice)
    assert await hours_left(duel) == (52, 84)
    assert "alice has 2 days 4 hours" in duel.boards[-1].text
    await duel.alice.slash("undo")
    assert await duel.mover() is duel.alice
    assert (await hours_left(duel))[0] == 52
    await end_turn(duel, duel.alice)
    await end_turn(duel, duel.bob)
    assert (await hours_left(duel))[0] == 64


async def test_time_when_the_bot_was_down_is_charged_to_nobody(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    await sim.advance(hours=10)
    await sim.restart(down_for=5 * DAY)
    assert "still has 14 hours" in (await duel.bob.slash("clock claim")).text
    assert await passing(sim) == []
    assert len(await passing(sim, hours=9)) == 1
    await sim.restart(down_for=DAY)
    assert await passing(sim, hours=1) == []
    assert await hours_left(duel) == (4, 24)


async def test_a_lost_connection_stops_the_clock(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    sim.bot.dispatch("shard_disconnect", 0)
    await sim.settle()
    assert await passing(sim, days=2) == []
    sim.bot.dispatch("shard_resumed", 0)
    await sim.settle()
    await sim.advance(hours=1)
    assert await hours_left(duel) == (23, 24)


async def test_with_no_limit_there_are_three_reminders_and_no_claim(sim):
    duel = await from_position(sim, POSITION)
    days = [day for day in range(1, 12) if await passing(sim, days=1, seconds=1)]
    assert days == [1, 3, 7]
    assert "Thrust" in (await duel.alice.click(sim.messages()[-1], "Your move")).text
    assert "no time limit" in (await duel.bob.slash("clock claim")).text


async def test_a_pause_takes_both_players_and_stops_everything(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    alice, bob = duel.alice, duel.bob
    await alice.click(await alice.slash("clock status"), "Pause")
    request = sim.messages()[-1]
    assert request.pings == (bob.id,)
    assert "yet to agree" in (await alice.click(request, "Agree to pause")).text
    await sim.advance(hours=2)
    await bob.click(request, "Agree to pause")
    await sim.restart(down_for=HOUR)
    assert await passing(sim, days=20) == []
    assert "paused" in (await alice.slash("end")).text
    assert "paused" in (await bob.slash("clock claim")).text
    assert "stopped. alice has 22 hours" in (await bob.slash("clock status")).text

    await bob.slash("clock resume")
    assert "already asked" in (await bob.slash("clock resume")).text
    await alice.click(sim.messages()[-1], "Resume now")
    assert duel.boards[-1].pings == (alice.id,)
    await sim.advance(hours=1)
    assert await hours_left(duel) == (21, 24)
    assert "lapsed" in (await bob.click(request, "Agree to pause")).text


async def test_one_player_cannot_keep_a_match_paused(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    for command, user in (("pause", duel.alice), ("pause", duel.bob), ("resume", duel.bob)):
        await user.slash(f"clock {command}")
    await sim.restart(down_for=2 * DAY)
    assert await passing(sim, hours=23) == []
    (board,) = await passing(sim, hours=2)
    assert board.pings == (duel.alice.id,)
    assert await hours_left(duel) == (24, 24)
    await end_turn(duel, duel.alice)


async def test_a_request_outlives_the_askers_move_but_not_the_opponents(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    await duel.alice.slash("clock pause")
    request = sim.messages()[-1]
    await end_turn(duel, duel.alice)
    assert "goes on" in (await duel.bob.click(request, "Refuse")).text
    await duel.alice.slash("clock pause")
    await end_turn(duel, duel.bob)
    assert "lapsed" in (await duel.bob.click(request, "Agree to pause")).text


async def test_quiet_hours_set_in_mid_move_hold(sim):
    duel = await from_position(sim, POSITION)
    alice = duel.alice
    (zone,) = (await alice.autocomplete("reminders", "time_zone", "los ang")).values()
    assert "time zone" in (await alice.slash("reminders", quiet_from=15, quiet_until=20)).text
    saved = await alice.dm.slash("reminders", quiet_from=15, quiet_until=20, time_zone=zone)
    assert "now 16:00" in saved.text
    assert await passing(sim, hours=27) == []
    assert [sent.pings for sent in await passing(sim, hours=1, minutes=1)] == [(alice.id,)]
    assert "**Quiet hours:** none" in (await alice.slash("reminders", quiet_from=-1)).text
    assert "Did you mean Europe/London" in (await alice.slash("reminders", time_zone="Londn")).text


async def test_reminders_by_direct_message_and_a_claim_from_there(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    for user in (duel.alice, duel.bob):
        await user.slash("reminders", by="dm")
    (warning,) = await passing(sim, hours=19)
    assert warning.channel_id == duel.alice.dm.channel.id
    assert f"<#{sim.channel.id}>" in warning.text
    await sim.advance(hours=6)
    await duel.bob.dm.click(sim.messages(duel.bob.dm.channel)[-1], "Claim the win")
    assert "bob wins on time" in duel.boards[-1].text


async def test_closed_direct_messages_fall_back_to_a_ping(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    await duel.alice.slash("reminders", by="dm")
    sim.close_dms(duel.alice)
    assert [(sent.channel_id, sent.pings) for sent in await passing(sim, hours=19)] == [
        (sim.channel.id, (duel.alice.id,))
    ]


async def test_no_reminders_means_no_ping(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    for user in (duel.alice, duel.bob):
        await user.slash("reminders", by="none")
    assert await passing(sim, hours=19) == []
    assert [sent.pings for sent in await passing(sim, hours=6)] == [()]


async def test_a_tick_wakes_only_the_matches_that_are_due(sim, monkeypatch):
    duels = [await from_position(sim, POSITION, clock=key, channel=sim.add_channel(key)) for key in ("1d", "7d")]
    await sim.restart()
    woken, change = [], MatchService.change
    monkeypatch.setattr(MatchService, "change", lambda self, who: woken.append(who) or change(self, who))
    await sim.advance(hours=1)
    assert woken == []
    await sim.advance(hours=18)
    assert woken == [duels[0].id]


async def test_reminder_settings_are_exported_and_deleted(sim):
    alice = sim.user("alice")
    await alice.slash("reminders", by="dm", time_zone="Paris")
    (data,) = (await alice.slash("privacy export")).files.values()
    assert json.loads(data)["data"]["reminders"]["time_zone"] == "Europe/Paris"
    question = await alice.slash("privacy delete")
    await alice.click(question, question.buttons[0])
    assert "not set" in (await alice.slash("reminders")).text


async def test_a_damaged_match_holds_up_no_other(sim):
    damaged, sound = [await from_position(sim, POSITION, channel=sim.add_channel(name)) for name in "xy"]
    for command, user in (("pause", damaged.alice), ("pause", damaged.bob), ("resume", damaged.bob)):
        await user.slash(f"clock {command}")

    async def damage(connection):
        await connection.execute("UPDATE matches SET snapshot = NULL WHERE id = ?", (damaged.id,))
        await connection.execute("DELETE FROM match_entries WHERE match_id = ? AND number = 1", (damaged.id,))
        await clocks.put_off(connection, damaged.id, 0)

    await sim.database.write(damage)
    assert [sent.channel_id for sent in await passing(sim, hours=25)] == [sound.alice.channel.id]
