import pytest

from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "odds")

POSITION = "A hand: Upper Left Attack, Head Shot\nB endurance: Upper Center Block, 9 Thrust"


async def test_the_chance_of_a_defense_is_exact_and_private(sim):
    duel = await from_position(sim, POSITION)
    await duel.alice.slash("attack", card="Upper Left Attack")
    await duel.alice.slash("end")
    for options in ({}, {"card": "upper center block"}):
        answer = await duel.bob.slash("odds", **options)
        assert answer.private
        assert "50.0% (1/2)" in answer.text


async def test_only_ones_own_cards_are_offered_or_admitted(sim):
    duel = await from_position(sim, POSITION)
    assert list(await duel.bob.autocomplete("odds", "card")) == ["Thrust", "Upper Center Block"]
    assert "no card of that name" in (await duel.bob.slash("odds", card="Head Shot")).text
    carol = sim.user("carol")
    assert await carol.autocomplete("odds", "card") == {}
    assert "not playing" in (await carol.slash("odds")).text


async def test_a_test_in_the_master_format(sim):
    position = "format master\ncard Rock: event; icons strength\nA attributes: 2 5 5 5 5\nA endurance: 2 Rock, 2 Pebble"
    duel = await from_position(sim, f"{position}\ncard Pebble: event; icons none")
    assert "(1/6)" in (await duel.alice.slash("odds", icons=2, attribute="strength")).text


async def test_the_table_has_no_odds(sim):
    duel = await from_position(sim, "table")
    assert "table mode" in (await duel.alice.slash("odds")).text
