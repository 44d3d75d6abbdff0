"""The 2nd Edition cards, as players meet them in Discord."""

import random

import pytest

from tests.support.matches import from_position, tap_to_the_end

pytestmark = pytest.mark.features("match", "declare", "effect")


@pytest.mark.parametrize("table", ["", "table\n"], ids=["dealt", "table"])
async def test_a_card_with_no_printed_grid_asks_only_for_that_and_keeps_its_text(sim, table):
    duel = await from_position(sim, table + ("A hand: 2 Thrust" if table else "A hand: Kick, Thrust"))
    form = await duel.alice.slash("declare", title="Kick")
    assert "Special Attack" in form.text
    assert "1 damage" in form.text
    for label in ("□ LC", "Done", "Attack"):
        form = await duel.alice.click(form, label)
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("end")
    await duel.panel(duel.bob)
    await duel.bob.slash("take")
    assert (
        "next attack of that turn cannot be blocked (Kick)" in (await duel.panel(duel.bob)).text + duel.boards[-1].text
    )


async def test_a_mode_a_check_and_a_weapon_are_chosen_by_tapping(sim):
    position = (
        "A in-play: Dueling Dagger\nB hand: 2 Thrust\n"
        "card Grab: edge; does opponent disarm\nA hand: Mercenary Henchmen, Grab\n"
        "B pregame: English Longsword, Hand Axe"
    )
    duel = await from_position(sim, position)
    for user, labels in (
        (duel.alice, ("Dueling Dagger", "discards a card at random", "Play Mercenary Henchmen", "Play Grab")),
        (duel.bob, ("Hand Axe",)),
        (duel.alice, ("End turn",)),
        (duel.bob, ("Agree", "2")),
    ):
        panel = await duel.panel(user)
        for label in labels:
            panel = await tap(user, panel, label)
    assert "Hand Axe (disarmed)" in duel.boards[-1].text
    state = await duel.state()
    assert (len(state.b.hand), [clause.effect.amount for clause in state.lasting]) == (1, [1])
    await tap_to_the_end(duel, random.Random(1))


async def tap(user, panel, words):
    if button := next((label for label in panel.buttons if words in label), None):
        return await user.click(panel, button)
    options = ((part, option) for part in panel.controls for option in part.get("options", ()))
    menu, option = next((part, option) for part, option in options if words in option["label"])
    return await user.select(panel, option["value"], menu=menu["custom_id"])
