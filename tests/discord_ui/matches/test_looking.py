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


async def test_effects_give_their_card_and_their_end_and_the_card_can_be_read(sim):
    duel = await from_position(sim, POSITION)
    await duel.alice.slash("effect", target="opponent", effect="restrict dodge", card="@everyone **Hex**")
    shown = await look(duel.bob, "Effects in force")
    assert "• alice has a +1 modifier to Ability\n-# From Quality Blade (alice). Ends when its card" in shown.text
    assert (
        "bob cannot play a dodge\n-# From @\u200beveryone \\*\\*Hex\\*\\* (alice). Ends with bob's next" in shown.text
    )
    assert not any("Hex" in label for label in shown.options)
    assert "+1 Ability" in (await duel.bob.select(shown, "alice's Quality Blade", menu="effect's card")).text


async def test_an_old_menu_still_means_the_same_card_after_a_restart(sim):
    duel = await from_position(sim, "format classic\nA hand: Upper Left Attack, Head Shot, Dodge\nB hand: Thrust")
    old = await table(duel.alice)
    await duel.alice.slash("attack", card="Upper Left Attack (with Head Shot)")
    await sim.restart()
    shown = await duel.alice.select(old, "✓ Head Shot")
    assert "no longer in your hand" in shown.text and "In the Combat Area until the Sweep" in shown.text
    attack = await duel.bob.select(await table(duel.bob), "alice's Upper Left Attack")
    assert "Attack 1, Upper Left Attack: pending; Head Shot" in attack.text and "🟥⬜⬜" in attack.text


async def test_captured_cards_are_named_only_to_their_holder_and_only_in_their_turn(sim):
    duel = await from_position(sim, "format classic\nA in play: Quality Blade\nA hand: Thrust, Dodge\nB hand: Thrust")
    alice = duel.alice
    await alice.slash("effect", target="me", effect="capture all dodge from hand", card="Quality Blade")
    assert "holds 1 Captured card (Dodge)" in (await look(alice, "Your Quality Blade")).text
    assert "holds 1 Captured card (face down)" in (await look(duel.bob, "All cards in play")).text
    await alice.slash("attack", card="Thrust")
    await alice.slash("end", draw=0)
    assert "holds 1 Captured card (face down)" in (await look(alice, "All cards in play")).text


async def test_at_the_table_the_unknown_cards_of_a_pile_are_said_to_be_so(sim):
    duel = await from_position(sim, "table\nA hand: 5 Thrust\nB hand: 5 Thrust")
    await duel.alice.slash("exert", purpose="nothing")
    pile = await look(duel.bob, "alice's Discard Pile (5)")
    assert "Unknown card ×5" in pile.text and "the real pile" in pile.text
    assert "It is not your turn." in (await duel.bob.select(pile, "✗ Thrust")).text


def crowded(situations):
    names = [f"Situation {n} " + "x" * 60 for n in range(situations)]
    held = [f"Held {n}" for n in range(15)]
    lines = [f"card {name}: situation; does while me hand-size +1" for name in names]
    lines += [f"card {name}: block UL" for name in held]
    lines += [f"A hand: {', '.join(held)}", f"B in play: {', '.join(names)}", f"B discard: {', '.join(names)}"]
    return "\n".join(lines), names, held


async def test_a_full_hand_and_a_full_table_are_each_one_pick_away(sim):
    position, names, held = crowded(40)
    shown = await table((await from_position(sim, position)).alice)
    assert {f"✗ {name}" for name in held} | {f"bob's {name}" for name in names} <= set(shown.options)
    assert "Effects in force" in [option["label"] for option in shown.controls[0]["options"]]


async def test_beyond_three_menus_every_card_is_still_reached_and_long_lists_are_paged(sim):
    position, names, _ = crowded(100)
    alice = (await from_position(sim, position)).alice
    menus = await table(alice)
    for label in "45 more cards…", "bob's Discard Pile (100)", "Effects in force", "All cards in play":
        pages = [await alice.select(menus, label)]
        while "Next page" in pages[-1].buttons:
            pages.append(await alice.click(pages[-1], "Next page"))
        assert len(pages) > 1 and all(len(page.text) < 3800 and "Your move" in page.buttons for page in pages)
        shown = "".join(page.text for page in pages) + str(menus.options) * label.endswith("…")
        assert all(name in shown for name in names)
    more = await alice.select(menus, "45 more cards…")
    assert "bob's card." in (await alice.select(more, more.options[0], menu="other cards")).text


async def test_a_forged_pick_gets_a_plain_answer(sim):
    duel = await from_position(sim, POSITION)
    shown, menu = await table(duel.alice), f"match:look:{duel.id}:0"
    assert "nothing that I can show" in (await duel.alice.forge(shown, menu, ["nonsense"])).text
    assert "cannot see that card" in (await duel.alice.forge(shown, menu, ["card.B.00.0"])).text
    assert "Misfortune" in (await duel.alice.forge(shown, menu, ["discard.B..9999"])).text
    carol = sim.user("carol")
    assert "not playing" in (await carol.forge(await table(carol), menu, ["hand.A.00.0"])).text


async def test_a_card_that_the_bot_knows_only_in_part_says_what_it_lacks(sim):
    duel = await from_position(sim, "format type2\ncard Mystery: unknown\nA hand: Kick, Mystery")
    kick = (await look(duel.alice, "✗ Kick")).text
    assert "does not know Kick's grid" in kick and "Special Attack 1. I do not know its grid" in kick
    assert "declare what it is first" in (await look(duel.alice, "✗ Mystery")).text
