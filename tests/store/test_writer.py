"""Brief writes that wait together share a commit, and must behave as if each had its own."""

import asyncio
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.store import servers, writer
from bot.store.connection import StorageError, connect, transaction
from bot.store.database import Database


def joining(*ids):
    def work(connection):
        servers.mark_present(connection, ids)
        return ids

    return work


def present(connection):
    return [row[0] for row in connection.execute("SELECT server_id FROM servers ORDER BY server_id")]


def refusing(connection):
    servers.mark_present(connection, [99])
    raise UserError("No.")


async def together(database, *works):
    return await asyncio.gather(*map(database.write_briefly, works), return_exceptions=True)


@pytest.fixture
def other(database, tmp_path):
    with closing(connect(tmp_path / "data" / "highlander.db")) as connection:
        yield connection


async def test_they_share_commits_and_each_is_committed_before_it_is_answered(database, other):
    statements = []
    await database.write(lambda connection: connection.set_trace_callback(statements.append))
    statements.clear()

    async def join(number):
        await database.write_briefly(joining(number))
        assert number in present(other)

    await asyncio.gather(*map(join, range(100)))
    assert 1 < statements.count("COMMIT") < 10


@pytest.mark.parametrize("place", range(3))
async def test_a_refusal_takes_back_only_its_own_part(database, place):
    works = [joining(1), joining(2)]
    works.insert(place, refusing)
    told = await together(database, *works)
    assert isinstance(told.pop(place), UserError)
    assert told == [(1,), (2,)]
    assert await database.read_briefly(present) == [1, 2]


async def test_a_fault_that_a_future_cannot_carry_leaves_nobody_waiting(database):
    def exhausted(connection):
        return next(iter(()))

    async with asyncio.timeout(30):
        fault, told = await together(database, exhausted, joining(1))
        assert isinstance(fault, RuntimeError) and told == (1,)
        for run in (database.write, database.write_briefly, database.read, database.read_briefly):
            with pytest.raises(RuntimeError):
                await run(exhausted)


async def test_long_and_brief_writes_keep_their_order(database):
    told = await asyncio.gather(
        database.write_briefly(joining(1)),
        database.write(present),
        database.write(joining(2)),
        database.write_briefly(present),
        database.write_briefly(joining(3)),
    )
    assert (told[1], told[3]) == ([1], [1, 2])


async def test_nobody_is_told_of_a_success_that_a_full_disk_took_back(database):
    await database.write(lambda connection: connection.execute("PRAGMA max_page_count = 1").fetchall())
    first, second, third = await together(database, joining(1), joining(*range(10, 20_000)), joining(3))
    assert "disk is full" in str(first) and "disk is full" in str(second)
    assert third == (3,)
    assert await database.read_briefly(present) == [3]


async def test_nobody_is_told_of_a_success_or_a_refusal_if_the_commit_fails(database):
    def orphan(connection):
        connection.execute("PRAGMA defer_foreign_keys = ON")
        connection.execute("INSERT INTO match_deals VALUES (404, x'00')")

    told = await together(database, joining(1), refusing, orphan)
    assert all("FOREIGN KEY" in str(error) for error in told)
    assert await together(database, joining(2), present) == [(2,), [2]]


async def test_they_wait_for_another_process_without_holding_up_the_loop(database, other):
    with transaction(other):
        joining(1)(other)
        waiting = asyncio.ensure_future(together(database, joining(2), present))
        await asyncio.sleep(0.01)
        assert await database.read_briefly(present) == []
        assert not waiting.done()
    assert await waiting == [(2,), [1, 2]]


async def test_a_lock_that_is_kept_is_explained(database, other, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_WAIT", 0.05)
    with transaction(other):
        told = await together(database, joining(1), joining(2))
    assert [isinstance(error, StorageError) and error.busy for error in told] == [True, True]
    assert await together(database, present) == [[]]


async def test_closing_finishes_what_was_asked_for_even_by_a_cancelled_caller(tmp_path):
    database = await Database.open(tmp_path / "highlander.db")
    callers = [asyncio.create_task(database.write_briefly(joining(number))) for number in range(50)]
    await asyncio.sleep(0)
    for caller in callers[::2]:
        caller.cancel()
    await database.close()
    with closing(connect(tmp_path / "highlander.db")) as connection:
        assert present(connection) == list(range(50))
    assert await asyncio.gather(*callers[1::2]) == [(number,) for number in range(1, 50, 2)]


async def test_a_brief_read_cannot_write(database):
    with pytest.raises(StorageError):
        await database.read_briefly(joining(1))
    assert await database.read_briefly(present) == []
