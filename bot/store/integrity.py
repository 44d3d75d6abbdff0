"""Whether a database file is sound. It is only read."""

from contextlib import closing
from pathlib import Path

from bot.errors import UserError
from bot.store import migrations
from bot.store.connection import StorageError, explained


def check_database(path: Path, name: str) -> int:
    """Its schema version. Raises UserError, calling the file `name`, if it is damaged, foreign or too new."""
    damaged = UserError(f"{name} is damaged. Restore an earlier backup with `highlander restore`.")
    try:
        with explained(), closing(migrations.open_read_only(path)) as connection:
            version = migrations.checked_version(connection, name)
            intact = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            if not intact or connection.execute("PRAGMA foreign_key_check").fetchone():
                raise damaged
    except StorageError as error:
        if error.damage:
            raise damaged from error
        raise
    return version


def stored_version(path: Path) -> int:
    with explained(), closing(migrations.open_read_only(path)) as connection:
        return migrations.checked_version(connection, path)
