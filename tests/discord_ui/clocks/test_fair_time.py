"""Nobody earns time by asking questions, and nobody loses on time without being told."""

import pytest

from bot.service.clocks import running
from bot.service.clocks.limits import HOUR
from tests.support.matches import declared_win, from_position

pytestmark = pytest.mark.features("match", "clocks", "effect", "disputes")

POSITION = "A hand: Thrust, Upper Left Attack\nB hand: Thrust, Upper Left Block"


async def hours_left(duel):
    reading = await duel.read(running.read)
    return tuple(round(reading.left(seat) / HOUR) for seat in "AB")


async def ask(duel):
    await duel.alice.slash("effect", target="opponent", effect="reveal 1", card="Nothing")
    assert await duel.mover() is duel.bob


async def pass_turn(duel):
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end", draw=0)
    assert await duel.mover() is duel.bob


@pytest.mark.parametrize("answered", [False, True])
async def test_a_question_does_not_save_a_player_who_is_out_of_time(sim, answered):
    duel = await from_position(sim, POSITION, clock="1d")
    await sim.advance(hours=25)
    await ask(duel)
    assert "still has 1 day" in (await duel.alice.slash("clock claim")).text
    if answered:
        await duel.bob.click(await duel.panel(duel.bob), "Do not agree")
    assert "You win on time" in (await duel.bob.slash("clock claim")).text


async def test_questions_fill_no_bank_unless_they_are_agreed_to(sim):
    duel = await from_position(sim, POSITION, clock="3d+12h")
    await sim.advance(hours=20)
    for _ in range(2):
        await ask(duel)
        await duel.bob.click(await duel.panel(duel.bob), "Do not agree")
        await ask(duel)
        await duel.alice.slash("undo")
    assert await hours_left(duel) == (52, 72)
    await ask(duel)
    await duel.bob.click(await duel.panel(duel.bob), "Agree")
    if await duel.mover() is duel.bob:
        await duel.bob.slash("play", move="Thrust")
    assert await hours_left(duel) == (64, 72)


