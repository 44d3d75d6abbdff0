"""A match beside a practice duel, a player who pesters, and a feature that fails."""

import pytest

from bot.service.rate_limits import RateLimits
from bot.store.matches import rows
from tests.support.matches import from_position

pytestmark = pytest.mark.features("match", "practice", "clocks", "effect", "records")


async def test_a_practice_duel_does_not_stand_in_for_the_channels_match(sim):
    alice, carol = sim.user("alice"), sim.user("carol")
    for user in (alice, carol):
        assert "Practice duel" in (await user.slash("practice")).text
    assert "Practice duel" in (await carol.slash("match status")).text
    await sim.advance(hours=1)
    duel = await from_position(sim, "A hand: Thrust", clock="1d")
    assert f"match {duel.id}" in (await carol.slash("match status")).text
    assert "alice's time ends" in (await carol.slash("clock status")).text
    assert "Practice duel" in (await carol.slash("hand")).text
    await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
    for user in (alice, carol):
        assert f"Log of match {duel.id}" in (await user.slash("match log")).text
        assert f"Match {duel.id}, alice v bob" in (await user.slash("match export")).text
    await sim.advance(hours=1)
    await carol.slash("practice", restart=True)
    assert "Your practice duel" in (await carol.slash("match export")).text


async def test_requests_for_an_undo_cannot_ping_without_end(sim):
    duel = await from_position(sim, "A hand: Thrust")
    sim.bot.rate_limits = RateLimits()
    for _ in range(8):  # these disturb nobody
        await duel.alice.slash("attack", card="Thrust")
        assert "is undone" in (await duel.alice.slash("undo")).text
    await sim.advance(minutes=1)
    await duel.alice.slash("exert", purpose="nothing")
    for _ in range(6):
        await duel.alice.slash("undo")
        await duel.alice.click(sim.messages()[-1], "Refuse")
    assert "too fast" in (await duel.alice.slash("undo")).text
    assert sum(duel.bob.id in sent.pings for sent in sim.sent) == 6


async def test_nor_can_effects_that_take_the_move_from_the_opponent(sim):
    duel = await from_position(sim, "A hand: Thrust\nB hand: 12 Thrust, Head Shot")
    sim.bot.rate_limits = RateLimits()
    effect = {"target": "me", "effect": "move 1 from hand to bottom", "card": "Nothing"}
    for _ in range(6):
        await duel.bob.slash("effect", **effect)
        assert await duel.mover() is duel.bob
        await duel.bob.slash("play", move="Thrust")
    assert "at most 6 effects" in (await duel.bob.slash("effect", **effect)).text
    assert await duel.mover() is duel.alice


async def test_a_feature_that_fails_at_the_end_does_not_stop_a_concession(sim):
    duel = await from_position(sim, "A hand: Thrust")

    async def failing(tx, change):
        await tx.note("Half done.")
        await rows.set_text_only(tx.connection, duel.bob.id, True)
        raise RuntimeError("broken")

    duel.rewire(listeners=(failing, *duel.matches.listeners))
    with sim.expect_problems() as found:
        assert "You have conceded" in (await duel.bob.click(await duel.bob.slash("match concede"), "Concede")).text
    assert found and not (await sim.database.read(rows.text_only, None, duel.bob.id))[1]
    assert "Half done" not in (await duel.alice.slash("match log")).text
    assert "1–0–0" in (await duel.alice.slash("record")).text
