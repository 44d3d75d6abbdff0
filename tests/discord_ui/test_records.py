import json
import re

import pytest

from bot.catalog.playable import library
from bot.engine.actions import Concede, Finish
from bot.engine.notation import read_duel
from bot.service.matches.challenges import Terms
from bot.store import privacy, records
from bot.store.matches.rows import BOT, Participant
from simulator.starting import start_from
from tests.support.matches import from_challenge, from_position

pytestmark = pytest.mark.features("match", "records", "privacy")


async def finished(sim, a, b, winner, personas=("Amanda", "Luther"), channel=None):
    position = f"A persona: {personas[0]}\nB persona: {personas[1]}"
    duel = await from_position(sim, position, names=(a, b), channel=channel)
    await duel.change(lambda tx: tx.play(Finish("B" if winner == b else "A", "judge", draw=not winner)))
    return duel


async def test_records_by_opponent_and_persona(sim):
    await finished(sim, "alice", "bob", "alice")
    await finished(sim, "bob", "alice", "alice")
    await finished(sim, "alice", "carol", "carol")
    await finished(sim, "carol", "alice", None)
    await finished(sim, "alice", "bob", "bob", channel=sim.add_server("other").channels["general"])
    await sim.restart()
    alice, bob = sim.user("alice"), sim.user("bob")
    (embed,) = (await alice.slash("record")).embeds
    assert embed["description"].startswith("**2–1–1** · rating")
    assert {field["name"]: field["value"] for field in embed["fields"]} == {
        "Opponents": "bob: 2–0–0\ncarol: 0–1–1",
        "Playing": "Amanda: 1–1–0\nLuther: 1–0–1",
        "Against": "Luther: 1–1–0\nAmanda: 1–0–1",
    }
    assert "**0–2–0**" in (await alice.slash("record", player=bob, opponent=alice)).text
    assert "No finished match" in (await sim.user("eve").slash("record")).text
    assert "Luther: 2–1–1\nAmanda: 1–2–1" in (await bob.slash("leaderboard", of="personas")).text


async def test_a_rating_is_provisional_and_unlisted_for_three_matches_also_after_a_deletion(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    await finished(sim, "alice", "bob", "bob")
    assert "rating 963, provisional" in (await alice.slash("record")).text
    assert "rating 1069, provisional" in (await bob.slash("record")).text
    await finished(sim, "alice", "bob", "bob")
    assert "Nobody has finished 3 matches" in (await alice.slash("leaderboard")).text
    await finished(sim, "alice", "bob", "bob")
    assert re.search(r"` 1` \S+ bob: 3–0–0\n` 2` \S+ alice: 0–3–0", (await alice.slash("leaderboard")).text)
    assert ", place 2" in (await alice.slash("record")).text
    await sim.database.write(privacy.forget_user, alice.id)
    await finished(sim, "alice", "bob", "alice")
    assert ", provisional" in (await alice.slash("record")).text
    assert "alice" not in (await alice.slash("leaderboard")).text


async def test_a_long_leaderboard_pages_and_shows_the_askers_place(sim):
    for name, mu in (("alice", 18), ("bob", 25)):
        await sim.database.write(
            records.save_standing, records.Standing(sim.server.id, sim.user(name).id, name, mu, 7, 1, 1, 1)
        )
    for number in range(1, 21):
        await sim.database.write(
            records.save_standing, records.Standing(sim.server.id, number, "*" * 32, 30, 2, 99, 99, 99)
        )
    first = await sim.user("alice").slash("leaderboard")
    assert first.text.count("` 1`") == 15
    assert "`22` **940** alice" in first.text
    second = await sim.user("eve").click(first, "Next")
    assert (second.private, second.buttons) == (True, ["Previous"])
    assert "`21` **1080** bob" in second.text


async def test_practice_does_not_count(sim):
    duel = await finished(sim, "alice", "bob", "alice")
    opening = read_duel("A hand: Thrust", library()).opening
    terms = Terms(sim.server.id, sim.channel.id, opening.state.rules, private=True)
    seen = await start_from(duel.matches, terms, Participant(duel.alice.id, "alice"), Participant(BOT, "bot"), opening)
    async with duel.matches.change(seen.match.id) as tx:
        await tx.play(Concede("A"))
    assert "**1–0–0** · rating 1069" in (await duel.alice.slash("record")).text


async def test_a_rematch_has_the_same_terms_and_the_askers_deck(sim):
    duel = await from_challenge(sim, format="classic", clock="3d", deck="amanda", accept={"deck": "richie"})
    persona = (await duel.state()).b.persona
    await duel.alice.click(await duel.alice.slash("match concede"), "Concede")
    await sim.restart()
    board = duel.boards[-1]
    assert "Only its players" in (await sim.user("eve").click(board, "Rematch")).text
    await duel.bob.double_click(board, "Rematch")
    (offer,) = [message for message in sim.messages() if "Accept" in message.buttons]
    assert offer.pings == (duel.alice.id,)
    assert "already a challenge" in (await duel.alice.click(board, "Rematch")).text
    await duel.alice.slash("match accept", deck="amanda")
    (again,) = await duel.matches.open_matches(duel.bob.id)
    assert (again.status, again.clock, again.rules.format) == ("playing", "3d", "classic")
    async with duel.matches.read(again.id) as tx:
        assert tx.state.a.persona == persona


async def test_ratings_are_exported_and_deleted_with_the_user_or_the_server(sim):
    duel = await finished(sim, "alice", "bob", "alice")
    (data,) = (await duel.alice.slash("privacy export")).files.values()
    (rating,) = json.loads(data)["data"]["ratings"]
    assert (rating["server_id"], rating["wins"]) == (str(sim.server.id), 1)
    await sim.database.write(privacy.forget_user, duel.alice.id)
    record, table = await duel.bob.slash("record"), await duel.bob.slash("leaderboard")
    assert "Deleted player: 0–1–0" in record.text
    assert "alice" not in record.text + table.text
    assert "cannot be set up again" in (await duel.bob.click(duel.boards[-1], "Rematch")).text
    await sim.database.write(privacy.forget_server, sim.server.id)
    assert "No finished match" in (await duel.bob.slash("record")).text
    assert await sim.database.read(records.standings, sim.server.id) == []


async def test_a_rematch_has_its_own_commitment_and_offers_the_same_deck(sim):
    duel = await from_challenge(sim, format="classic", deck="amanda", accept={"deck": "luther"})
    await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
    assert "starts at 1000" in (await duel.bob.slash("leaderboard")).embeds[0]["footer"]["text"]
    offer = await duel.bob.click(duel.boards[-1], "Rematch")
    assert "Shuffle commitment" in offer.text and (await duel.match()).commitment not in offer.text
    await duel.alice.select(await duel.alice.click(offer, "Accept"), "The same deck as last time")
    assert "alice begins with Amanda" in duel.boards[-1].text and "bob begins with Luther" in duel.boards[-1].text
