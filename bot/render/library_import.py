"""What importing a file would do to a library, as plain text."""

from collections.abc import Sequence

from bot.catalog.cards import CardRecord
from bot.catalog.imports.card_list import CardList, Remark
from bot.catalog.imports.exact import differences
from bot.text import clip, one_line

Section = tuple[str, list[str]]


def import_sections(
    card_list: CardList,
    added: Sequence[CardRecord],
    changed: Sequence[tuple[CardRecord, CardRecord]],
    idle: Sequence[Remark],
) -> list[Section]:
    """Each heading that has anything under it, with its lines. What needs a second look comes first."""
    ignored = [f"Ignored: {', '.join(card_list.ignored_columns)}."] if card_list.ignored_columns else []
    sections = {
        "Skipped": list(map(remark_line, card_list.skipped)),
        "Changed": [f"{new.full_name}: {_changes(old, new)}" for old, new in changed],
        "New": [f"{card.full_name}: {'; '.join(card.effects) or card.label}" for card in added],
        "To look at": list(map(remark_line, [*idle, *card_list.notes])),
        "Columns": [*ignored, *card_list.readings],
    }
    return [(heading, list(map(one_line, lines))) for heading, lines in sections.items() if lines]


def remark_line(remark: Remark) -> str:
    where, title, text = remark
    return one_line(f"{where} ({title}): {text}." if title else f"{where}: {text}.")


def _changes(old: CardRecord, new: CardRecord) -> str:
    return "; ".join(
        f"{heading} {clip(before, 200) or '(blank)'} → {clip(after, 200) or '(blank)'}"
        for heading, before, after in differences(old, new)
    )
