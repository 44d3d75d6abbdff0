"""A library as a CSV or XLSX file, and a card list as changes to a library."""

import asyncio
import hashlib
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.imports.card_list import MAX_BYTES, CardList, Remark, Source, read_card_list
from bot.catalog.imports.exact import exact_rows
from bot.catalog.imports.merge import left_by_hand, shipped_matches, supplemented
from bot.catalog.sheet_writing import write_sheet
from bot.errors import UserError
from bot.service.library.cards import checked
from bot.service.library.library import ImportPreview, Library, Person
from bot.service.library.saving import MOST_APPROVED
from bot.service.threads import in_thread
from bot.store.database import Database

_LOCKS = WeakKeyDictionary[Database, asyncio.Lock]()
_WIDTHS = {"A": 28, "C": 20, "D": 16, "F": 14, "J": 50, "K": 20, "N": 30, "P": 60}


class Exported(NamedTuple):
    data: bytes
    cards: int


class FilePreview(NamedTuple):
    card_list: CardList  # Its cards are as the library would keep them.
    changes: ImportPreview
    digest: str  # Differs whenever the changes do.


async def export_cards(library: Library, server_id: int | None, file_type: str) -> Exported:
    """The server's approved cards. Drafts are their authors' secrets, and stay."""
    async with _one_at_a_time(library):
        cards = [one.card for one in await library.all_approved(server_id)]
        data = await in_thread(lambda: write_sheet(exact_rows(cards), file_type, "Cards", _WIDTHS))
    if not cards:
        raise UserError("This server's library has no approved card yet. Teach one with `/library add`.")
    if len(data) > MAX_BYTES:
        advice = "Export it as xlsx, which is smaller." if file_type == "csv" else "Remove some cards first."
        raise UserError(f"The file would be over {MAX_BYTES / 1e6:.0f} MB, which is the most. {advice}")
    return Exported(data, len(cards))


async def preview_file(library: Library, server_id: int | None, judge_id: int, data: bytes) -> FilePreview:
    async with _one_at_a_time(library):
        return await _preview(library, server_id, judge_id, data)


async def import_file(
    library: Library, server_id: int | None, judge: Person, data: bytes, digest: str
) -> tuple[FilePreview, bool]:
    """Approves every card that was read, or none if the changes are no longer those previewed. Says which it did."""
    async with _one_at_a_time(library):
        preview = await _preview(library, server_id, judge.id, data)
        if preview.digest != digest:
            return preview, False
        changes = await library.apply_import(server_id, judge, preview.card_list.cards, approve=True)
    return preview._replace(changes=changes), True


async def _preview(library: Library, server_id: int | None, judge_id: int, data: bytes) -> FilePreview:
    card_list = await in_thread(read_file, data, await library.host_catalog())
    changes = await library.preview_import(server_id, judge_id, card_list.cards, approve=True)
    return FilePreview(card_list, changes, await in_thread(_digest, changes))


def _one_at_a_time(library: Library) -> asyncio.Lock:
    """A full library takes seconds, and several at once would take every thread that moves and look-ups need."""
    return _LOCKS.setdefault(library.database, asyncio.Lock())


def read_file(data: bytes, host: Catalog) -> CardList:
    card_list = read_card_list(data, "", MOST_APPROVED)
    kept: dict[str, tuple[CardRecord, Source]] = {}
    skipped = list(card_list.skipped)
    for row, source in zip(card_list.cards, card_list.sources, strict=True):
        try:
            card = checked(row, host) if source.exact else _completed(row, host)
            if card.id in kept:
                raise UserError(f"it has the name, subtitle and set of {kept[card.id][1].where}; give it a Part")
        except UserError as error:
            skipped.append(Remark(source.where, row.name[:40], str(error).removesuffix(".")))
        else:
            kept[card.id] = card, source
    lacking = {source.where for card, source in kept.values() if card.lacks_grid or card.kind == "unknown"}
    return card_list._replace(
        cards=[card for card, _ in kept.values()],
        sources=[source for _, source in kept.values()],
        skipped=skipped,
        notes=[note for note in card_list.notes if note.where in lacking],
    )


def _completed(row: CardRecord, host: Catalog) -> CardRecord:
    """A row that names a card of the host's adds to that card, so a title and a grid are enough."""
    card = checked(replace(row, by_hand=left_by_hand(row)), host)
    known = host.get(next((match.id for match in shipped_matches(row)), card.id))
    if known is None or known.kind == "unknown":
        return card
    if row.kind not in (known.kind, "unknown"):
        raise UserError(f"{known.full_name} is of another type; give this card a Set or a Part of its own")
    return checked(supplemented(known, row, effects=True), host)


def _digest(changes: ImportPreview) -> str:
    return hashlib.sha256(msgspec.json.encode((changes.added, changes.changed))).hexdigest()[:16]
