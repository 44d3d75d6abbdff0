"""What rests on one player's word is shown to the other, who can refuse it."""

import pytest
from msgspec.structs import replace

from bot.catalog.playable import library
from bot.engine.actions import Apply, Attack, Declare, End
from bot.engine.effects.by_hand import MOST_EFFECTS
from bot.engine.effects.phrases import parse_effect
from bot.engine.notation import read_duel
from bot.service.clocks import running
from bot.service.clocks.limits import HOUR
from bot.service.matches.challenges import Terms
from bot.store.matches.rows import BOT, Participant
from simulator.starting import start_from
from tests.support.matches import declared_win, from_position

pytestmark = pytest.mark.features("match", "effect", "declare", "disputes", "clocks")

POSITION = "A hand: Thrust, Upper Left Attack\nB hand: Upper Center Block, Lower Left Attack"


async def effect(user, phrase, target="opponent", card="Brick"):
    return await user.slash("effect", target=target, effect=phrase, card=card)


async def win_on_her_word(duel):
    await duel.change(lambda tx: tx.play(*declared_win("A")))
    assert (await duel.state()).choice.kind == "result"


async def attack_with_an_invented_card(duel):
    alice = duel.alice
    form = await alice.slash("declare", title="Doom", kind="attack", damage="99")
    if "□ UL" in form.buttons:
        form = await alice.click(await alice.click(form, "□ UL"), "Done")
    await alice.click(await alice.select(form, "Thrust"), "Attack")
    await alice.slash("end", draw=0)
    assert await duel.mover() is duel.bob


async def test_the_post_and_the_panel_both_refuse_an_effect(sim):
    duel = await from_position(sim, POSITION)
    await effect(duel.bob, "lose 8")
    post = sim.messages()[-1]
    assert "rests on bob's word" in post.text and post.buttons == ["Refuse", "Dispute"]
    await effect(duel.bob, "lose 8")
    panel = await duel.panel(duel.alice)
    assert "(2 times)" in panel.text and "Your next move accepts this" in panel.text and "Refuse" in panel.buttons
    assert "nothing was done" in (await duel.bob.click(post, "Refuse")).text
    assert "not playing" in (await sim.user("eve").click(post, "Refuse")).text
    await duel.alice.double_click(post, "Refuse")
    assert (await duel.state()).lasting == ()
    notice, board = sim.messages()[-2:]
    assert notice.pings == (duel.bob.id,) and "/judge call" in notice.text and board.pings == (duel.alice.id,)
    await effect(duel.bob, "lose 1")
    assert "nothing was done" in (await duel.alice.click(panel, "Refuse")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"card": "Thrust"}),
        ("exert", {"purpose": "nothing"}),
        ("effect", {"target": "me", "effect": "heal 1", "card": "Brick"}),
    ],
)
async def test_a_typed_move_accepts_only_what_the_player_has_been_shown(sim, command, options):
    duel = await from_position(sim, POSITION)
    await effect(duel.bob, "lose 8")
    await duel.alice.slash("hand")
    await effect(duel.bob, "lose 7")
    await duel.alice.autocomplete("effect", "card")
    before = await duel.state()
    stopped = await duel.alice.slash(command, **options)
    assert "nothing was done" in stopped.text and "Refuse" in stopped.buttons and await duel.state() == before
    await sim.restart()
    await duel.alice.slash(command, **options)
    assert await duel.state() != before and "Refuse" not in (await duel.alice.slash("hand")).buttons


async def test_a_typed_yes_does_not_agree_to_a_request_that_was_swapped(sim):
    duel = await from_position(sim, POSITION)
    await effect(duel.alice, "reveal 1")
    await duel.panel(duel.bob)
    await duel.alice.slash("undo")
    await effect(duel.alice, "set-ability 0")
    assert "nothing was done" in (await duel.bob.slash("play", move="agree")).text
    assert (await duel.state()).b.status.ability == 15


async def test_claims_that_do_not_fit_the_panel_come_whole_in_a_file(sim):
    duel = await from_position(sim, POSITION, names=("*" * 32, "_" * 32), text_only=False)
    for number in range(20):
        await effect(duel.alice, "lose 1", card=f"Brick {number}")
    assert len(sim.messages()) == 4 and "Any more effects" in sim.messages()[-1].text
    panel = await duel.panel(duel.bob)
    assert all(f"Brick {number}" in panel.files["claims.txt"].decode() for number in range(20))


