"""Messages stay on Discord when the data that they were made from is replaced."""

import gc
import io
import shutil

import pytest

from bot.store import migrations
from bot.store.backups import restore_backup
from tests.support.matches import from_position

POSITION = "A hand: Thrust, Upper Left Attack\nB hand: Upper Left Block"


def back_up(sim):
    migrations.copy_database(sim.settings.database, copy := sim.settings.data.parent / "copy.db")
    return copy


async def go_back(sim, copy, how):
    await sim.advance(5)
    await sim.database.close()
    gc.collect()  # a cursor holds its lock until it is collected
    if how == "restore":
        restore_backup(sim.settings, io.BytesIO(copy.read_bytes()))
    else:
        shutil.rmtree(sim.settings.data)
    if how == "by hand":
        sim.settings.data.mkdir()
        shutil.copy(copy, sim.settings.database)
    await sim.restart(down_for=2)


@pytest.mark.parametrize("how", ["restore", "by hand", "empty folder"])
async def test_a_dropped_matchs_buttons_do_nothing_to_a_later_match(sim, how):
    copy = back_up(sim)
    old = await from_position(sim, POSITION)
    board, panel, confirm = old.boards[-1], await old.panel(old.alice), await old.alice.slash("match concede")
    await old.alice.slash("clock pause")
    await old.alice.slash("judge call", question="help")
    posts = [message for message in sim.messages() if message.buttons]
    await go_back(sim, copy, how)
    new = await from_position(sim, POSITION)
    assert (new.id != old.id) == (how == "restore")
    before = await new.match()
    for _ in range(2):
        for message, user in [(panel, old.alice), (confirm, old.alice), *((post, old.bob) for post in (board, *posts))]:
            for part in message.controls:
                if part["type"] == 2 and not part["custom_id"].startswith("rule:"):
                    answer = await user.click(message, part["custom_id"])
                    assert answer.private and not answer.controls
        assert await new.match() == before
        await sim.restart(down_for=60)
    assert (await new.panel(new.alice)).controls


async def test_a_dropped_challenge_cannot_accept_a_later_one(sim):
    copy, alice, bob = back_up(sim), sim.user("alice"), sim.user("bob")
    old = await alice.slash("match challenge")
    await go_back(sim, copy, "by hand")
    new = await sim.user("carol").slash("match challenge")
    assert "before my data was restored" in (await bob.click(old, "Accept")).text
    await sim.restart(down_for=60)
    assert "has begun" in (await bob.click(new, "Accept")).text


@pytest.mark.parametrize("how", ["restore", "by hand"])
async def test_a_button_does_nothing_at_the_same_version_of_another_position(sim, how):
    duel = await from_position(sim, POSITION)
    copy, kept = back_up(sim), await duel.panel(duel.alice)
    lost = await duel.alice.slash("attack", card="Thrust")
    version = (await duel.match()).version
    await go_back(sim, copy, how)
    await duel.alice.slash("attack", card="Upper Left Attack")
    before = await duel.match()
    assert before.version == version
    move = next(part["custom_id"] for part in lost.controls if part["custom_id"].startswith("match:do:"))
    fresh = await duel.alice.click(lost, move)
    assert "nothing was done" in fresh.text and await duel.match() == before
    await duel.alice.click(fresh, move)
    assert (await duel.match()).version > version
    assert (await duel.alice.click(kept, next(p["custom_id"] for p in kept.controls if p["type"] == 2))).controls


async def test_a_dropped_decks_buttons_do_not_reach_a_later_deck(sim):
    copy, alice = back_up(sim), sim.user("alice")
    old = await alice.slash("deck import", file=("first.txt", b"6 Thrust"))
    await go_back(sim, copy, "empty folder")
    await alice.slash("deck import", file=("second.txt", b"6 Dodge"))
    for label in old.buttons:
        assert "second" not in (await alice.click(old, label)).text
    assert old.buttons


async def test_every_control_that_carries_a_number_is_guarded_or_known_to_be_safe(sim):
    numbered = {p.pattern.split(":")[0] for p in sim.bot._templates if {"id", "key"} & set(p.groupindex)}
    assert numbered == {"build", "deck", "queue", "rule", "rules"}  # their ids are never given out again
