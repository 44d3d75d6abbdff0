"""Opening the database file with plain `sqlite3`, which creates or migrates it."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.store import migrations
from bot.store.errors import StorageError, explained
from bot.store.integrity import refuse_emptied

OPEN_WAIT = 30.0
# A commit survives a power cut, and what a user deletes is overwritten.
PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216;"


def connect(path: Path) -> sqlite3.Connection:
    """Returns a blocking connection. The database is created or migrated if need be."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise StorageError(f"SQLite {sqlite3.sqlite_version} is too old; 3.37 is needed. Use Docker or a newer Python.")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            f"Cannot create {path.parent}: {error.strerror}. Set HIGHLANDER_DATA to a folder you can write to."
        ) from error
    refuse_emptied(path)
    with explained():
        version = 0
        if path.exists():
            with closing(migrations.open_read_only(path)) as untouched:
                version = migrations.checked_version(untouched, path)
        connection = sqlite3.connect(path, timeout=OPEN_WAIT, isolation_level=None, check_same_thread=False)
        try:
            if version == 0:
                with suppress(OSError):  # some mounts have no modes
                    path.chmod(0o600)  # it holds every hand; SQLite gives its other files the same mode
            _use_wal(connection)
            connection.executescript(PRAGMAS)
            if version < migrations.latest_version():
                connection.execute("BEGIN IMMEDIATE")
                migrations.migrate(connection, path)
                connection.commit()
            connection.execute("PRAGMA foreign_keys = ON")  # only now: a migration may rebuild a table
        except BaseException:
            connection.close()
            raise
    return connection


def connect_again(path: Path, pragma: str) -> sqlite3.Connection:
    """Returns another connection to a database that `connect` has open, with one more setting."""
    connection = sqlite3.connect(
        path, timeout=OPEN_WAIT, isolation_level=None, check_same_thread=False, cached_statements=256
    )
    try:
        connection.executescript(f"{PRAGMAS} PRAGMA foreign_keys = ON; PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    connection.row_factory = sqlite3.Row
    return connection


def _use_wal(connection: sqlite3.Connection) -> None:
    # When two processes switch a new file to WAL at once, SQLite refuses one without waiting.
    for tries_left in reversed(range(50)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.02)
