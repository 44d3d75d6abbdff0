"""Finding an entry by its name: whole, mistyped or begun. This needs neither the model nor an index."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.judge.entries import RuleEntry
from bot.text import fold

T = TypeVar("T")

_FILLER = frozenset({"the", "a", "an", "and", "of", "vs", "v", "versus"})
_ASKING = re.compile(r"^(?:(?:what|whats) (?:is |are )?|explain |define |rules? (?:for|on) )|(?: rules?| ruling)$")
_SUGGESTION_CUTOFF = 72
# Longer than this, what is typed is a question, and comparing it with every part of every name is slow.
_LONGEST_FRAGMENT = 24
_TITLE, _SHORT_TITLE, _ALIAS = range(3)


def key(text: str) -> str:
    """A name without the words and plurals that people leave out or add."""
    words = [word for word in fold(text).split() if word not in _FILLER]
    return " ".join(word.removesuffix("s") if len(word) > 3 and word[-2:] != "ss" else word for word in words)


class SearchNames(NamedTuple):
    title: str
    short: Sequence[str] = ()
    aliases: Sequence[str] = ()


def names_of(entry: RuleEntry) -> SearchNames:
    """The entry's names. `Master Format: Urgent Attacks` has the short name `Urgent Attacks`."""
    return SearchNames(entry.title, (entry.id, entry.title.rpartition(": ")[2]), entry.aliases)


class TitleIndex(Generic[T]):
    """Finds entries or house rulings by name. A title outranks an alias."""

    def __init__(self, named: Iterable[tuple[T, SearchNames]]) -> None:
        listed = list(named)
        self._items = [item for item, _ in listed]
        ranks: dict[tuple[int, str], int] = {}
        for rank in (_TITLE, _SHORT_TITLE, _ALIAS):
            for owner, (_, names) in enumerate(listed):
                for name in ([names.title], names.short, names.aliases)[rank]:
                    ranks.setdefault((owner, fold(name)), rank)
        # A row for each name. The titles come first, so a title's row is its owner's number.
        self._owners = [owner for owner, _ in ranks]
        self._ranks = list(ranks.values())
        self._folded = [name for _, name in ranks]
        self._keys = [key(name) for name in self._folded]
        self._spaced = [f" {name}" for name in self._keys]
        self._joined = [name.replace(" ", "") for name in self._folded]

    def exact(self, query: str) -> list[T]:
        """The item of that name. An alias that is also a piece of other titles gives those too."""
        folded = fold(query)
        tries = (self._folded, folded), (self._keys, key(folded)), (self._keys, key(_ASKING.sub("", folded)))
        row = next((names.index(wanted) for names, wanted in tries if wanted and wanted in names), None)
        if row is None:
            return []
        name = self._spaced[row]
        if self._ranks[row] == _SHORT_TITLE:
            return self._unique([row, *(other for other, spaced in enumerate(self._spaced) if spaced == name)])
        holders = [title for title in range(len(self._items)) if f"{name} " in f"{self._spaced[title]} "]
        if self._ranks[row] == _TITLE or self._owners[row] in holders or len(holders) > 2:
            return self._unique([row])
        return self._unique([*(title for title in holders if self._spaced[title].startswith(name)), row, *holders])

    def mistyped(self, query: str) -> list[T]:
        """The items whose names are the fewest typing errors away."""
        slips: dict[int, int] = {}
        for names, wanted in ((self._joined, fold(query).replace(" ", "")), (self._keys, key(query))):
            allowed = (len(wanted) >= 4 + (names is self._keys)) + (len(wanted) >= 11) + (len(wanted) >= 24)
            for name, distance, row in process.extract(wanted, names, scorer=OSA.distance, score_cutoff=allowed):
                # A short alias is one slip from too many ordinary words.
                if wanted and (self._ranks[row] != _ALIAS or len(name) >= 7):
                    slips[row] = min(int(distance), slips.get(row, allowed))
        nearest = sorted(row for row, distance in slips.items() if distance == min(slips.values()))
        # "power blo" is one slip from Power Blow, but it begins Power Block too.
        return self._unique([*nearest, *self._starting(fold(query))]) if nearest else []

    def begun(self, query: str) -> list[T]:
        """The items whose titles start with the query, or have a word that starts with each of its words."""
        folded, wanted = fold(query), key(query)
        if len(wanted) < 4:
            return []
        titles = sorted(range(len(self._items)), key=lambda row: len(self._keys[row]))
        return self._unique([*self._starting(folded), *self._with_words(wanted, titles)])

    def resembling(self, query: str, cutoff: float) -> list[T]:
        """The item whose title, or the start of it, is at least this like the query, from 0 to 1."""
        wanted = fold(query).replace(" ", "")
        similarity = [
            max(OSA.normalized_similarity(wanted, text) for text in (name, name[: max(12, len(wanted))]))
            for name, rank in zip(self._joined, self._ranks, strict=True)
            if rank != _ALIAS
        ]
        best = max(similarity, default=0)
        return self._unique([similarity.index(best)]) if best >= cutoff else []

    def suggest(self, typed: str, limit: int) -> list[T]:
        """For autocomplete: names that start so, then names with those words, then names that are alike."""
        folded = fold(typed)
        rows = [row for row, name in enumerate(self._folded) if name == folded]
        rows += self._starting(folded)
        rows += self._with_words(key(folded), range(len(self._keys)))
        if len(folded) >= 3 and len(self._unique(rows)) < 5:
            scorer = fuzz.partial_ratio if len(folded) <= _LONGEST_FRAGMENT else fuzz.ratio
            alike = process.extract(folded, self._folded, scorer=scorer, score_cutoff=_SUGGESTION_CUTOFF, limit=None)
            alike.sort(key=lambda match: -match[1] - fuzz.ratio(folded, match[0]))
            rows += [row for name, _, row in alike if len(name) > 4]
        return self._unique(rows)[:limit]

    def _starting(self, folded: str) -> list[int]:
        return [row for row in range(len(self._items)) if self._folded[row].startswith(folded)]

    def _with_words(self, wanted: str, among: Iterable[int]) -> list[int]:
        rows = list(among) if wanted else []
        for start in (f" {word}" for word in wanted.split()):
            rows = [row for row in rows if start in self._spaced[row]]
        return rows

    def _unique(self, rows: Iterable[int]) -> list[T]:
        return [self._items[owner] for owner in dict.fromkeys(self._owners[row] for row in rows)]
