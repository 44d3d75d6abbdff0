"""fixtures/schema-4.db.gz is schema-3.db.gz with two friendlies: one over, and one with notes, a call and verdicts.

It is never rewritten.
"""

import pytest

from bot.service import records
from bot.service.app import App
from bot.service.disputes import verdicts
from bot.service.matches.finding import Requester
from bot.store import judge_calls, privacy
from bot.store.database import Database
from bot.store.house_rulings import Author
from tests.released.stored import query, unzipped

HERE, ANN, JOE = 1456074443980800034, 11, 13
LIVE, SAVED, UNSAVED = 9, 4, 5
QUESTION = "Does a dropped card count as played?"


@pytest.fixture
async def matches(tmp_path):
    (path := tmp_path / "highlander.db").write_bytes(unzipped("schema-4.db.gz"))
    async with Database.opened(path) as database:
        yield App(database).matches


async def test_its_friendlies_notes_and_call_are_read_back(matches):
    match, record = await matches.match(LIVE), await records.record(matches.database, HERE, ANN)
    assert match.friendly and (record.rating, record.total.wins, record.friendlies.wins) == (None, 0, 1)
    notes = [match.note_of(seat) for seat in ("A", "B", None)]
    assert notes == ["Keep the Head Shot.\nHe has no dodge.", "Ask about sleeves", ""]
    assert (await matches.database.read(judge_calls.load, LIVE)).question == QUESTION


async def test_the_buttons_of_its_verdicts_still_work(matches):
    joe = Requester(JOE, HERE, 0, LIVE)
    saved = [await verdicts.save(matches, joe, number, Author(JOE, "Joe")) for number in (SAVED, UNSAVED)]
    assert [(one.ruling.title, one.new) for one in saved] == [(QUESTION, False), (f"{QUESTION} (2)", True)]


async def test_its_verdicts_go_with_their_server(matches, tmp_path):
    assert query(tmp_path / "highlander.db", "SELECT count(*) FROM match_verdicts") == [(2,)]
    await matches.database.write(privacy.forget_server, HERE)
    assert query(tmp_path / "highlander.db", "SELECT count(*) FROM match_verdicts") == [(0,)]


async def test_a_match_from_schema_3_is_rated_and_has_no_note(tmp_path):
    (path := tmp_path / "highlander.db").write_bytes(unzipped("schema-3.db.gz"))
    async with Database.opened(path) as database:
        match = await App(database).matches.match(6)
    assert (match.friendly, match.note_of("A"), match.note_of("B")) == (False, "", "")
