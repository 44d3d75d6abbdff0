"""Whether a database file is sound. It is only read."""

import time
from contextlib import closing
from pathlib import Path

from bot.errors import UserError
from bot.store import migrations
from bot.store.errors import DatabaseDamaged, StorageError, explained


def is_emptied(path: Path) -> bool:
    """Whether the file is there with nothing in it. SQLite would take that for a new database, even with one byte."""
    return path.exists() and path.stat().st_size <= 1


def refuse_emptied(path: Path) -> None:
    """Call it before opening the file: SQLite deletes the log of the latest moves that lies beside an empty one."""
    if not is_emptied(path):
        return
    time.sleep(0.5)  # another process may be creating it
    if is_emptied(path):
        raise StorageError(
            f"{path} is empty, so its data is lost. Put a backup back with `highlander restore FILE`; they are in"
            f" {path.parent / 'backups'} unless you keep them elsewhere. To begin afresh, delete the empty file."
        )


def check_database(path: Path, name: str) -> int:
    """Returns the schema version. Raises UserError, calling the file `name`, if it is damaged, foreign or too new."""
    damaged = UserError(f"{name} is damaged. Restore an earlier backup with `highlander restore`.")
    try:
        with explained(), closing(migrations.open_read_only(path)) as connection:
            version = migrations.checked_version(connection, name)
            intact = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            if not intact or connection.execute("PRAGMA foreign_key_check").fetchone():
                raise damaged
    except DatabaseDamaged as error:
        raise damaged from error
    return version


def stored_version(path: Path) -> int:
    with explained(), closing(migrations.open_read_only(path)) as connection:
        return migrations.checked_version(connection, path)
