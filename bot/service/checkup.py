"""The checks behind `highlander doctor`. Each returns a line that describes a healthy state, or raises."""

import asyncio
import os
import re
import shutil
from collections.abc import Callable

from bot.catalog.cards import SERIES_EDITION
from bot.catalog.catalog import load_catalog
from bot.catalog.imports.stored import list_names, read_list
from bot.errors import UserError
from bot.judge.documents.document_store import DocumentStore
from bot.judge.entries import load_rulebook
from bot.judge.model import ModelUnsupported, check_model
from bot.service.library.audit import check_libraries
from bot.service.matches.audit import check_matches
from bot.settings import Settings
from bot.store.integrity import check_database, refuse_emptied
from bot.store.migrations import latest_version

_LOW_SPACE = 100_000_000


class Advice(Exception):
    """Something that the host should know, though the bot can run."""


def _contact(settings: Settings) -> str:
    if not settings.contact:
        raise Advice("HIGHLANDER_CONTACT is not set. Discord requires a way for users to report problems to you.")
    return f"{settings.contact}; the privacy policy is {settings.privacy_url or 'the built-in one'}."


def _token(settings: Settings) -> str:
    if not settings.token:
        raise UserError("DISCORD_TOKEN is not set. `highlander serve` says how to get one.")
    if not settings.api_base and not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", settings.token, re.ASCII):
        raise UserError("DISCORD_TOKEN is not a bot token, which has three parts with dots. Copy it from the Bot page.")
    return "set (only `highlander serve` can tell whether Discord accepts it)."


def _data_folder(settings: Settings) -> str:
    folder = settings.data.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise UserError(f"Cannot write to {folder}. Fix its permissions, or set HIGHLANDER_DATA to another folder.")
    free = shutil.disk_usage(nearest).free
    if free < _LOW_SPACE:
        raise UserError(f"Only {free / 1e6:.0f} MB is free for {folder}. Free some space; old backups are one place.")
    return f"{folder}, with {free / 1e9:.1f} GB free."


def _database(settings: Settings) -> str:
    path, backups = settings.database, settings.data / "backups"
    refuse_emptied(path)
    for file in (path, path.with_name(f"{path.name}-wal"), path.with_name(f"{path.name}-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            raise UserError(f"Cannot write to {file}. Give it to the user who runs the bot.")
    version = check_database(path, str(path)) if path.exists() else 0
    if version == 0 and any(backups.glob("*")):
        raise Advice(f"none, so the next start begins afresh. To go on instead, restore a backup from {backups}.")
    if version == 0:
        return "none yet; the first start creates it."
    upgrade = "" if version == latest_version() else " The next start backs it up and upgrades it."
    return f"intact, schema {version}, {settings.database.stat().st_size / 1e6:.1f} MB.{upgrade}"


def _rules(settings: Settings) -> str:
    store = DocumentStore(settings.data)
    documents = [store.read(name) for name in store.names()]
    return f"{len(load_rulebook())} entries; imported documents: {len(documents)}."


def _cards(settings: Settings) -> str:
    lists = [read_list(settings.data, name) for name in list_names(settings.data)]
    cards = load_catalog(settings.data).cards
    series = sum(card.set == SERIES_EDITION for card in cards)
    return f"{len(cards)} cards, {series} of the Series Edition; imported lists: {len(lists)}."


def _model(settings: Settings) -> str:
    if not settings.use_model:
        return "off; the judge matches by words alone."
    try:
        return check_model(settings.model)
    except ModelUnsupported as error:
        if settings.model:  # The host asked for the model by naming its folder.
            raise
        return f"off; the judge matches by words alone. {error}"


CHECKS: dict[str, Callable[[Settings], str]] = {
    "Token": _token,
    "Contact": _contact,
    "Data folder": _data_folder,
    "Database": _database,
    "Matches": lambda settings: asyncio.run(check_matches(settings)),
    "Libraries": lambda settings: asyncio.run(check_libraries(settings)),
    "Rules": _rules,
    "Cards": _cards,
    "Model": _model,
}
