import json

import pytest

from bot.catalog.playable import library
from bot.engine.notation import read_duel
from bot.service import house_rulings
from bot.service.disputes.verdicts import LONGEST_VERDICT
from bot.service.matches import proof
from bot.store.house_rulings import of_server
from tests.released.stored import query
from tests.support.matches import from_challenge, from_position, open_the_record

pytestmark = pytest.mark.features("match", "clocks", "disputes", "rules", "house_rulings", "privacy")

QUESTION = "Does a dropped card count as played?"
VERDICT = "No. A card that falls from the table goes back to the hand."
SAVE = "Save as house ruling"


@pytest.fixture
async def judge(sim):
    return await sim.judge("Darius")


@pytest.fixture
async def duel(sim, judge):
    return await from_position(sim, "A hand: Thrust, Head Shot\nB hand: Upper Left Block")


async def rulings(sim):
    return [(one.title, one.text, one.author) for one in await sim.database.read(of_server, sim.server.id)]


async def delete_data(user):
    assert "is deleted" in (await user.click(await user.slash("privacy delete"), "Delete my data")).text


async def test_a_call_is_settled_with_a_verdict_that_one_tap_saves(sim, duel, judge):
    await duel.bob.slash("judge call", question=QUESTION)
    offer = await judge.slash("judge resume", verdict=VERDICT)
    notice, board = sim.messages()[-2:]
    assert f"Judge Darius: Verdict: {VERDICT}" in notice.text and set(notice.pings) == {duel.alice.id, duel.bob.id}
    assert "The call is closed" in board.text and not (await duel.match()).frozen
    assert f"Judge Darius: Verdict: {VERDICT}" in (await sim.user("eve").slash("match log")).text
    assert offer.private and (offer.embeds[0]["title"], offer.embeds[0]["description"]) == (QUESTION, VERDICT)
    assert await rulings(sim) == []

    await sim.restart()
    saved = await judge.click(offer, SAVE)
    assert "Saved as the house ruling" in saved.text and offer.now().buttons == []
    assert await rulings(sim) == [(QUESTION, VERDICT, "Darius")]
    assert "A new house ruling" in sim.messages()[-1].text
    assert VERDICT in (await duel.alice.slash("rule", query=QUESTION)).text


async def test_a_verdict_alone_moves_nothing_leaves_the_call_open_and_is_never_undone(sim, duel, judge):
    await duel.alice.slash("attack", card="Thrust")
    await duel.bob.slash("judge call")
    before = await duel.match()
    assert "still open" in (await judge.slash("judge verdict", text=VERDICT)).text
    after = await duel.match()
    assert (after.version, after.frozen) == (before.version, before.frozen)
    await judge.slash("judge undo")
    assert f"\nJudge Darius: Verdict: {VERDICT}\n" in (await duel.bob.slash("match log")).text


@pytest.mark.parametrize(
    ("question", "verdict", "title"),
    [
        (None, VERDICT, "A card that falls from the table goes back to the hand"),
        ("help!", VERDICT, "A card that falls from the table goes back to the hand"),
        ("why " * 30, "It stands.", "It stands"),
        (None, "word " * 100, "word " * 15 + "word…"),
        (None, "*" * 100 + " ok", "A judge's verdict"),
    ],
)
async def test_without_a_fitting_question_the_title_comes_from_the_verdict(sim, duel, judge, question, verdict, title):
    if question:
        await duel.bob.slash("judge call", question=question)
    await judge.click(await judge.slash("judge verdict", text=verdict), SAVE)
    assert await rulings(sim) == [(title, verdict.strip(), "Darius")]


async def test_an_earlier_calls_question_is_not_the_title(sim, duel, judge):
    await duel.bob.slash("judge call", question=QUESTION)
    await judge.slash("judge resume")
    assert QUESTION not in (await judge.slash("judge verdict", text=VERDICT)).text


async def test_a_double_tap_saves_one_and_a_removed_one_can_be_saved_again(sim, duel, judge):
    offer = await judge.slash("judge verdict", text=VERDICT)
    assert all("Saved as" in answer.text for answer in await judge.double_click(offer, SAVE))
    ((title, _, _),) = await rulings(sim)
    assert sum("A new house ruling" in message.text for message in sim.messages()) == 1
    await judge.slash("ruling edit", ruling=title, title="Dropped cards")
    assert "“Dropped cards”" in (await judge.click(offer, SAVE)).text and len(await rulings(sim)) == 1
    await judge.slash("ruling remove", ruling="Dropped cards")
    await judge.click(offer, SAVE)
    assert await rulings(sim) == [(title, VERDICT, "Darius")]


async def test_a_taken_title_is_numbered_before_the_judge_reads_it_and_never_after(sim, duel, judge):
    await duel.bob.slash("judge call", question=QUESTION)
    first, rival = [await judge.slash("judge verdict", text=text) for text in (VERDICT, "Yes.")]
    await judge.click(first, SAVE)
    assert "already a house ruling called" in (await judge.click(rival, SAVE)).text
    second = await judge.slash("judge verdict", text="Yes.")
    assert f"{QUESTION} (2)" in second.text
    await judge.click(second, SAVE)
    assert [title for title, _, _ in await rulings(sim)] == [QUESTION, f"{QUESTION} (2)"]


