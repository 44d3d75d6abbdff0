import asyncio
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.store import migrations, servers
from bot.store.connection import first_row
from bot.store.database import Database
from bot.store.errors import DatabaseBusy, StorageError
from bot.store.opening import connect
from bot.store.servers import ServerSettings


async def count(connection):
    return (await servers.load_settings(connection, 1)).judge_role_id or 0


async def increment(connection):
    await servers.save_settings(connection, 1, ServerSettings(await count(connection) + 1))


def count_in(connection):
    return connection.execute("SELECT judge_role_id FROM servers").fetchone()[0]


@pytest.fixture
def other(database, tmp_path):
    """Another process's connection, in effect."""
    with closing(connect(tmp_path / "data" / "highlander.db")) as connection:
        yield connection


async def test_commits_are_durable(database, other):
    async with database.writing() as connection:
        names = ("journal_mode", "synchronous", "secure_delete", "foreign_keys")
        assert [(await first_row(connection, f"PRAGMA {name}"))[0] for name in names] == ["wal", 2, 1, 1]
        await increment(connection)
    assert count_in(other) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="no file modes")
def test_other_accounts_cannot_read_the_hands(tmp_path):
    with closing(connect(tmp_path / "new.db")):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("new.db*")} == {0o600}


async def test_no_update_is_lost_among_coroutines_and_processes(database, tmp_path):
    script = """
import pathlib, sys
from bot.store.opening import connect
connection = connect(pathlib.Path(sys.argv[1]))
print(flush=True)
for _ in range(100):
    connection.execute("BEGIN IMMEDIATE")
    (seen,) = connection.execute("SELECT judge_role_id FROM servers").fetchone()
    connection.execute("UPDATE servers SET judge_role_id = ?", (seen + 1,))
    connection.commit()
"""
    await database.write(increment)
    path = str(tmp_path / "data" / "highlander.db")
    other = await asyncio.create_subprocess_exec(sys.executable, "-c", script, path, stdout=asyncio.subprocess.PIPE)
    await other.stdout.readline()
    await asyncio.gather(*(database.write(increment) for _ in range(100)))
    assert await other.wait() == 0
    assert await database.read(count) == 201


async def test_a_read_sees_one_snapshot_of_what_is_committed_and_waits_for_no_writer(database):
    async with database.reading() as reader:
        async with database.writing() as writer:
            await increment(writer)
            assert await count(reader) == await database.read(count) == 0
        assert (await count(reader), await database.read(count)) == (0, 1)


@pytest.mark.parametrize("step", range(1, 6))  # BEGIN, three statements, COMMIT
@pytest.mark.parametrize("again", [False, True])
async def test_a_caller_cancelled_at_any_statement_writes_all_or_nothing(database, other, step, again):
    loop, started, cancelled = asyncio.get_running_loop(), [], threading.Event()

    def cancel():
        writing.cancel()
        if again:
            loop.call_soon(writing.cancel)
        loop.call_soon(cancelled.set)

    def trace(statement):
        started.append(statement)
        if len(started) == step:
            loop.call_soon_threadsafe(cancel)
            cancelled.wait(30)

    async def work(connection):
        await increment(connection)
        await servers.mark_present(connection, [2])

    async with database.writing() as connection:
        pass
    connection._direct.set_trace_callback(trace)
    writing = asyncio.create_task(database.write(work))
    with pytest.raises(asyncio.CancelledError):
        await writing
    assert await database.write(servers.present) == ({1, 2} if step == 5 else set())
    other.executescript("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; ROLLBACK")  # the lock is free


async def test_a_brief_transaction_leaves_the_loop_only_to_commit(database, other):
    on_loop = {}

    def trace(statement):
        on_loop[statement.split()[0]] = threading.current_thread() is threading.main_thread()

    async with database.writing(brief=True) as connection:
        connection._direct.set_trace_callback(trace)
        await increment(connection)
    assert on_loop == {"SELECT": True, "INSERT": True, "COMMIT": False}
    assert count_in(other) == 1
    await database.write(increment)
    assert not any(on_loop.values())


async def test_a_brief_transaction_does_not_overtake_a_cancelled_one(database):
    loop, stalled, resume = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def stall():
        loop.call_soon_threadsafe(stalled.set)
        return resume.wait(30)

    async def slow(connection):
        await servers.mark_present(connection, [2])
        connection._direct.create_function("stall", 0, stall)
        await connection.execute("SELECT stall()")

    async def brief():
        async with database.writing(brief=True) as connection:
            await increment(connection)

    cancelled = asyncio.create_task(database.write(slow))
    await stalled.wait()
    while not cancelled.done():  # the second time, its rollback is left in the thread's queue
        cancelled.cancel()
        await asyncio.sleep(0)
    following = asyncio.create_task(brief())
    await asyncio.sleep(0)
    assert not resume.is_set() and not following.done()
    resume.set()
    await following
    assert await database.read(servers.present) == {1}


async def test_a_brief_transaction_rolls_back_and_its_read_sees_one_snapshot(database):
    async with database.reading(brief=True) as reader:
        assert await count(reader) == 0
        with pytest.raises(UserError):
            async with database.writing(brief=True) as writer:
                await increment(writer)
                raise UserError("No.")
        await database.write(increment)
        assert await count(reader) == 0
    assert await database.read(count) == 1


