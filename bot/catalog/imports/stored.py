"""Imported card lists in the data folder: `cards/NAME.json`, one file each."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from bot.catalog.cards import CardRecord
from bot.errors import UserError
from bot.saving import replacing
from bot.text import fold

FORMAT = 2  # In 1, no card had effects or a weapon. Its cards read as they are.
MAX_NAME = 60

Stamp = tuple[tuple[str, int, int, int], ...]


class _FileFormat(msgspec.Struct):
    format: int


class _StoredList(_FileFormat):
    cards: list[CardRecord]


def list_name(text: str) -> str:
    """The name as it is stored: lower-case words with hyphens, so that it is never a path."""
    name = fold(text).replace(" ", "-")
    if not name or len(name.encode()) > MAX_NAME:
        raise UserError(f"A card list's name needs 1 to {MAX_NAME} letters or digits. Choose one with --name.")
    return name


def list_names(data_folder: Path) -> list[str]:
    return sorted(path.stem for path in (data_folder / "cards").glob("[!.]*.json"))


def stamp(data_folder: Path) -> Stamp:
    """A value that changes whenever a list is added, replaced or removed."""
    found = []
    for name in list_names(data_folder):
        try:
            status = _path(data_folder, name).stat()
        except OSError:  # Removed since the folder was listed.
            continue
        found.append((name, status.st_ino, status.st_mtime_ns, status.st_size))
    return tuple(found)


def read_list(data_folder: Path, name: str) -> list[CardRecord]:
    try:
        data = _path(data_folder, name).read_bytes()
        if msgspec.json.decode(data, type=_FileFormat).format > FORMAT:
            raise UserError(f"The card list {name} was saved by a newer highlander. Upgrade, or import it again.")
        return msgspec.json.decode(data, type=_StoredList).cards
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise UserError(f"The card list {name} cannot be read ({error}). Import it again, or remove it.") from error


def save_list(data_folder: Path, name: str, cards: Sequence[CardRecord]) -> None:
    """Adds or replaces the list. A running bot sees either the old one or the new, never a part."""
    path = _path(data_folder, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(msgspec.json.encode(_StoredList(FORMAT, list(cards))))
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Check the folder in HIGHLANDER_DATA.") from error


def remove_list(data_folder: Path, name: str) -> None:
    names = list_names(data_folder)
    if name not in names:
        raise UserError(f"There is no card list called {name}. Imported lists: {', '.join(names) or 'none'}.")
    try:
        _path(data_folder, name).unlink()
    except OSError as error:
        raise UserError(f"Cannot remove the card list {name}: {error.strerror}. Check its permissions.") from error


def _path(data_folder: Path, name: str) -> Path:
    return data_folder / "cards" / f"{name}.json"
