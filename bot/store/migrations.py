"""Schema versions. Version N is the files in `schema/N/`, run in name order on version N - 1."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from bot.errors import UserError

SCHEMA = Path(__file__).with_name("schema")
APPLICATION_ID = 0x484C4E44  # "HLND"
# One statement is one snapshot, even while another process creates the schema.
HEADER = (
    "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
    " FROM pragma_user_version, pragma_application_id"
)


def latest_version() -> int:
    return max(int(folder.name) for folder in SCHEMA.iterdir() if folder.name.isdigit())


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def checked_version(connection: sqlite3.Connection, name: object) -> int:
    return version_in(connection.execute(HEADER).fetchone(), name)


def version_in(header: Iterable[int], name: object) -> int:
    """Returns the schema version, 0 for an empty database. Refuses another program's database or a newer one."""
    version, owner, tables = header
    if owner != APPLICATION_ID and (owner or tables or version):
        raise UserError(f"{name} is not a highlander database. Move it away, or set HIGHLANDER_DATA to another folder.")
    if version > latest_version():
        raise UserError(
            f"{name} was written by a newer highlander (schema {version}; this one knows {latest_version()})."
            " It was not changed. Upgrade highlander, or restore a backup made by this version."
        )
    return version


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Bring the database up to date. The caller holds the write transaction, so it is all or nothing."""
    version, latest = checked_version(connection, path), latest_version()
    if 0 < version < latest:
        folder = path.parent / "backups"
        folder.mkdir(mode=0o700, exist_ok=True)
        copy_database(path, folder / f"before-schema-{latest}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}.db")
    for step in range(version + 1, latest + 1):
        for script in sorted((SCHEMA / str(step)).glob("*.sql")):
            for statement in _statements(script.read_text(encoding="utf-8")):
                connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {latest}")


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy in one file, taken without stopping writers."""
    with closing(open_read_only(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit the open transaction first.
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement.removesuffix(";")