async def test_cancelled_reads_give_their_connections_back(database):
    await database.write(increment)
    reads = [asyncio.create_task(database.read(count)) for _ in range(10)]
    await asyncio.sleep(0)
    for read in reads:
        read.cancel()
    await asyncio.wait(reads)
    await database.write(increment)
    assert await asyncio.gather(*(database.read(count) for _ in range(10))) == [2] * 10


async def test_a_failed_commit_is_reported_and_rolled_back(database):
    with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
        async with database.writing() as connection:
            await increment(connection)
            await connection.execute("PRAGMA defer_foreign_keys = ON")
            await connection.execute("INSERT INTO match_deals VALUES (404, x'00')")
    assert await database.write(count) == 0


async def test_a_write_waits_for_another_process_without_holding_up_the_loop(database, other):
    other.execute("BEGIN IMMEDIATE")
    other.execute("INSERT INTO servers (server_id, judge_role_id) VALUES (1, 5)")
    waiting = asyncio.create_task(database.write(increment))
    assert await database.read(count) == 0 and not waiting.done()
    other.commit()
    await waiting
    assert await database.read(count) == 6


async def test_closing_finishes_the_writes_already_asked_for(database, other):
    writes = [asyncio.create_task(database.write(increment)) for _ in range(20)]
    await asyncio.sleep(0)
    await database.close()
    await asyncio.gather(*writes)
    assert count_in(other) == 20


async def test_an_exception_rolls_back_and_a_read_cannot_write(database):
    async def refuse(connection):
        await increment(connection)
        raise UserError("No.")

    with pytest.raises(UserError, match="No"):
        await database.write(refuse)
    with pytest.raises(StorageError):
        await database.read(increment)
    assert await database.read(count) == 0


async def test_a_full_disk_is_explained_and_recovered_from(database):
    async def fill(connection):
        await increment(connection)
        await servers.mark_present(connection, range(2, 20_000))

    await database.write(lambda connection: connection.execute_fetchall("PRAGMA max_page_count = 1"))
    with pytest.raises(StorageError, match="disk is full"):
        await database.write(fill)
    assert await database.read(count) == 0
    await database.write(lambda connection: connection.execute_fetchall("PRAGMA max_page_count = 100000"))
    await database.write(fill)
    assert await database.read(count) == 1


async def test_a_locked_database_is_explained_and_recovered_from(database, other, monkeypatch):
    monkeypatch.setattr("bot.store.database.LOCK_WAIT", 0.05)
    other.execute("BEGIN IMMEDIATE")
    with pytest.raises(DatabaseBusy, match="busy"):
        await database.write(increment)
    assert await database.read(count) == 0
    other.rollback()
    await database.write(increment)
    assert await database.read(count) == 1


async def test_several_can_create_the_same_database_at_once(tmp_path):
    for opened in await asyncio.gather(*(Database.open(tmp_path / "é #?%" / "new.db") for _ in range(6))):
        assert await opened.read(count) == 0
        await opened.close()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (f"PRAGMA application_id = {migrations.APPLICATION_ID}; PRAGMA user_version = 99", "newer highlander"),
        ("CREATE TABLE recipes (name)", "not a highlander database"),
        (None, "damaged"),
    ],
)
async def test_a_database_that_is_not_ours_to_change_is_refused_untouched(tmp_path, script, message):
    path = tmp_path / "highlander.db"
    if script:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        path.write_bytes(b"There can be only one. " * 100)
    before = path.read_bytes()
    with pytest.raises(UserError, match=message):
        await Database.open(path)
    assert path.read_bytes() == before


@pytest.fixture
def next_schema(tmp_path, monkeypatch):
    """The script of one more version, to be written after `old.db` was made."""
    with closing(connect(tmp_path / "old.db")) as connection:
        connection.execute("INSERT INTO servers (server_id, judge_role_id) VALUES (1, 1)")
    folder = shutil.copytree(migrations.SCHEMA, tmp_path / "schema") / str(migrations.latest_version() + 1)
    folder.mkdir()
    monkeypatch.setattr(migrations, "SCHEMA", folder.parent)
    return folder / "motto.sql"


def test_a_migration_backs_up_first(tmp_path, next_schema):
    next_schema.write_text("-- one; two\nALTER TABLE servers ADD motto TEXT;\nUPDATE servers SET motto = 'a; b'\n")
    with closing(connect(tmp_path / "old.db")) as connection:
        assert tuple(connection.execute("SELECT judge_role_id, motto FROM servers").fetchone()) == (1, "a; b")
    connect(tmp_path / "old.db").close()
    (backup,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert (count_in(copy), migrations.checked_version(copy, backup)) == (1, migrations.latest_version() - 1)


def test_a_failed_migration_changes_nothing(tmp_path, next_schema):
    next_schema.write_text("DELETE FROM servers;\nDROP TABLE missing;")
    with pytest.raises(sqlite3.OperationalError):
        connect(tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        assert (count_in(old), migrations.checked_version(old, "")) == (1, migrations.latest_version() - 1)
