import json

import pytest
from msgspec.structs import replace

from bot.errors import UserError
from bot.service import notes
from bot.service.matches.finding import Requester
from bot.store import clocks
from simulator.limits import walk
from tests.released.stored import query
from tests.support.matches import from_challenge, from_position, open_the_record

POSITION = "A hand: Thrust, Head Shot\nB hand: Upper Left Block"
PLAN = "Zebra: he is out of low blocks"


async def write(user, text, **options):
    return await user.submit(await user.slash("match note", **options), {"Your note": text})


def prefilled(form):
    (field,) = (part for part in walk(form.modal["components"]) if part.get("custom_id") == "note")
    return field.get("value") or ""


async def note_of(user, **options):
    return prefilled(await user.slash("match note", **options))


async def test_a_note_is_written_changed_and_deleted(sim):
    duel = await from_position(sim, POSITION)
    saved = await write(duel.alice, f"  {PLAN}\r\n\n\n@everyone\u202e  **{{B}}**")
    assert saved.private and "Your note is saved" in saved.text and "Head Shot" in saved.text
    assert await note_of(duel.alice) == f"{PLAN}\n@everyone **{{B}}**"
    assert await note_of(duel.bob) == ""
    assert "is deleted" in (await write(duel.alice, " \n")).text
    assert await note_of(duel.alice) == ""
    assert "no note is saved" in (await write(duel.alice, "")).text


async def test_the_button_opens_a_form_that_outlives_a_restart_and_redraws_the_panel(sim):
    duel = await from_position(sim, POSITION)
    form = await duel.alice.forge(await duel.panel(duel.alice), f"match:note:{duel.id}")
    await sim.restart()
    panel = await duel.alice.submit(form, {"Your note": PLAN})
    assert panel.private and panel.edited and "Your note is saved" in panel.text
    assert (await duel.match()).note_of("A") == PLAN


async def test_each_match_has_its_own_and_it_can_be_reached_from_another_channel(sim):
    first = await from_position(sim, POSITION)
    second = await from_position(sim, POSITION, channel=sim.server.create_text_channel("two"), names=("carol", "alice"))
    await write(first.alice, "first")
    offered = await first.alice.autocomplete("match note", "number", "carol")
    assert list(offered.values()) == [second.id]
    await write(first.alice, "second", number=second.id)
    assert (await note_of(first.alice), await note_of(second.bob)) == ("first", "second")


async def test_writing_changes_nothing_else_and_sends_nothing_to_anyone_else(sim):
    duel = await from_position(sim, POSITION, clock="1d")
    eve = sim.user("eve")
    await duel.alice.slash("attack", card="Thrust")
    await duel.alice.slash("undo")

    async def for_others():
        looks = [(duel.bob, "hand"), (duel.bob, "matches"), (duel.bob, "match log"), (eve, "match status")]
        shown = [await user.slash(command) for user, command in looks]
        return [(one.text, one.controls) for one in shown], await sim.database.read(clocks.load, duel.id)

    before, match, received = await for_others(), await duel.match(), len(duel.bob.seen)
    await write(duel.alice, PLAN)
    assert len(duel.bob.seen) == received
    assert await duel.match() == replace(match, a_note=PLAN)
    assert await for_others() == before


async def test_it_outlasts_the_match_and_only_its_writer_ever_gets_it(sim):
    judge, duel = await sim.judge("Darius"), await from_challenge(sim)
    await write(duel.alice, PLAN)
    await duel.bob.slash("judge call")
    assert "saved" in (await write(duel.alice, f"{PLAN}!")).text
    for at in ("hand", "face-down", "endurance"):
        await judge.slash("judge look", player="alice", at=at)
    await judge.slash("judge end", winner="bob")
    assert "Zebra" not in await open_the_record(duel)
    for user in (duel.bob, judge):
        for command in ("match log", "match replay", "match export", "match status", "hand", "privacy export"):
            await user.slash(command)
        assert not any("Zebra" in f"{sent.payload} {sent.files}" for sent in user.seen)
    assert await note_of(duel.alice) == f"{PLAN}!"


async def test_only_a_player_has_one(sim):
    duel = await from_position(sim, POSITION)
    eve = sim.user("eve")
    for refused in await eve.slash("match note"), await eve.forge(duel.boards[-1], f"match:note:{duel.id}"):
        assert not refused.modal and "not playing in this match" in refused.text
    assert "no such match" in (await duel.alice.slash("match note", number=99)).text
    with pytest.raises(UserError, match="not playing"):
        await notes.write(duel.matches, Requester(eve.id, sim.server.id, sim.channel.id), PLAN)


async def test_the_longest_note_fits_and_a_longer_one_is_refused(sim):
    duel = await from_position(sim, POSITION)
    assert "saved" in (await write(duel.alice, "*\n" * (notes.LONGEST_NOTE // 2 - 1) + "**")).text
    with pytest.raises(UserError, match="300 characters, and that has 301"):
        await notes.write(duel.matches, Requester(duel.alice.id, sim.server.id, sim.channel.id), "x" * 301)


async def test_it_is_in_its_writers_data_and_goes_with_it(sim):
    duel = await from_position(sim, POSITION)
    await write(duel.alice, PLAN)
    await write(duel.bob, "mine")
    (data,) = (await duel.alice.slash("privacy export")).files.values()
    assert [match["note"] for match in json.loads(data)["data"]["matches"]["matches"]] == [PLAN]
    await (await sim.judge("Darius")).slash("judge end", winner="bob")
    await duel.alice.click(await duel.alice.slash("privacy delete"), "Delete my data")
    assert query(sim.bot.settings.database, "SELECT a_note, b_note FROM matches") == [("", "mine")]
