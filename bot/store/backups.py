"""A backup is a zip of the database and the imported rules and cards."""

import json
import os
import re
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from bot.errors import UserError
from bot.settings import Settings
from bot.store import migrations, starts
from bot.store.errors import explained
from bot.store.integrity import check_database, is_emptied, refuse_emptied

FORMAT = 1
# Named one by one: the data folder may be shared with files that are not ours, such as the token's.
FOLDERS = ("rules", "cards")
_MANIFEST = "highlander-backup.json"
_DATABASE = "highlander.db"
_IMPORTED = re.compile(rf"({'|'.join(FOLDERS)})/[^./\\:][^/\\:]*\.json")
_NOT_A_BACKUP = "That is not a highlander backup, or it is damaged. Nothing was changed. Try another backup."


def default_name(settings: Settings, stem: str, suffix: str = "") -> Path:
    """An unused path in the backups folder."""
    start = f"{stem}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
    path, count = settings.data / "backups" / f"{start}{suffix}", 1
    while path.exists():
        count += 1
        path = path.with_name(f"{start}-{count}{suffix}")
    return path


def write_backup(settings: Settings, target: IO[bytes]) -> None:
    """Writes the zip to `target`. It is safe while the bot is serving."""
    refuse_emptied(settings.database)
    imported = [path for folder in FOLDERS for path in sorted((settings.data / folder).glob("[!.]*.json"))]
    if not imported and not settings.database.exists():
        raise UserError(f"There is nothing to back up in {settings.data}. Check HIGHLANDER_DATA.")
    with _staging(settings) as staging:
        files = {f"{path.parent.name}/{path.name}": path for path in imported}
        if settings.database.exists():
            files[_DATABASE] = staging / _DATABASE
            with explained():
                migrations.copy_database(settings.database, files[_DATABASE])
            # A damaged copy must not pass for a good one, and so push the good ones out.
            check_database(files[_DATABASE], "The database")
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
            for name, path in files.items():
                archive.write(path, name)


def restore_backup(settings: Settings, source: IO[bytes]) -> Path | None:
    """Takes a backup, or the bare database that a migration saved. Returns where the replaced data was put."""
    with _staging(settings) as staging:
        upload = staging / "upload"
        with upload.open("wb") as file:
            _copy_within_free_space(source, file, staging)
        with upload.open("rb") as file:
            bare = file.read(16) == b"SQLite format 3\0"
        if bare:
            upload.rename(staging / _DATABASE)
        else:
            _unpack(upload, staging)
        if (staging / _DATABASE).exists() and check_database(staging / _DATABASE, "The backup") == 0:
            raise UserError(_NOT_A_BACKUP)  # SQLite takes an empty file for a sound database
        with suppress(OSError):
            (staging / _DATABASE).chmod(0o600)
        _refuse_while_in_use(settings.database)
        if (staging / _DATABASE).exists() and not is_emptied(settings.database):
            starts.keep_numbering(settings.database, staging / _DATABASE)
        return _swap(settings, staging, () if bare else FOLDERS)


@contextmanager
def _staging(settings: Settings) -> Iterator[Path]:
    # In the data folder, so that a rename is all it takes to put a file in place.
    settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.data, prefix=".staging-") as folder:
        yield Path(folder)


def _copy_within_free_space(source: IO[bytes], target: IO[bytes], folder: Path) -> None:
    room = shutil.disk_usage(folder).free * 0.9
    while block := source.read(1 << 20):
        room -= len(block)
        if room < 0:
            raise UserError("The disk has no room for this backup. Nothing was changed. Free some space.")
        target.write(block)
    target.flush()
    os.fsync(target.fileno())


def _unpack(upload: Path, staging: Path) -> None:
    try:
        with zipfile.ZipFile(upload) as archive:
            # Unzipping and zipping again, as some desktops do, adds a folder on top and files of their own.
            root = min((name for name in archive.namelist() if name.split("/")[-1] == _MANIFEST), key=len)
            with archive.open(root) as manifest:
                if json.loads(manifest.read(10_000))["format"] > FORMAT:
                    raise UserError("A newer highlander made this backup. Nothing was changed. Upgrade, then restore.")
            prefix = root.removesuffix(_MANIFEST)
            members = {member.filename.removeprefix(prefix): member for member in archive.infolist()}
            members = {name: one for name, one in members.items() if name == _DATABASE or _IMPORTED.fullmatch(name)}
            if not members:
                raise UserError(_NOT_A_BACKUP)
            for name, member in members.items():
                (staging / name).parent.mkdir(exist_ok=True)
                with archive.open(member) as packed, (staging / name).open("wb") as file:
                    _copy_within_free_space(packed, file, staging)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise UserError(_NOT_A_BACKUP) from error


def _refuse_while_in_use(database: Path) -> None:
    if not database.exists():
        return
    try:
        # In WAL mode every open connection, even an idle one, holds a lock that stands in the way of this.
        with closing(sqlite3.connect(database, timeout=0.5, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise UserError("The bot is running on this data. Nothing was changed. Stop it, then restore.") from error
        # Otherwise it is damaged, which is what a restore is for.


def _swap(settings: Settings, staging: Path, folders: tuple[str, ...]) -> Path | None:
    names = (_DATABASE, f"{_DATABASE}-wal", f"{_DATABASE}-shm", *folders)
    aside = default_name(settings, "before-restore")
    out = [(settings.data / name, aside / name) for name in names if (settings.data / name).exists()]
    into = [(staging / name, settings.data / name) for name in (*folders, _DATABASE) if (staging / name).exists()]
    if out:
        aside.mkdir(parents=True)
    done = []
    try:
        for source, target in out + into:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
    return aside if out else None
