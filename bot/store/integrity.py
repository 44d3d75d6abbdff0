"""Whether a database file is sound. It is only read."""

from contextlib import closing
from pathlib import Path

from bot.errors import UserError
from bot.store import migrations
from bot.store.errors import DatabaseDamaged, explained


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
