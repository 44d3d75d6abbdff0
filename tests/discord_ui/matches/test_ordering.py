"""The choices about order, Exerting and aim can all be made by tapping."""

import pytest

from tests.support.matches import from_position

pytestmark = pytest.mark.features("match")

MUST_DOS = """
card Shove: event; does opponent discard 2
card Gift: event; does opponent draw 1
card Spare: situation; does while me extra-special 1
card Grip: situation; does while me allow discard-to-top
card Lens: object; does on use me heal 1
A hand: Shove, Gift
A in-play: Spare
B hand: 2 Thrust, Upper Left Block, Lower Left Attack
B in-play: Grip, Lens
"""


async def must_dos(sim, *cards):
    duel = await from_position(sim, MUST_DOS)
    for card in cards:
        await duel.alice.slash("play", move=card)
    await duel.alice.slash("exert", purpose="nothing")
    await duel.alice.slash("end", draw=0)
    panel = await duel.panel(duel.bob)
    return duel, panel


async def test_must_dos_are_put_in_order_and_several_cards_are_discarded_at_once(sim):
    duel, panel = await must_dos(sim, "Gift", "Shove")
    assert "Choose what to do first" in panel.text
    panel = await duel.bob.select(panel, "Do Shove's Must Do now")
    panel = await duel.bob.select(panel, "Use Lens")
    await duel.bob.select(panel, "Thrust", "Lower Left Attack")
    assert len((await duel.state()).b.discard) == 2


async def test_a_forced_discard_can_go_on_top_of_the_endurance(sim):
    duel, panel = await must_dos(sim, "Shove")
    panel = await duel.bob.select(panel, "Not attacked: also discard Upper Left Block (on top of the Endurance)")
    assert (await duel.state()).b.endurance[0] == "B:Upper Left Block"
    await duel.bob.select(panel, "Lower Left Attack (on top of the Endurance)")
    assert (await duel.state()).b.endurance[0] == "B:Lower Left Attack"


async def test_an_attack_to_any_square_lists_the_squares(sim):
    duel = await from_position(sim, "A persona: Xavier St. Cloud\nA hand: Hook")
    assert "square of your choice" in (await duel.alice.slash("attack", card="Hook")).text
    panel = await duel.panel(duel.alice)
    await duel.alice.select(panel, "Hook (lower right)")
    assert (await duel.state()).a.chain[0].face.grid == 1 << 8


@pytest.mark.parametrize(("button", "exerts"), [("Exert for attacks", True), ("Do not Exert", False)])
async def test_an_offered_exertion_has_two_buttons(sim, button, exerts):
    duel = await from_position(sim, "card Fury: event; does me may-exert-attacks 5\nA hand: Fury, Thrust")
    await duel.alice.slash("play", move="Go to the Attack Phase")
    await duel.alice.click(await duel.alice.slash("play", move="Fury"), button)
    assert bool((await duel.state()).a.exerted) == exerts
