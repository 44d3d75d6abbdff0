"""Looking at held cards, the table, the piles and the effects in force."""

from tests.support.matches import from_position

POSITION = """
format classic
A hand: Lower Left Attack, Upper Left Block, Head Shot, Thrust, Dodge
A in play: Quality Blade
A discard: Stamina
B in play: Alex Johnson
B discard: Thrust, Thrust, Dodge, Misfortune
B hand: Thrust
"""


async def table(user):
    return await user.click(await user.slash("match cards"), "Table and piles")


async def look(user, label):
    return await user.select(await table(user), label, menu="match:look")


async def test_a_card_that_cannot_be_played_gives_its_reason_its_rule_and_its_grid(sim):
    duel = await from_position(sim, POSITION)
    shown = await look(duel.alice, "✗ Upper Left Block")
    assert shown.private and shown.edited
    assert "You cannot play it now" in shown.text and "No attack is pending against you." in shown.text
    assert "🟦🟦⬜\n🟦🟦⬜\n⬜⬜⬜" in shown.text
    assert "Defense Phase" in (await duel.alice.click(shown, "Rule")).text
    assert "✗ Head Shot" in shown.options and "Your move" in shown.buttons


async def test_a_pile_is_listed_from_the_top_and_each_card_can_be_read_from_it(sim):
    duel = await from_position(sim, POSITION)
    for user in duel.alice, sim.user("carol"):
        pile = await look(user, "bob's Discard Pile (4)")
        assert "`1` Misfortune\n`2` Dodge\n`3` Thrust ×2" in pile.text
        card = await user.select(pile, "Dodge", menu="of the pile")
        assert "bob's card.\n• In the Discard Pile\n" in card.text and "🟩🟩🟩" in card.text
        assert "In the Discard Pile ×2" in (await user.select(card, "Thrust", menu="of the pile")).text
        assert ("Your move" in card.buttons) == (user is duel.alice)


async def test_nobody_looks_through_a_face_down_discard_pile(sim):
    duel = await from_position(sim, POSITION)
    for user, whose in (duel.alice, "Your"), (duel.bob, "alice's"), (sim.user("carol"), "alice's"):
        pile = await look(user, f"{whose} Discard Pile (1)")
        assert "face down" in pile.text and "Stamina" not in pile.text + str(pile.options)
