"""A deck as its owner keeps it: counts and names. The names are looked up at each use, so the catalog may grow."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from bot.errors import UserError
from bot.text import fold

MAX_CARDS = 1000


def too_many_cards() -> UserError:
    return UserError(f"A deck may hold {MAX_CARDS:,} cards at most. Check the counts, and give one deck at a time.")


class DeckEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    count: int
    name: str  # As the catalog spells it, or as it was typed if it names no card.
    pre_game: bool = False


class DeckList(msgspec.Struct, frozen=True, omit_defaults=True):
    entries: tuple[DeckEntry, ...] = ()
    persona: str = ""
    attributes: tuple[int, ...] | None = None  # Of a Generic Immortal.

    @property
    def size(self) -> int:
        """The cards of the Endurance, which leaves out the Persona and other Pre-Game cards."""
        return sum(entry.count for entry in self.entries if not entry.pre_game)

    def plus(self, changes: Iterable[DeckEntry]) -> "DeckList":
        """The deck with these copies added, or removed for a negative count. Entries are merged and sorted."""
        counts: Counter[tuple[bool, str]] = Counter()
        spelling: dict[str, str] = {}
        for entry in (*self.entries, *changes):
            key = fold(entry.name)
            counts[entry.pre_game, key] += entry.count
            spelling.setdefault(key, entry.name)
        entries = [DeckEntry(count, spelling[key], pre_game) for (pre_game, key), count in sorted((+counts).items())]
        if (+counts).total() > MAX_CARDS:
            raise too_many_cards()
        return msgspec.structs.replace(self, entries=tuple(entries))
