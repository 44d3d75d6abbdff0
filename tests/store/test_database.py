import asyncio
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.store import migrations, servers, writer
from bot.store.connection import StorageError, connect, transaction
from bot.store.database import Database
from bot.store.servers import ServerSettings


def count(connection):
    return servers.load_settings(connection, 1).judge_role_id or 0


def increment(connection):
    servers.save_settings(connection, 1, ServerSettings(count(connection) + 1))


async def test_commits_are_durable(database):
    def pragmas(connection):
        return [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]

    assert await database.write(pragmas) == ["wal", 2]


@pytest.mark.skipif(sys.platform == "win32", reason="no file modes")
def test_other_accounts_cannot_read_the_hands(tmp_path):
    with closing(connect(tmp_path / "new.db")):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("new.db*")} == {0o600}


async def test_no_update_is_lost_among_coroutines_and_processes(database, tmp_path):
    script = """
import pathlib, sys
from bot.store.connection import connect, transaction
connection = connect(pathlib.Path(sys.argv[1]))
print(flush=True)
for _ in range(100):
    with transaction(connection):
        (seen,) = connection.execute("SELECT judge_role_id FROM servers").fetchone()
        connection.execute("UPDATE servers SET judge_role_id = ?", (seen + 1,))
"""
    await database.write(increment)
    path = str(tmp_path / "data" / "highlander.db")
    other = await asyncio.create_subprocess_exec(sys.executable, "-c", script, path, stdout=asyncio.subprocess.PIPE)
    await other.stdout.readline()
    await asyncio.gather(*(database.write(increment) for _ in range(100)))
    assert await other.wait() == 0
    assert await database.read(count) == 201


async def test_an_open_transaction_is_unseen_and_outlives_a_cancelled_caller(database):
    written, release = threading.Event(), threading.Event()

    def pause(connection):
        increment(connection)
        written.set()
        release.wait(30)

    writing = asyncio.create_task(database.write(pause))
    await asyncio.to_thread(written.wait, 30)
    assert await database.read(count) == 0
    writing.cancel()
    release.set()
    assert await database.write(count) == 1


async def test_an_exception_rolls_back_and_a_read_cannot_write(database):
    def refuse(connection):
        increment(connection)
        raise UserError("No.")

    with pytest.raises(UserError, match="No"):
        await database.write(refuse)
    with pytest.raises(StorageError):
        await database.read(increment)
    assert await database.read(count) == 0


async def test_a_full_disk_is_explained_and_recovered_from(database):
    def fill(connection):
        increment(connection)
        servers.mark_present(connection, range(2, 20_000))

    await database.write(lambda connection: connection.execute("PRAGMA max_page_count = 1").fetchall())
    with pytest.raises(StorageError, match="disk is full"):
        await database.write(fill)
    assert await database.read(count) == 0
    await database.write(lambda connection: connection.execute("PRAGMA max_page_count = 100000").fetchall())
    await database.write(fill)
    assert await database.read(count) == 1


async def test_a_locked_database_is_explained_and_recovered_from(database, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_WAIT", 0.05)
    with closing(connect(tmp_path / "data" / "highlander.db")) as other, transaction(other):
        with pytest.raises(StorageError, match="busy"):
            await database.write(increment)
        assert await database.read(count) == 0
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
    with closing(connect(tmp_path / "old.db")) as connection, transaction(connection):
        increment(connection)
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
        assert (count(copy), migrations.checked_version(copy, backup)) == (1, migrations.latest_version() - 1)


def test_a_failed_migration_changes_nothing(tmp_path, next_schema):
    next_schema.write_text("DELETE FROM servers;\nDROP TABLE missing;")
    with pytest.raises(sqlite3.OperationalError):
        connect(tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        assert (count(old), migrations.checked_version(old, "")) == (1, migrations.latest_version() - 1)