async def test_a_refused_card_gives_its_player_half_a_day_once_and_a_judge_can_uphold_it(sim):
    duel, judge = await from_position(sim, POSITION, clock="1d"), await sim.judge()
    await sim.advance(hours=23)
    for hours in (12, 2):
        await attack_with_an_invented_card(duel)
        panel = await duel.panel(duel.bob)
        assert "99 damage" in panel.text
        await duel.bob.click(panel, "Refuse")
        assert duel.boards[-1].pings == (duel.alice.id,)
        assert round((await duel.read(running.read)).left("A") / HOUR) == hours
        notice = sim.messages()[-2]
        await sim.advance(hours=hours - 2)
    assert "needs consent" in (await duel.bob.slash("undo")).text
    await duel.alice.click(notice, "Dispute")
    assert "brings it back first" in (await judge.slash("judge uphold", player="alice")).text
    await judge.slash("judge undo")
    await judge.slash("judge uphold", player="alice")
    await judge.slash("judge resume")
    panel = await duel.panel(duel.bob)
    assert "Take the hit" in panel.buttons and "Refuse" not in panel.buttons


@pytest.mark.parametrize(("button", "winner"), [("Agree", "A"), ("Do not agree", None), ("Refuse", None)])
async def test_a_result_waits_for_the_loser(sim, button, winner):
    duel = await from_position(sim, f"table\n{POSITION}")
    await win_on_her_word(duel)
    await duel.bob.click(await duel.panel(duel.bob), button)
    assert (await duel.match()).winner == winner
    assert winner or "a judge can make it stand" in sim.messages()[-2].text


async def test_a_judge_undoes_or_upholds_a_result_that_waits(sim):
    duel, judge = await from_position(sim, f"table\n{POSITION}"), await sim.judge()
    await win_on_her_word(duel)
    await judge.slash("judge undo")
    assert await duel.mover() is duel.alice
    await win_on_her_word(duel)
    await judge.slash("judge uphold", player="alice")
    assert (await duel.match()).winner == "A"


@pytest.mark.parametrize("asked", [False, True])
async def test_a_judge_clears_effects_at_the_cap_and_under_an_open_question(sim, asked):
    duel, judge = await from_position(sim, POSITION), await sim.judge()
    await duel.change(lambda tx: tx.play(*[Apply("A", parse_effect("opponent lose 1"))] * (MOST_EFFECTS - asked)))
    await effect(duel.alice, "reveal 1")
    assert bool((await duel.state()).choice) == asked
    await judge.slash("judge correct", target="bob", effect="clear")
    assert (await duel.state()).lasting == ()


async def test_an_undo_does_not_get_round_the_limit_on_effects_out_of_turn(sim):
    duel = await from_position(sim, POSITION)
    await effect(duel.bob, "lose 1")
    assert "needs consent" in (await duel.bob.slash("undo")).text
    assert "out of turn" in sim.messages()[-1].text


async def test_the_practice_opponent_accepts_a_result(sim):
    alice, opening = sim.user("alice"), read_duel("card Crown: event; does me win\nA hand: Crown", library()).opening
    terms = Terms(sim.server.id, sim.channel.id, replace(opening.state.rules, analysis=False), private=True)
    await start_from(sim.bot.app.matches, terms, Participant(alice.id, "alice"), Participant(BOT, "bot"), opening)
    await effect(alice, "heal 1", "me")
    assert "alice wins" in (await alice.slash("play", move="Crown")).text


async def test_a_result_that_the_losers_own_move_brings_up_lapses_and_is_no_win_on_time_for_either(sim):
    duel = await from_position(sim, "A hand: Thrust, Head Shot\nB hand: Thrust", clock="3d+12h")
    await sim.advance(hours=73)
    axe = replace(library()("Upper Left Attack", ""), name="Axe")
    hide, blow = Apply("A", parse_effect("me may-hide")), Attack("A", "Axe", hidden=True, with_cards=("Head Shot",))
    await duel.change(lambda tx: tx.play(hide, Declare("A", axe, "Thrust"), blow, End("A", 0)))
    await duel.bob.click(await duel.panel(duel.bob), "Take the hit")
    assert (await duel.state()).choice.kind == "result"
    assert "no win to claim" in (await duel.bob.slash("clock claim")).text
    await sim.advance(hours=85)
    reading = await duel.read(running.read)
    assert await duel.mover() is duel.alice and round(reading.left("B") / HOUR) == 72 and reading.left("A") > 10 * HOUR


async def attack_with_an_axe(duel):
    axe = replace(library()("Upper Left Attack", ""), name="Axe")
    await duel.change(lambda tx: tx.play(Declare("A", axe, "Thrust"), Attack("A", "Axe"), End("A", 0)))


async def test_a_refusal_at_a_moment_of_the_refusers_choosing_always_leaves_time_to_move(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    for hours in (20, 11.9):
        await sim.advance(hours=hours)
        await attack_with_an_axe(duel)
        await sim.advance(hours=17)
        await duel.bob.click(await duel.panel(duel.bob), "Refuse")
        assert round((await duel.read(running.read)).left("A") / HOUR) == 12


async def test_a_turn_that_is_undone_by_a_refusal_earns_the_refuser_nothing(sim):
    duel = await from_position(sim, POSITION, clock="3d+12h")
    for _ in range(3):
        await attack_with_an_axe(duel)
        await duel.bob.click(await duel.panel(duel.bob), "Refuse")
    assert round((await duel.read(running.read)).left("B") / HOUR) == 72
