"""What players and organisers are told of an early reveal, a deletion, a withdrawal and a cut."""

from tests.support.events import created, started


async def test_an_early_reveal_is_said_to_end_late_entry(sim):
    event = await created(sim, "Amanda", "Connor", rounds=4, reveal="start")
    assert "no new players after that" in event.message.content
    await event.start()
    assert "Join" not in event.message.buttons
    assert "takes no new players" in (await sim.user("Richie").slash("event join")).text
    answer = await event.organiser.slash("event create", name="Ladder", system="ladder", reveal="start")
    assert "nobody new can enter" in answer.text


async def test_a_player_who_deletes_is_told_of_the_hash(sim):
    event = await started(sim, 2, system="ladder")
    amanda = event.players["Amanda"]
    assert "keeps a hash" in (asked := await amanda.slash("privacy delete")).text
    assert "stays with 1 open event" in (await amanda.click(asked, "Delete my data")).text


async def test_a_no_show_is_told_that_they_were_withdrawn(sim):
    event = await started(sim, 3, rounds=4, round_length="30 minutes")
    ((absent, _),) = await event.tables()
    await sim.advance(minutes=31)
    await event.wait()
    assert "You were withdrawn" in (await absent.slash("event match")).text


async def test_the_standings_after_a_cut_name_the_champion_and_put_the_disqualified_last(sim):
    event = await started(sim, 2, rounds=1, cut=2)
    joe, amanda, connor = event.organiser, event.players["Amanda"], event.players["Connor"]
    for loser in (connor, amanda):
        ((first, _),) = await event.tables()
        await event.concede(loser.at(first.channel))
        await event.wait()
    text = (await joe.slash("event standings")).text
    assert "**Connor** is the champion" in text and "each got: Connor, Amanda" in text
    assert "**Swiss, before the cut**\n**1** Amanda" in text
    await joe.click(await joe.slash("event disqualify", player="Amanda"), "Disqualify")
    text = (await joe.slash("event standings")).text
    assert "listed last: Amanda" in text and "**1** Connor" in text
