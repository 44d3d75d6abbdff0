"""What the panel explains, and names that are typed in part."""

import pytest

from tests.support.matches import from_position

pytestmark = pytest.mark.features("match")


def described(panel):
    return {o["label"]: o.get("description", "") for part in panel.controls for o in part.get("options", ())}


async def test_the_start_of_a_name_is_enough_if_only_one_card_fits(sim):
    hand = "Lower Right Attack, Lower Left Attack, Lower Right Block, Watcher: Treatment"
    duel = await from_position(sim, f"format classic\nA hand: {hand}\nA ability: 9")
    alice = duel.alice
    assert "plays Watcher: Treatment" in (await alice.slash("play", move="watcher")).text
    assert "Lower Left Attack or Lower Right Attack?" in (await alice.slash("attack", card="lower")).text
    assert "plays Lower Right Attack" in (await alice.slash("attack", card="lower right")).text


async def test_the_recap_starts_at_the_players_last_move_and_an_exertion_says_what_it_locks(sim):
    duel = await from_position(sim, "A hand: Upper Left Attack\nB hand: Thrust\nB endurance: 20 Upper Left Block")
    await duel.alice.slash("attack", card="Upper Left Attack")
    await duel.alice.slash("end", draw=0)
    assert "alice plays" in (await duel.panel(duel.bob)).text
    panel = await duel.bob.slash("exert")
    assert "bob Exerts" in panel.text and "alice plays" not in panel.text
    panel = await duel.bob.slash("defend", card="Upper Left Block")
    assert "bob Exerts" not in panel.text and "You Exerted in this phase" in panel.text
    assert "You Exerted" not in (await duel.bob.select(panel, "Go to the Attack Phase")).text


@pytest.mark.parametrize("text_only", [True, False])
async def test_personas_and_the_opponents_new_cards_are_explained(sim, text_only):
    position = "format classic\nA persona: Slan Quince\nA hand: Quality Blade, Thrust\nB hand: Thrust"
    duel = await from_position(sim, position, text_only=text_only)
    for command, options in (("play", {"move": "Quality Blade"}), ("attack", {"card": "Thrust"}), ("end", {"draw": 0})):
        await duel.alice.slash(command, **options)
    text = (await duel.panel(duel.bob)).text
    assert "-# Quality Blade: " in text and "⬜❌⬜ **" in text
    assert "-# Slan Quince: " in (await duel.bob.slash("take")).text  # once there is room


async def test_each_way_to_play_a_card_says_what_it_does(sim):
    duel = await from_position(sim, "options martial primal\nA hand: Thrust\nA attributes: 4 4 4 4 4")
    about = described(await duel.panel(duel.alice))
    assert about["Thrust"].startswith("Deals 3. Attack: ") and "+2 damage" in about["Thrust (Power Blow)"]
    assert "Strength Test" in about["Thrust (Primal)"] and "Endurance" in about["Thrust (Martial)"]


async def test_a_defense_in_play_is_offered_by_name(sim):
    duel = await from_position(sim, "format classic\nA hand: Upper Left Attack\nB in-play: Left Guard")
    await duel.alice.slash("attack", card="Upper Left Attack")
    await duel.alice.slash("end", draw=0)
    panel = await duel.bob.click(await duel.panel(duel.bob), "Defend with Left Guard in play")
    assert "with Left Guard" in panel.text


async def test_at_the_table_the_bot_does_not_claim_to_see_an_exertion(sim):
    duel = await from_position(sim, "table\nA hand: Thrust")
    text = (await duel.alice.slash("exert")).text
    assert "Turned over" not in text and "Turn the cards over yourself" in text
