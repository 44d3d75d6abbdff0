"""fixtures/schema-3.db.gz is schema-2.db.gz with two libraries, and a match and a challenge that hold drafts.

It is never rewritten.
"""

import json

import msgspec
import pytest

from bot.catalog.card_filter import CardFilter
from bot.catalog.cards import CardRecord
from bot.engine import view
from bot.engine.notation import read_card
from bot.service import servers
from bot.service.app import App
from bot.service.library.cards import stored
from bot.service.library.library import Library, Person
from bot.service.match_cards.declared import keep_declared
from bot.service.matches.finding import Requester
from bot.service.matches.seen import cards_seen
from bot.store import declared_cards, starts
from bot.store.database import Database
from bot.store.matches import rows
from bot.store.opening import connect
from bot.terminal.cli import main
from tests.released.stored import query, unzipped
from tests.support.library import taught

HERE, THERE = 1456074443980800034, 77
ANN, BOB, DECLARER = 11, 12, 1456149941452800004
LIVE, OFFERED = 6, 7


def unpacked(tmp_path, name="schema-3"):
    (tmp_path / "data").mkdir(exist_ok=True)
    (path := tmp_path / "data/highlander.db").write_bytes(unzipped(f"{name}.db.gz"))
    return path


@pytest.fixture
async def library(tmp_path):
    async with Database.opened(unpacked(tmp_path)) as database:
        yield Library(database, tmp_path, lambda: 1767400000.0)


async def test_its_cards_drafts_and_history_are_read_back(library):
    history = await library.history(HERE, BOB, "library/generic/second-wind")
    assert [(one.card.effects, one.author, one.judge) for one in history] == [
        (("me heal 2",), "Ann", "Joe"),
        (("me heal 1",), "", "Joe"),
    ]
    assert [one.card.effects for one in await library.all_approved(THERE)] == [("me heal 3",)]
    drafts = [*await library.drafts(HERE, ANN), *await library.drafts(HERE, BOB)]
    assert [(one.card.title, one.status, one.note) for one in drafts] == [
        ("Brick", "submitted", ""),
        ("Methos", "draft", ""),
        ("Crown", "sent back", "No card says that."),
    ]
    assert (await library.search(HERE, BOB, CardFilter(verb="undodgeable", square="LR"))).total == 1


def test_each_record_reads_whole_and_is_indexed_as_it_would_be_today(tmp_path):
    path = unpacked(tmp_path)
    sql = "SELECT card_id, record, title, name, printed_number, terms FROM library_cards JOIN"
    found = query(path, f"{sql} (SELECT number, record FROM library_versions) USING (number)")
    assert len(found) == 7
    for card_id, record, *index in found:
        today = stored(msgspec.json.decode(record, type=CardRecord))
        assert (today.card_id, json.loads(today.record), *today[2:]) == (card_id, json.loads(record), *index)


async def test_its_match_and_its_challenge_are_read_back(library):
    matches = App(library.database).matches
    async with matches.read(LIVE) as tx:
        (claim,) = view(tx.state, "B").a.claims
        assert "Lucky Coin" in claim and tx.state.cards["A:Methos"].does("draw")
    _, seen = await cards_seen(matches, Requester(BOB, HERE, 0, LIVE))
    assert [(one.card.name, one.card.printed_text) for one in seen if one.owner == "A"] == [
        ("Lucky Coin", ""),
        ("Methos", "Once a turn, draw a card."),
    ]
    offer, deal = await library.database.read(rows.by_id, OFFERED), await library.database.read(rows.load_deal, OFFERED)
    assert offer.match.unapproved == "A" and "Never Taught" in deal.lists[0]
    assert [read_card(line).kind for line in await library.database.read(declared_cards.all_cards, ANN)] == ["persona"]


@pytest.mark.parametrize("name", ["schema-1", "schema-2"])
async def test_a_card_declared_under_an_earlier_schema_is_kept_and_can_become_a_draft(tmp_path, name):
    async with Database.opened(unpacked(tmp_path, name)) as database:
        library = Library(database, tmp_path, lambda: 1.0)
        (card,) = await keep_declared(library, THERE, Person(DECLARER, "Di"))
        assert (card.title, card.grid, card.damage, card.power_damage) == ("Cleave", "UL UC", 3, 6)
        assert len(await database.read(declared_cards.all_cards, DECLARER)) == 1
        assert await library.drafts(HERE, DECLARER) == []


async def test_a_library_goes_thirty_days_after_its_server_removes_the_bot(library):
    await servers.note_left(library.database, HERE, 0)
    for days, left in (29, 3), (31, 0):
        await servers.remove_departed(library.database, lambda _: True, days * 86400)
        assert [len(await library.all_approved(server)) for server in (HERE, THERE)] == [left, 1]
    assert await library.drafts(HERE, ANN) == []


async def test_a_restore_gives_no_versions_number_out_again(tmp_path):
    """An old Approve button would otherwise approve another card."""
    numbers = []
    for started in 1767400000.0, 1767400060.0:
        async with Database.opened(unpacked(tmp_path)) as database:
            await database.write(starts.add, started)
            numbers.append(
                (await Library(database, tmp_path, float).save(HERE, Person(ANN, "Ann"), taught("New"))).number
            )
    assert numbers[0] < numbers[1]


def test_a_backup_holds_the_libraries_and_the_doctor_finds_a_damaged_card(tmp_path, capsys):
    def doctor():
        capsys.readouterr()
        main(["doctor"])
        return next(line for line in capsys.readouterr().out.splitlines() if "Libraries" in line)

    path, backup = unpacked(tmp_path), str(tmp_path / "copy.zip")
    assert "not checked until" in doctor()
    connect(path).close()
    assert main(["backup", backup]) == 0
    query(path, "UPDATE library_versions SET record = replace(record, 'heal 3', 'fly')")
    assert doctor().startswith("PROBLEM") and f"({THERE})" in doctor()
    assert main(["restore", backup]) == 0
    assert "7 cards on 2 servers" in doctor()
    query(path, "DELETE FROM library_versions WHERE server_id = ?", THERE)
    assert main(["backup", str(tmp_path / "broken.zip")]) == 2
