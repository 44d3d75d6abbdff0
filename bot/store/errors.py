"""The database's failures, in words that a host can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError


class StorageError(UserError):
    """The database failed. The user sees the message, and it goes into the host's log too."""


class DatabaseBusy(StorageError):
    """Another process holds the lock."""


class DatabaseDamaged(StorageError):
    """The file is corrupt, or is not a database."""


@contextmanager
def explained() -> Iterator[None]:
    """Turns the failures that a host can fix into a `StorageError`. Faults in our own SQL pass through."""
    try:
        yield
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise DatabaseBusy("The database is busy, so nothing was changed. Try again in a moment.") from error
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                message = "The database is damaged. The host should run `highlander doctor` and restore a backup."
                raise DatabaseDamaged(message) from error
            case sqlite3.SQLITE_FULL:
                message = "The host's disk is full, so nothing was changed. Try again once the host has freed space."
            case sqlite3.SQLITE_IOERR:
                message = "The host's disk failed or is full. Tell the host, then look before you try again."
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                message = (
                    "The database cannot be opened for writing. The host should check the data folder's permissions."
                )
            case _:
                raise
        raise StorageError(message) from error
