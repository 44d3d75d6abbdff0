"""`/library export` and `/library import`."""

import pytest

from bot.catalog.cards import CardRecord
from bot.catalog.decks.building import basics
from bot.catalog.imports.card_list import MAX_BYTES
from bot.engine import legal_actions
from bot.engine.actions import Play
from bot.service.library import saving
from bot.service.library.library import Person
from bot.terminal.cli import main
from tests.support.matches import from_challenge

LIST = b"""Name,Type,Grid,Effects,Text
Second Breath,Event,,me heal 2; me draw 1,=1+1 @everyone
Follow Up,,UL UR,,
Slip,Event,,me drwa 1,
"""


async def approved(sim, server=None):
    return [one.card for one in await sim.bot.library.all_approved((server or sim.server).id)]


async def imported(judge, data, name="cards.csv"):
    preview = await judge.slash("library import", file=(name, data))
    return await judge.click(preview, preview.buttons[0])


async def test_a_preview_changes_nothing_and_one_tap_applies_it_even_after_a_restart(sim):
    judge = await sim.judge()
    preview = await judge.slash("library import", file=("mine.csv", LIST))
    assert preview.private and "2 new, 0 changed, 0 the same, 1 skipped" in preview.text
    assert "row 4 (Slip)" in preview.text and "“drwa”" in preview.text
    assert await approved(sim) == []
    await sim.restart()
    done = await judge.click(preview, "Import 2 cards")
    assert "Imported and approved" in done.text and not done.buttons
    assert [(card.title, card.grid) for card in await approved(sim)] == [("Follow Up", "UL UR"), ("Second Breath", "")]

    again = await judge.slash("library import", file=("mine.csv", LIST.replace(b"heal 2", b"heal 3")))
    assert "0 new, 1 changed, 1 the same" in again.text and "me heal 2; me draw 1 → me heal 3" in again.text
    assert "Nothing was imported" in (await judge.click(again, "Cancel")).text
    assert (await approved(sim))[1].effects[0] == "me heal 2"


@pytest.mark.parametrize("file_type", ["csv", "xlsx"])
async def test_a_set_passes_to_a_second_server_without_anyone_s_drafts(sim, file_type):
    judge, second = await sim.judge(), sim.add_server("Paris")
    await imported(judge, LIST)
    alice = sim.user("alice")
    draft = CardRecord(id="", title="Secret Plan", set="", kind="event")
    await sim.bot.library.save(sim.server.id, Person(alice.id, "alice"), draft)
    ((name, data),) = (await alice.slash("library export", type=file_type)).files.items()
    assert name == f"library.{file_type}" and await approved(sim, second) == []
    await imported(await sim.judge("pierre", server=second), data, name)
    assert await approved(sim, second) == await approved(sim)
    back = await judge.slash("library import", file=(name, data))
    assert "0 new, 0 changed, 2 the same" in back.text and not back.buttons


async def test_only_a_judge_imports_and_only_while_they_are_one(sim):
    judge = await sim.judge()
    assert "Only a judge" in (await sim.user("alice").slash("library import", file=("a.csv", LIST))).text
    preview = await judge.slash("library import", file=("a.csv", LIST))
    sim.env.backend.remove_member_role(sim.server.id, judge.id, sim.server.roles["Judge"].id)
    assert "Only a judge" in (await judge.click(preview, "Import 2 cards")).text
    assert await approved(sim) == []


async def test_a_preview_that_no_longer_holds_is_shown_again(sim):
    judge = await sim.judge()
    stale = await judge.slash("library import", file=("a.csv", LIST))
    await imported(judge, b"Name,Type,Effects\nSecond Breath,Event,me heal 9\n")
    fresh = await judge.click(stale, "Import 2 cards")
    assert "nothing was imported" in fresh.text and "1 new, 1 changed" in fresh.text
    assert [card.effects for card in await approved(sim)] == [("me heal 9",)]
    await judge.click(fresh, "Import 2 cards")
    assert len(await approved(sim)) == 2


async def test_a_long_preview_comes_whole_as_a_file(sim):
    rows = "".join(f"**Card {n}**,Event,me draw 1\nBad {n},Event,{'_' * 200}x\n" for n in range(300))
    preview = await (await sim.judge()).slash("library import", file=("a.csv", f"Name,Type,Effects\n{rows}".encode()))
    assert "and 292 more" in preview.text and "\\*\\*Card 0" in preview.text
    assert b"Card 299" in preview.files["changes.txt"] and b"row 601" in preview.files["changes.txt"]


async def test_what_is_past_a_cap_is_refused_whole(sim, monkeypatch):
    judge = await sim.judge()
    many = ("Name,Type\n" + "".join(f"Card {n},Event\n" for n in range(5001))).encode()
    assert "over 5,000 cards" in (await judge.slash("library import", file=("a.csv", many))).text
    assert "over 10 MB" in (await judge.slash("library import", file=("a.csv", b" " * (MAX_BYTES + 1)))).text
    assert "no Name or Title column" in (await judge.slash("library import", file=("a.csv", b"a,b\n1,2\n"))).text
    preview = await judge.slash("library import", file=("a.csv", LIST))
    monkeypatch.setattr(saving, "MOST_APPROVED", 1)
    assert "this makes 2" in (await judge.click(preview, "Import 2 cards")).text
    assert "no approved card" in (await judge.slash("library export")).text


async def test_the_preview_names_an_effect_that_can_never_happen(sim):
    rows = b"Name,Type,Effects\nShout,Event,me draw 1; on hit me heal 1\n"
    preview = await (await sim.judge()).slash("library import", file=("a.csv", rows))
    assert "row 2 (Shout): “on hit me heal 1”: This will not happen" in preview.text


@pytest.mark.parametrize("through", ["host", "library"])
async def test_an_imported_card_is_read_and_refereed_in_a_match(sim, tmp_path, through):
    rows = "Name,Type,Effects\n" + "".join(f"Study {n},Event,me draw 2\n" for n in range(40))
    if through == "host":
        (tmp_path / "mine.csv").write_text(rows)
        assert main(["import", "cards", str(tmp_path / "mine.csv")]) == 0
    else:
        await imported(await sim.judge(), rows.encode())
    listed = [f"1 {entry.name}" for entry in basics().entries] + [f"6 Study {n}" for n in range(40)]
    for name in ("alice", "bob"):
        await sim.user(name).slash("deck import", file=("deck.txt", "\n".join(listed).encode()), name="Studies")
    assert "its player draws 2" in (await sim.user("bob").slash("card", name="Study 7")).text
    duel = await from_challenge(sim, format="type2", deck="Studies", accept={"deck": "Studies"})
    state = await duel.state()
    seat = state.to_move
    hand = state.player(seat).hand
    study = next(action for action in legal_actions(state, seat) if isinstance(action, Play))
    await duel.change(lambda tx: tx.play(study))
    assert len((await duel.state()).player(seat).hand) == len(hand) + 1
