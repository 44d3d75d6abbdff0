import gzip
import json

import pytest

from bot.errors import UserError
from bot.service.privacy import export_user
from bot.store import privacy
from bot.store.personal_data import PersonalData

pytestmark = pytest.mark.features("privacy")


async def notes_of(connection, user_id):
    return [row[0] for row in await connection.execute_fetchall("SELECT text FROM notes WHERE user_id = ?", (user_id,))]


async def forget_notes(connection, user_id):
    await connection.execute("DELETE FROM notes WHERE user_id = ?", (user_id,))


def personal_data(name, export, forget):
    return PersonalData(name=name, tables=(), export_user=export, forget_user=(forget,))


@pytest.fixture
async def features(sim, monkeypatch):
    """Every real feature, and one more that holds a note for Alice and for Bob."""
    rows = [(sim.user(name).id, f"{name}'s secret " * 100) for name in ("alice", "bob")]

    async def fill(connection):
        await connection.execute("CREATE TABLE notes (user_id, text)")
        await connection.executemany("INSERT INTO notes VALUES (?, ?)", rows)

    await sim.database.write(fill)
    features = [*privacy.PERSONAL_DATA, personal_data("notes", notes_of, forget_notes)]
    monkeypatch.setattr(privacy, "PERSONAL_DATA", features)
    return features


async def test_an_export_is_private_and_holds_only_the_askers_data(sim, features):
    alice = sim.user("alice")
    for asker in (alice, alice.dm):
        answer = await asker.slash("privacy export")
        export = json.loads(answer.files["highlander-data.json"])
        assert (export["version"], export["user_id"]) == (1, str(alice.id))
        assert export["data"]["notes"] == ["alice's secret " * 100]
    assert sim.user("bob").seen == []


async def test_a_large_export_is_compressed(sim, features):
    name, data = await export_user(sim.database, sim.user("alice").id, sim.now, limit=1000)
    assert name.endswith(".json.gz")
    assert json.loads(gzip.decompress(data))["data"]["notes"]


async def test_deletion_asks_first_and_takes_only_the_askers_data(sim, features):
    alice, bob = sim.user("alice"), sim.user("bob")
    question = await alice.slash("privacy delete")
    assert question.private
    assert (await alice.click(question, "Keep it")).buttons == []
    assert await sim.database.read(notes_of, alice.id)
    assert "is deleted" in (await alice.click(await alice.slash("privacy delete"), "Delete my data")).text
    assert not await sim.database.read(notes_of, alice.id)
    assert await sim.database.read(notes_of, bob.id)


async def test_one_features_refusal_stops_the_whole_deletion(sim, features):
    async def refuse(connection, user_id):
        raise UserError("Finish your match first.")

    features.append(personal_data("refuses", None, refuse))
    alice = sim.user("alice")
    answer = await alice.click(await alice.slash("privacy delete"), "Delete my data")
    assert (answer.text, answer.private) == ("Finish your match first.", True)
    assert await sim.database.read(notes_of, alice.id)
