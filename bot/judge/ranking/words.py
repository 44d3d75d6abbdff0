"""Preparing a question's words: translating slang, repairing spelling and stemming."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.text import fold

_STOP_WORDS = """a about am an and any are as at be been being but by can could did do does for from get gets got had
has have he her here him his how i if im in into is it its ive me my of on one or our she should so some than that
thats the their them then there these they this those to u us was we were what whats when where which who why will
with would you your"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_stemmer = snowballstemmer.stemmer("english")
_stemmer_lock = threading.Lock()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


class Vocabulary:
    def __init__(self, texts: Iterable[str], slang: Mapping[str, str]) -> None:
        self._slang = {tuple(fold(said).split()): fold(meant).split() for said, meant in slang.items()}
        self._longest = max(map(len, self._slang), default=1)
        self._openers = {said[0] for said in self._slang if said}
        self._counts = Counter(word for text in (*texts, *slang) for word in fold(text).split())
        self._stems = {stem(word) for word in self._counts}
        self._spellings = [word for word in self._counts if len(word) > 3]

    def translate(self, text: str) -> str:
        words = fold(text).split()
        plain: list[str] = []
        while words:
            sizes = range(self._longest, 0, -1) if words[0] in self._openers else ()
            size = next((size for size in sizes if tuple(words[:size]) in self._slang), 0) if sizes else 0
            plain += self._slang[tuple(words[:size])] if size else words[:1]
            del words[: size or 1]
        return " ".join(plain)

    def repair(self, text: str, is_word: Callable[[str], bool], *, wary: bool) -> str:
        """The text with its spelling repaired. Set `wary` if `is_word` knows little, or "bread" becomes "break"."""
        return " ".join(word if is_word(word) else self._nearest(word, wary) for word in fold(text).split())

    def _nearest(self, word: str, wary: bool) -> str:
        if len(word) < 4 or not word.isalpha() or word in self._counts or stem(word) in self._stems:
            return word
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=20)
        if wary and len(word) < 7:
            near = [match for match in near if len(match[0]) != len(word) or sorted(match[0]) == sorted(word)]
        ranked = [(slips, -self._counts[known], known) for known, slips, _ in near if known[0] == word[0]]
        return min(ranked)[2] if ranked else word
