"""Picking several steps at once, and the steps that take no tap."""

import pytest

from bot.engine import Card, Face
from bot.engine.actions import Attack, Declare, End
from bot.engine.model import grid
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match")

HANDS = """
format classic
A hand: Upper Left Attack, Lower Left Attack, Thrust, Combination
B hand: Upper Left Block, Upper Center Block, Lower Left Block, Middle Left Attack, Lower Right Attack{more}
"""
ATTACKED = ("attack", {"card": "Upper Left Attack"}), ("end", {"draw": 0})


async def bobs_turn(sim, more="", moves=ATTACKED):
    duel = await from_position(sim, HANDS.format(more=more))
    for command, options in moves:
        await duel.alice.slash(command, **options)
    return duel, await duel.panel(duel.bob)


def steps_on(panel):
    menus = (part for part in panel.controls if part["custom_id"].startswith("match:turn:"))
    return {option["label"]: option.get("description", "") for part in menus for option in part["options"]}


async def test_an_ordinary_turn_is_two_interactions_and_one_undo(sim):
    duel, panel = await bobs_turn(sim)
    before, start = await duel.state(), len(sim.sent)
    picks = "Attack with Lower Right Attack, and end", "First defend with Upper Left Block"
    ended = await duel.bob.select(panel, *picks)
    assert ended.edited and "Waiting for alice" in ended.text and len(sim.sent) - start == 2
    assert "Upper Left Attack is blocked" in duel.boards[-1].text and duel.boards[-1].pings == (duel.alice.id,)
    assert len((await duel.state()).b.hand) == 15
    await duel.bob.click(ended, "Undo")
    await duel.alice.click(sim.messages()[-1], "Allow the undo")
    assert await duel.state() == before


async def test_each_step_gives_its_figure_and_the_defenses_that_rule_it_out(sim):
    _, panel = await bobs_turn(sim, moves=(("attack", {"card": "Upper Left Attack", "power": True}), ATTACKED[1]))
    steps = steps_on(panel)
    assert steps["First defend with Upper Left Block"] == "Lets 2 through"
    assert steps["First defend with Upper Left Block (Power Block)"] == "Lets 0 through"
    assert steps["First take the hit"] == "4 damage"
    assert steps["Attack with Middle Left Attack, and end"] == "Deals 2 by itself. Not after Upper Left Block"
    assert "First defend with Lower Left Block" not in steps


@pytest.mark.parametrize(
    ("picks", "why"),
    [
        (["First defend with Upper Left Block", "Attack with Middle Left Attack, and end"], "last block covers"),
        (["Attack with Lower Right Attack, and end"], "one answer to each attack"),
        (["First defend with Upper Left Block", "First take the hit"], "one answer to each attack"),
        (["First take the hit", "Then end the turn and draw"], "must play a card"),
    ],
)
async def test_steps_that_do_not_go_together_play_nothing(sim, picks, why):
    duel, panel = await bobs_turn(sim)
    before = await duel.state()
    refused = await duel.bob.select(panel, *picks)
    assert why in refused.text and "Nothing was played" in refused.text and await duel.state() == before


async def test_without_an_attack_the_turn_ends_only_if_that_is_picked(sim):
    duel, panel = await bobs_turn(sim)
    panel = await duel.bob.select(panel, "First defend with Upper Left Block")
    assert await duel.mover() is duel.bob and "stopped" not in panel.text
    panel = await duel.bob.click(panel, "Undo")
    await duel.bob.select(panel, "First defend with Upper Left Block", "Then end the turn and draw")
    assert await duel.mover() is duel.alice


