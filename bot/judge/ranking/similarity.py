"""How alike a question and a text are: in wording (TF-IDF) and, with the model, in meaning."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.judge.model import Floats
from bot.judge.ranking.words import STOP_WORDS, stem

PAIR_WEIGHT = 0.3
STOP_WORD_WEIGHT = 0.7
MEANING_SHARE = 0.6


class Phrase(NamedTuple):
    weights: dict[str, float]
    vector: Floats | None


def _terms(text: str) -> dict[str, float]:
    words = text.split()
    stems = list(map(stem, words))
    content = [one for one, word in zip(stems, words, strict=True) if word not in STOP_WORDS]
    return (
        {one: STOP_WORD_WEIGHT if word in STOP_WORDS else 1.0 for one, word in zip(stems, words, strict=True)}
        | {f"{first}_{second}": PAIR_WEIGHT for first, second in pairwise(stems)}
        | {f"{first} {second}": PAIR_WEIGHT for first, second in pairwise(content)}
    )


class TermWeights:
    """Weighs each term by how few of the given texts have it."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._total = len(texts)
        # A term that only one text has weighs nearly the same as one that none has, and most terms are such.
        counts = Counter(term for text in texts for term in _terms(text))
        self._rarity = {term: self._of(count) for term, count in counts.items() if count > 1}
        self._rarest = self._of(1)

    def _of(self, count: int) -> float:
        return 1 + math.log((1 + self._total) / (1 + count))

    def weigh(self, text: str) -> dict[str, float]:
        weights = {term: weight * self._rarity.get(term, self._rarest) for term, weight in _terms(text).items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


class Index:
    """Texts to compare a phrase with."""

    def __init__(self, texts: Iterable[dict[str, float]], vectors: Floats | None) -> None:
        self.vectors = vectors
        terms, weights, sizes = array("q"), array("f"), []
        for text in texts:
            terms.extend(map(hash, text))
            weights.extend(text.values())
            sizes.append(len(text))
        # Flat arrays sorted by the term's hash: a dict of lists would take twenty times the memory.
        order = np.argsort(terms, kind="stable")
        self._terms = np.asarray(terms)[order]
        self._weights = np.asarray(weights)[order]
        self._rows = np.repeat(np.arange(len(sizes)), sizes)[order]
        self.size = len(sizes)

    def wording(self, weights: dict[str, float]) -> Floats:
        cosines = np.zeros(self.size, dtype=np.float32)
        terms = np.array([hash(term) for term in weights], dtype=np.int64)
        starts, ends = self._terms.searchsorted(terms).tolist(), self._terms.searchsorted(terms, "right").tolist()
        for weight, start, end in zip(weights.values(), starts, ends, strict=True):
            cosines[self._rows[start:end]] += weight * self._weights[start:end]
        return cosines

    def similarity(self, phrase: Phrase) -> Floats:
        """At most 1 for each text, and near 0 for one that has nothing in common with the phrase."""
        if self.vectors is None or phrase.vector is None:
            return self.wording(phrase.weights)
        # Unlike `@`, this wakes no pool of threads.
        return _blend(self.wording(phrase.weights), np.einsum("ij,j->i", self.vectors, phrase.vector))

    def among(self, texts: Sequence[dict[str, float]], start: int) -> Floats:
        """The similarity of this index's own `texts`, which begin at row `start`, to each text up to their last."""
        end = start + len(texts)
        wording = np.array([self.wording(text)[:end] for text in texts])
        return wording if self.vectors is None else _blend(wording, self.vectors[start:end] @ self.vectors[:end].T)


def _blend(wording: Floats, meaning: Floats) -> Floats:
    return np.asarray((1 - MEANING_SHARE) * wording + MEANING_SHARE * meaning, dtype=np.float32)
