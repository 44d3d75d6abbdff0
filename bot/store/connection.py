"""A blocking connection to SQLite, its transactions, and its failures in words that a host can act on."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from bot.errors import UserError
from bot.store import migrations

Connection: TypeAlias = sqlite3.Connection

_OPEN_WAIT = 30.0

_BUSY = "The database is busy, so nothing was changed. Try again in a moment."
_DAMAGED = "The database is damaged. The host should run `highlander doctor` and restore a backup."
_NO_ACCESS = "The database cannot be opened for writing. The host should check the data folder's permissions."
_TROUBLE = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_FULL: "The host's disk is full, so nothing was changed. Try again once the host has freed space.",
    sqlite3.SQLITE_IOERR: "The host's disk failed or is full. Tell the host, then look before you try again.",
    sqlite3.SQLITE_READONLY: _NO_ACCESS,
    sqlite3.SQLITE_CANTOPEN: _NO_ACCESS,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StorageError(UserError):
    """The database could not do its part: the user is told, and the host's log says so too."""

    @property
    def damage(self) -> bool:
        return self.args == (_DAMAGED,)

    @property
    def busy(self) -> bool:
        return self.args == (_BUSY,)


@contextmanager
def explained() -> Iterator[None]:
    """Turns the failures that a host can fix into messages. Faults in our own SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        if message := _TROUBLE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(message) from error
        raise


@contextmanager
def transaction(connection: Connection, *, write: bool = True) -> Iterator[Connection]:
    """Commits on leaving and rolls back on any exception. A writer takes the lock before its first read."""
    with explained():
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield connection
            connection.commit()
        except BaseException:
            connection.rollback()
            raise


@contextmanager
def savepoint(connection: Connection) -> Iterator[None]:
    """Inside a transaction: an exception takes back only what was done in here."""
    with explained():
        connection.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if connection.in_transaction:  # a full disk can end the whole transaction
                connection.execute("ROLLBACK TO part")
                connection.execute("RELEASE part")
            raise
        connection.execute("RELEASE part")


def connect(path: Path, *, write: bool = True) -> Connection:
    """A blocking connection, for one thread at a time. The database is created or migrated if need be."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise StorageError(f"SQLite {sqlite3.sqlite_version} is too old; 3.37 is needed. Use Docker or a newer Python.")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            f"Cannot create {path.parent}: {error.strerror}. Set HIGHLANDER_DATA to a folder you can write to."
        ) from error
    with explained():
        version = 0
        if path.exists():
            with closing(migrations.open_read_only(path)) as untouched:
                version = migrations.checked_version(untouched, path)
        connection = sqlite3.connect(
            path, timeout=_OPEN_WAIT, isolation_level=None, cached_statements=256, check_same_thread=False
        )
        try:
            if version == 0:
                with suppress(OSError):  # some mounts have no modes
                    path.chmod(0o600)  # it holds every hand; SQLite gives its other files the same mode
            _use_wal(connection)
            connection.execute("PRAGMA synchronous = FULL")  # a commit survives a power cut
            connection.execute("PRAGMA secure_delete = ON")  # what a user deletes is overwritten
            connection.execute("PRAGMA journal_size_limit = 16777216")
            if version < migrations.latest_version():
                with transaction(connection):
                    migrations.migrate(connection, path)
            connection.execute("PRAGMA foreign_keys = ON")  # only now: a migration may rebuild a table
            connection.execute(f"PRAGMA query_only = {int(not write)}")
        except BaseException:
            connection.close()
            raise
    connection.row_factory = sqlite3.Row
    return connection


def wait_for_locks(connection: Connection, seconds: float) -> None:
    # In steps, as each different statement takes a place in the connection's cache.
    connection.execute(f"PRAGMA busy_timeout = {round(seconds * 20) * 50}")


def _use_wal(connection: Connection) -> None:
    # When two processes switch a new file to WAL at once, SQLite refuses one without waiting.
    for tries_left in reversed(range(50)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.02)