async def test_two_attacks_are_met_in_order_and_a_special_card_comes_before_two_more(sim):
    first = ("play", {"move": "Combination"}), ATTACKED[0], ("attack", {"card": "Lower Left Attack"}), ATTACKED[1]
    duel, panel = await bobs_turn(sim, ", Combination, Lower Right Attack", first)
    await duel.bob.select(
        panel, "Attack with Lower Right Attack again, and end", "Attack 2: defend with Lower Left Block",
        "Then play Combination", "Attack with Lower Right Attack, and end", "Attack 1: defend with Upper Left Block",
    )  # fmt: skip
    state = await duel.state()
    assert state.b.status.ability == 15 and len(state.pending_against("A")) == 2


async def hidden_attack(sim, attack):
    hands = "A hand: Thrust, Upper Left Block, Lower Right Attack\nB hand: Upper Left Attack, Lower Left Attack, Cleave"
    duel = await from_position(sim, f"format classic\ncard Cleave: unknown\n{hands}")
    await duel.alice.slash("attack", card="Thrust", power=True)
    await duel.alice.slash("end", draw=0)
    await duel.bob.slash("take")
    await duel.change(lambda tx: tx.play(*attack, End("B", 0)))
    panel = await duel.panel(duel.alice)
    assert steps_on(panel).get("First defend with Upper Left Block") == "Lets 0 through if it fits"
    picks = "First defend with Upper Left Block", "Attack with Lower Right Attack, and end"
    return duel, await duel.alice.select(panel, *picks)


async def test_a_right_guess_at_a_hidden_attack_goes_on(sim):
    duel, _ = await hidden_attack(sim, [Attack("B", "Upper Left Attack", hidden=True)])
    assert await duel.mover() is duel.bob


async def test_a_wrong_guess_is_played_and_stops_the_rest(sim):
    duel, panel = await hidden_attack(sim, [Attack("B", "Lower Left Attack", hidden=True)])
    hand = (await duel.state()).a.hand
    assert "I stopped there" in panel.text and "improper" in panel.text and hand == ("A:Lower Right Attack",)


async def test_a_declared_card_that_is_turned_up_is_not_accepted_unseen(sim):
    cleave = Card("Cleave", "gridded", faces=(Face("attack", grid.of(["UL"]), 2),))
    duel, panel = await hidden_attack(sim, [Declare("B", cleave), Attack("B", "Cleave", hidden=True)])
    assert await duel.mover() is duel.alice and "Refuse" in panel.buttons


async def test_it_stops_where_cards_are_drawn(sim):
    duel = await from_position(sim, "card Look: event; does me draw 2\nA hand: Look, Thrust")
    panel = await duel.alice.select(await duel.panel(duel.alice), "First play Look", "Attack with Thrust, and end")
    assert "I stopped there" in panel.text and not (await duel.state()).a.chain


async def test_a_step_that_loses_the_duel_is_not_offered_or_played(sim):
    duel = await from_position(sim, "A hand: Upper Left Attack, Head Shot\nB hand: Upper Left Block, Thrust")
    await duel.alice.slash("attack", card="Upper Left Attack (with Head Shot)")
    await duel.alice.slash("end", draw=0)
    panel = await duel.panel(duel.bob)
    assert "Take the hit: you lose the duel" in panel.text and "First take the hit" not in steps_on(panel)


async def test_an_old_or_altered_pick_does_nothing(sim):
    duel, panel = await bobs_turn(sim)
    (menu,) = [part for part in panel.controls if part["custom_id"].startswith("match:turn:")]
    block, before = menu["options"][0]["value"], await duel.state()
    for values in (["x.2.1"], [block, block], []):
        assert "nothing was done" in (await duel.bob.forge(panel, menu["custom_id"], values)).text
    assert "nothing was done" in (await duel.alice.forge(duel.boards[-1], menu["custom_id"], [block])).text
    assert await duel.state() == before
    await duel.bob.slash("take")
    assert "nothing was done" in (await duel.bob.select(panel, block)).text


async def test_an_exertion_that_plainly_found_nothing_needs_no_answer(sim):
    duel, panel = await bobs_turn(sim, "\nB endurance: 20 Thrust")
    panel = await duel.bob.click(panel, "Exert for a defense")
    assert "You turn over 5 × Thrust" in panel.text and "Take the hit" in panel.buttons


