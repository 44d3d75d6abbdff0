import pytest

from bot.engine.actions import Apply
from bot.engine.effects.phrases import parse_effect
from bot.store.matches.rows import Participant
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match")

HANDS = """
A hand: Upper Left Attack, Thrust
A endurance: Lower Left Block, Head Shot, Lower Right Attack, 20 Thrust
B hand: Upper Left Block, Lower Right Attack
"""


async def test_a_move_that_showed_nothing_is_undone_freely_and_stays_in_the_log(sim):
    duel = await from_position(sim, HANDS)
    before = await duel.state()
    assert "no move to take back" in (await duel.alice.slash("undo")).text
    played = await duel.alice.slash("attack", card="Thrust")
    await duel.alice.double_click(played, "Undo")
    assert await duel.state() == before and len(sim.messages()) == 1
    log = (await sim.user("carol").slash("match log")).text
    assert "~~alice plays Thrust.~~ (undone)\nalice takes back their last move." in log


async def test_an_undo_that_changes_who_must_act_pings_once(sim):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end", draw=0)
    bobs = await duel.panel(duel.bob)
    await duel.alice.slash("undo")
    assert [board.pings for board in duel.boards] == [(duel.alice.id,), (duel.bob.id,), (duel.alice.id,)]
    await duel.alice.slash("end", draw=0)
    assert "nothing was done" in (await duel.bob.click(bobs, "Take the hit")).text


async def test_after_a_draw_it_takes_consent_and_the_same_cards_come_again(sim):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    before = await duel.state()
    await duel.alice.slash("end", draw=2)
    after = await duel.state()
    assert "needs consent" in (await duel.alice.slash("undo")).text
    assert "already asked" in (await duel.alice.slash("undo")).text
    request = sim.messages()[-1]
    assert request.pings == (duel.bob.id,) and "Head Shot" not in request.text
    for user in (duel.alice, sim.user("carol")):
        assert "Only bob" in (await user.click(request, "Allow the undo")).text
    assert await duel.state() == after

    await sim.restart()
    await duel.bob.double_click(request, "Allow the undo")
    assert await duel.state() == before and request.now().buttons == []
    assert "bob lets alice take back" in duel.boards[-1].text and duel.boards[-1].pings == (duel.alice.id,)
    assert "~~You draw Lower Left Block, Head Shot.~~" in (await duel.alice.slash("match log")).text
    assert "needs consent" in (await duel.alice.slash("undo")).text  # she still knows what she would draw
    await duel.alice.slash("end", draw=2)
    assert await duel.state() == after
    assert "lapsed" in (await duel.bob.click(sim.messages()[-2], "Allow the undo")).text


async def test_a_request_that_a_move_overtook_says_so_and_loses_its_buttons(sim):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end", draw=2)
    await duel.alice.slash("undo")
    request = sim.messages()[-1]
    await duel.bob.slash("take")
    assert "as the match has moved on" in (await duel.bob.click(request, "Allow the undo")).text
    assert request.now().buttons == []


async def test_a_die_is_not_rolled_anew(sim):
    duel = await from_position(sim, HANDS + "seed x")
    results = []
    for _ in range(3):
        await duel.change(lambda tx: tx.play(Apply("A", parse_effect("me discard 1 random"))))
        results.append(await duel.state())
        await duel.alice.slash("undo")
        await duel.bob.click(sim.messages()[-1], "Allow the undo")
    assert results[0].chances == 1 and results == results[:1] * 3 and (await duel.state()).chances == 0


async def test_once_the_opponent_has_moved_a_judge_can_allow_what_they_refuse(sim):
    judge = await sim.judge()
    await sim.judge("alice")
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Upper Left Attack")
    before = await duel.state()
    await duel.alice.slash("end", draw=0)
    await duel.bob.slash("defend", card="Upper Left Block")
    await duel.alice.slash("undo")
    await duel.bob.click(sim.messages()[-1], "Refuse")
    assert await duel.mover() is duel.bob
    await duel.alice.slash("undo")
    request = sim.messages()[-1]
    assert "not playing" in (await duel.alice.click(request, "Allow the undo")).text
    await judge.click(request, "Allow the undo")
    assert await duel.state() == before
    log = (await duel.bob.slash("match log")).text
    assert "bob refuses the undo" in log and "Judge judge: A judge lets alice take back" in log


async def test_a_judges_correction_and_a_finished_duel_are_not_undone_freely(sim):
    duel = await from_position(sim, HANDS)
    await duel.alice.slash("attack", card="Thrust")
    correction = Apply("A", parse_effect("me damage 1"), judge=True)
    await duel.change(lambda tx: tx.play(correction, judge=Participant(7, "Joe")))
    assert "needs consent" in (await duel.alice.slash("undo")).text
    await duel.alice.click(await duel.alice.slash("match concede"), "Concede")
    assert "is over" in (await duel.alice.slash("undo")).text