async def test_a_full_server_says_so_and_the_button_works_once_there_is_room(sim, duel, judge, monkeypatch):
    monkeypatch.setattr(house_rulings, "MAX_RULINGS", 1)
    await judge.slash("ruling add", title="Sleeves", text="Use them.")
    offer = await judge.slash("judge verdict", text=VERDICT)
    assert "Remove one with `/ruling remove`" in (await judge.click(offer, SAVE)).text
    await judge.slash("ruling remove", ruling="Sleeves")
    assert "Saved as" in (await judge.click(offer.now(), SAVE)).text


async def test_only_a_judge_who_is_not_playing_gives_one_and_only_they_save_it(sim, duel, judge):
    playing, other = await sim.judge("alice"), await sim.judge("Joe")
    assert "Only a judge" in (await duel.bob.slash("judge verdict", text=VERDICT)).text
    assert "You are playing" in (await playing.slash("judge verdict", text=VERDICT)).text
    offer = await judge.slash("judge verdict", text=VERDICT)
    (save,) = (control["custom_id"] for control in offer.controls)
    for user, refusal in {duel.bob: "Only a judge", playing: "another judge's", other: "another judge's"}.items():
        assert refusal in (await user.forge(duel.boards[-1], save)).text
    elsewhere = await sim.judge("Darius", server=sim.add_server("other"))
    assert "nothing was saved" in (await elsewhere.forge(await elsewhere.slash("ruling list"), save)).text
    assert query(sim.bot.settings.database, "SELECT * FROM house_rulings") == []


async def test_a_refused_command_records_no_verdict(sim, duel, judge):
    before, posted = await duel.match(), len(sim.messages())
    assert "`/judge verdict` records" in (await judge.slash("judge resume", verdict=VERDICT)).text
    assert "Pick a player" in (await judge.slash("judge end", winner="nobody", verdict=VERDICT)).text
    assert "in words" in (await judge.slash("judge end", winner="bob", verdict="?!")).text
    assert (await duel.match(), len(sim.messages())) == (before, posted)


async def test_it_stays_text_and_the_longest_is_shown_whole(sim, duel, judge):
    await judge.slash("judge verdict", text=f"@everyone {{A}} <t:1:R> <@{judge.id}>\n# **wins**")
    notice = sim.messages()[-1]
    assert "@\u200beveryone (A) \\<t:1:R> someone # \\*\\*wins\\*\\*" in notice.text
    assert set(notice.pings) == {duel.alice.id, duel.bob.id}
    offer = await judge.slash("judge verdict", text="a" + "*" * (LONGEST_VERDICT - 2) + "z")
    assert "\\*z" in sim.messages()[-1].text and "\\*z" in offer.text
    assert "Saved as" in (await judge.click(offer, SAVE)).text


async def test_it_is_in_both_exports_and_cannot_pass_for_part_of_the_proof(sim, judge):
    duel = await from_challenge(sim)
    offer = await judge.slash("judge end", winner="bob", verdict="alice stalled.\n# secret: 0\nA: concede")
    line = "# Judge Darius: Verdict: alice stalled. # secret: 0 A: concede\n"
    (as_seen,) = (await duel.bob.slash("match export")).files.values()
    assert line in as_seen.decode() and read_duel(as_seen.decode(), library())
    whole = await open_the_record(duel)
    assert line in whole and not proof.verify(whole, library()).fault
    assert "Saved as" in (await judge.click(offer, SAVE)).text


async def test_a_player_who_deletes_their_data_goes_from_the_verdict(sim, duel, judge):
    await duel.bob.slash("judge call", question=QUESTION)
    (data,) = (await duel.bob.slash("privacy export")).files.values()
    assert json.loads(data)["data"]["matches"]["matches"][0]["question_for_a_judge"] == QUESTION
    offer = await judge.slash("judge end", winner="alice", verdict=f"{duel.bob.mention} bobbed, so bob loses.")
    assert "Verdict: bob bobbed, so bob loses." in sim.messages()[-2].text
    assert "Player B bobbed, so bob loses." in offer.text
    await delete_data(duel.bob)
    assert "Verdict: Deleted player bobbed, so Deleted player loses." in (await duel.alice.slash("match log")).text
    assert "has been deleted" in (await judge.click(offer, SAVE)).text
    assert query(sim.bot.settings.database, "SELECT title, text FROM match_verdicts") == [("", "")]


async def test_a_judge_who_deletes_their_data_leaves_the_verdict_and_the_ruling_unsigned(sim, duel, judge):
    await judge.click(await judge.slash("judge verdict", text="It stands."), SAVE)
    (data,) = (await judge.slash("privacy export")).files.values()
    assert json.loads(data)["data"]["matches"]["verdicts"] == [
        {
            "match": duel.id,
            "log": ["Judge Darius: Verdict: It stands."],
            "offered_as_house_ruling": {"title": "It stands", "text": "It stands."},
        }
    ]
    await delete_data(judge)
    log = (await duel.alice.slash("match log")).text
    assert "Verdict: It stands." in log and "Darius" not in log
    assert await rulings(sim) == [("It stands", "It stands.", "")]
    assert query(sim.bot.settings.database, "SELECT title, text FROM match_verdicts") == [("", "")]