TWO_ATTACKS = ("play", {"move": "Combination"}), ATTACKED[0]


async def test_a_later_answer_says_which_earlier_one_its_figure_supposes(sim):
    duel = await from_position(
        sim, "format classic\nA hand: Combination, Upper Left Attack, Middle Left Attack\n"
        "B hand: Back Away, Dodge, Upper Left Block, Lower Right Attack",
    )  # fmt: skip
    for command, options in (*TWO_ATTACKS, ("attack", {"card": "Middle Left Attack", "power": True}), ATTACKED[1]):
        await duel.alice.slash(command, **options)
    steps = steps_on(await duel.panel(duel.bob))
    assert steps["Attack 2: use the defense in play"] == "Lets 0 through, after Back Away"
    assert "Not after" not in steps["Attack with Lower Right Attack, and end"]


async def test_a_card_that_loses_the_duel_is_marked_and_is_no_step(sim):
    duel = await from_position(sim, "format classic\nA hand: Holy Ground: Forfeit, Thrust")
    panel = await duel.panel(duel.alice)
    (played,) = [o for part in panel.controls for o in part.get("options", ()) if o["label"].startswith("Play Holy")]
    assert played["description"].startswith("You lose the duel") and "Forfeit" not in str(steps_on(panel))


async def test_a_card_that_avoids_the_attack_is_played_before_it_lands(sim):
    duel, panel = await bobs_turn(sim, ", Holy Ground: Escape")
    assert "Then play Holy Ground: Escape" not in steps_on(panel)
    await duel.bob.select(panel, "First play Holy Ground: Escape")
    assert not (await duel.state()).b.status.pending and not (await duel.state()).pending_against("B")


@pytest.mark.parametrize(
    ("setup", "warning"),
    [
        ("A endurance: 2 Thrust\nA discard: 20 Thrust", "A full draw would Exhaust you."),
        ("card Brick: event\nA hand: Brick, Thrust", "Yours to apply by hand: Brick"),
    ],
)
async def test_the_turn_is_not_ended_past_something_that_the_player_should_see(sim, setup, warning):
    duel = await from_position(sim, setup if "hand" in setup else f"{setup}\nA hand: Thrust")
    panel = await duel.panel(duel.alice)
    panel = await duel.alice.select(
        panel, *[step for step in steps_on(panel) if "Brick" in step], "Attack with Thrust, and end"
    )
    assert "I stopped there" in panel.text and warning in panel.text and await duel.mover() is duel.alice


async def test_at_ability_0_the_panel_says_that_ending_loses(sim):
    duel, panel = await bobs_turn(sim, "\nB ability: 0")
    panel = await duel.bob.select(panel, "First defend with Upper Left Block", "Then end the turn and draw")
    assert "Ending the turn now loses the duel." in panel.text and await duel.mover() is duel.bob


async def test_a_card_turned_over_is_told_from_its_copy_in_the_hand(sim):
    duel, panel = await bobs_turn(sim, "\nB endurance: 20 Upper Left Block")
    steps = steps_on(await duel.bob.click(panel, "Exert for a defense"))
    assert (
        "First defend with Upper Left Block (turned over)" in steps
        and "First defend with Upper Left Block" not in steps
    )


async def test_a_face_down_card_beside_a_hidden_attack_is_shown_with_it(sim):
    duel = await from_position(sim, "A hand: Thrust\nB hand: Upper Left Attack, Head Shot")
    await duel.alice.slash("attack", card="Thrust", power=True)
    await duel.alice.slash("end")
    await duel.bob.slash("take")
    await duel.bob.slash("attack", card="Upper Left Attack (Hidden, with Head Shot)")
    await duel.bob.slash("end")
    assert "**With 1 face-down card**" in (await duel.panel(duel.alice)).text
