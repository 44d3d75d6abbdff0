"""fixtures/schema-2.db.gz is schema-1.db.gz, played on so that the new columns hold values. It is never rewritten."""

import pytest

from bot.service.app import App
from bot.service.clocks import running
from bot.service.clocks.limits import HOUR
from bot.service.disputes.calls import LAPSE
from bot.store import judge_calls
from bot.store.database import Database
from tests.released.stored import query, unzipped

LIVE, DISPUTED = 2, 3


async def test_its_open_question_and_what_each_player_has_used_are_read_back(tmp_path):
    (path := tmp_path / "highlander.db").write_bytes(unzipped("schema-2.db.gz"))
    async with Database.opened(path) as database, App(database).matches.read(LIVE) as tx:
        clock, call = (await running.read(tx)).clock, await judge_calls.load(tx.connection, LIVE)
        assert tx.state.choice.kind == "consent" and tx.match.seen("A") == tx.match.version
    assert (clock.seat, clock.answering, clock.graced) == ("A", True, "B")
    assert (clock.asked("B"), call.held("B")) == pytest.approx((3 * HOUR, 2 * HOUR))


async def test_a_call_that_lapsed_under_schema_1_has_used_its_callers_time(tmp_path):
    (path := tmp_path / "highlander.db").write_bytes(unzipped("schema-1.db.gz"))
    query(path, "UPDATE judge_calls SET lapsed = 'B'")
    async with Database.opened(path) as database:
        call = await database.read(judge_calls.load, DISPUTED)
    assert call.caller and (call.held("A"), call.held("B")) == (0, LAPSE)
