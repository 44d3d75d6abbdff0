import pytest

from bot.engine.actions import Concede
from bot.store import records
from tests.support.matches import from_challenge, open_the_record

pytestmark = pytest.mark.features("match", "records", "deck")


async def bob_concedes(duel):
    await duel.change(lambda tx: tx.play(Concede("B")))


async def test_it_is_said_before_accepting_on_accepting_and_in_the_log(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    offer = await alice.slash("match challenge", opponent=bob, friendly=True)
    assert not offer.private and "to an unrated friendly, which changes no rating" in offer.text
    await sim.restart()
    assert "The unrated friendly has begun" in (await bob.click(offer, "Accept")).text
    assert "It is an unrated friendly" in offer.now().text
    assert "This is an unrated friendly" in sim.messages()[-1].text
    assert "This is an unrated friendly" in (await sim.user("eve").slash("match log")).text


async def test_a_match_is_rated_unless_it_was_offered_as_a_friendly(sim):
    duel = await from_challenge(sim)
    await bob_concedes(duel)
    await duel.bob.click(duel.boards[-1], "Rematch")
    assert not any("unrated" in sent.text.lower() for sent in sim.sent)
    assert len(await sim.database.read(records.standings, sim.server.id)) == 2


async def test_it_changes_no_rating_or_leaderboard_and_has_its_own_line_in_a_record(sim):
    duel = await from_challenge(
        sim, friendly=True, deck="Faith starter (type2)", accept={"deck": "Basic starter (type2)"}
    )
    await bob_concedes(duel)
    assert await sim.database.read(records.standings, sim.server.id) == []
    assert "No rated match yet.\nUnrated friendlies: 1–0–0" in (await duel.alice.slash("record")).text
    assert "No finished match counts" in (await duel.alice.slash("leaderboard", of="personas")).text
    assert "# friendly: unrated" in await open_the_record(duel)

    await bob_concedes(await from_challenge(sim))
    rated = await sim.database.read(records.standings, sim.server.id)
    await bob_concedes(await from_challenge(sim, friendly=True))
    assert await sim.database.read(records.standings, sim.server.id) == rated
    record = (await duel.bob.slash("record", opponent=duel.alice)).text
    assert "**0–1–0**\nUnrated friendlies: 0–2–0" in record
    assert "Unrated" not in (await duel.bob.slash("record", opponent=sim.user("eve"))).text


async def test_a_rematch_is_a_friendly_too(sim):
    duel = await from_challenge(sim, friendly=True)
    await bob_concedes(duel)
    offer = await duel.bob.click(duel.boards[-1], "Rematch")
    assert "unrated friendly" in offer.text
    await duel.alice.click(offer, "Accept")
    (again,) = await duel.matches.open_matches(duel.alice.id)
    assert again.status == "playing" and again.friendly


async def test_it_lasts_through_the_menus_of_decks(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    menu = await alice.slash("match challenge", format="master", friendly=True, primal=False)
    await alice.select(menu, menu.options[0])
    offer = sim.messages()[-1]
    assert "unrated friendly" in offer.text and "Martial, Urgent" in offer.text
    assert "the unrated friendly begins" in (await bob.click(offer, "Accept")).text