async def test_no_win_on_time_while_the_bot_cannot_post_and_a_day_once_it_can(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    sim.close_dms(duel.bob)
    sim.deny(sim.channel, "send_messages")
    await pass_turn(duel)
    await sim.advance(hours=25)
    assert "may not have been told" in (await duel.alice.slash("clock claim")).text
    sim.deny(sim.channel)
    await sim.advance(hours=2)
    assert duel.boards[-1].pings == (duel.bob.id,)
    assert "still has 1 day" in (await duel.alice.slash("clock claim")).text
    await sim.advance(hours=25)
    assert "You win on time" in (await duel.alice.slash("clock claim")).text


async def test_moving_a_match_gives_the_opponent_a_day_and_oneself_nothing(sim):
    thread = sim.add_thread("t")
    duel = await from_position(sim, POSITION, clock="1d", channel=thread)
    await pass_turn(duel)
    sim.delete_channel(thread)
    await sim.advance(hours=25)
    alice = duel.alice.at(sim.channel)
    await alice.slash("match move", number=duel.id)
    assert "still has 1 day" in (await alice.slash("clock claim")).text
    await sim.advance(hours=20)
    await duel.bob.at(sim.add_channel("other")).slash("match move", number=duel.id)
    assert (await hours_left(duel))[1] == 4
    assert sim.messages()[-1].pings == (alice.id,) and "has moved" in sim.messages()[-1].text


async def test_only_a_judge_moves_a_match_that_waits_for_one(sim):
    duel, judge, other = await from_position(sim, POSITION, clock="1d"), await sim.judge(), sim.add_channel("other")
    await duel.bob.slash("judge call")
    assert "Pause" not in (await duel.bob.slash("clock status")).buttons
    assert "only a judge" in (await duel.alice.at(other).slash("match move", number=duel.id)).text
    assert "goes on here" in (await judge.at(other).slash("match move", number=duel.id)).text


async def test_an_unsent_call_for_a_judge_moves_with_the_match(sim):
    duel, other = await from_position(sim, POSITION), sim.add_channel("other")
    sim.deny(sim.channel, "send_messages")
    await duel.bob.slash("judge call", question="Is that legal?")
    await duel.alice.at(other).slash("match move", number=duel.id)
    (call,) = [message for message in sim.messages(other) if "Is that legal?" in message.text]
    assert "No judge was pinged" in call.text


@pytest.mark.parametrize("kind", ["consent", "result"])
async def test_an_unanswered_question_lapses_as_a_refusal_and_costs_no_time(sim, kind):
    duel = await from_position(sim, f"table\n{POSITION}", clock="3d+12h")
    await sim.advance(hours=20)
    if kind == "consent":
        await duel.alice.slash("effect", target="opponent", effect="set-ability 0", card="Nothing")
    else:
        await duel.change(lambda tx: tx.play(*declared_win("A")))
    assert (await duel.state()).choice.kind == kind
    assert "With no answer from bob, this counts as refused" in duel.boards[-1].text
    await sim.advance(hours=73)
    assert "no win to claim" in (await duel.alice.slash("clock claim")).text
    assert "has not answered in time" in duel.boards[-1].text and duel.boards[-1].pings == (duel.alice.id,)
    alice, bob = await hours_left(duel)
    assert alice in (51, 52) and bob == 72 and not (await duel.state()).outcome
    again = await duel.alice.slash("effect", target="opponent", effect="set-ability 1", card="Nothing")
    assert "will not ask them again" in again.text and await duel.mover() is duel.alice


async def test_a_question_put_during_ones_own_move_is_no_loss_on_time_either(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    await sim.advance(hours=23)
    await duel.bob.slash("effect", target="opponent", effect="set-ability 0", card="Nothing")
    await sim.advance(minutes=61)
    assert "still has 1" in (await duel.bob.slash("clock claim")).text
    assert not (await duel.state()).choice and (await hours_left(duel))[0] == 12


async def test_an_effect_that_takes_the_move_out_of_turn_runs_on_its_players_leftover_time(sim):
    duel = await from_position(sim, POSITION + "\nA endurance: Head Shot, 9 Thrust", clock="1d")
    await sim.advance(hours=20)
    await pass_turn(duel)
    await duel.alice.slash("effect", target="me", effect="arrange 2", card="Nothing")
    assert await duel.mover() is duel.alice and await hours_left(duel) == (4, 24)
    await sim.advance(hours=5)
    assert "You win on time" in (await duel.bob.slash("clock claim")).text


@pytest.mark.parametrize(("clock", "whole"), [("1d", 24), ("3d+12h", 72)])
@pytest.mark.parametrize("ended", [False, True])
async def test_an_agreed_undo_gives_the_time_back(sim, clock, whole, ended):
    duel = await from_position(sim, POSITION, clock=clock)
    await sim.advance(hours=whole - 1)
    if ended:
        await duel.alice.slash("attack", card="Thrust")
        await duel.alice.slash("end")
    else:
        await duel.alice.slash("exert", purpose="nothing")
    bobs = (await hours_left(duel))[1]
    await duel.alice.slash("undo")
    request = sim.messages()[-1]
    await sim.advance(hours=2)
    await duel.bob.click(request, "Allow the undo")
    assert await hours_left(duel) == (whole, bobs)


async def test_free_actions_do_not_restart_the_clock(sim):
    """Time since the last heartbeat is free, so each restart would give a few seconds."""
    duel = await from_position(sim, POSITION, clock="1d")
    before = (await duel.read(running.read)).clock
    await sim.advance(hours=1)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("undo")
    await duel.alice.at(sim.add_channel("away")).slash("match move", number=duel.id)
    assert (await duel.read(running.read)).clock.since == before.since


async def test_moving_a_match_out_of_reach_and_having_it_moved_back_gives_no_time(sim):
    duel, away = await from_position(sim, POSITION, clock="1d"), sim.add_channel("away")
    await sim.advance(hours=23)
    await duel.alice.at(away).slash("match move", number=duel.id)
    sim.deny(away, "send_messages")
    await duel.alice.at(away).slash("clock pause")
    assert (await duel.match()).trouble
    await duel.bob.slash("match move", number=duel.id)
    await sim.advance(hours=2)
    assert "You win on time" in (await duel.bob.slash("clock claim")).text
