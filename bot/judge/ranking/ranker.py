"""Which entry answers a question, and which point of it: fitted on the entries' asks and on off-topic examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from bot.judge.answer import EntryResult
from bot.judge.entries import RuleEntry
from bot.judge.model import Embedder, Floats
from bot.judge.ranking import ridge, titles
from bot.judge.ranking.cache import Cache, digest
from bot.judge.ranking.similarity import Index, Phrase, TermWeights
from bot.judge.ranking.words import Vocabulary, stem
from bot.judge.sentences import sentences

# Part of the cache's key: raise it with any change to how texts are compared or fitted.
_METHOD = 2
_RIDGE = 0.15
_STRIP = 128
_FORMAT_BIAS = 0.15
_COMMON = 3


class Ranking(NamedTuple):
    results: tuple[EntryResult, ...]
    # An entry scores about 1 for one of its own asks and about 0 for another's.
    # These are how far the best one is ahead of the next, and ahead of "off topic".
    lead: float
    on_topic: float
    # The similarity of the closest text of any entry, and of the closest sentence of a rule.
    nearest: float
    nearest_sentence: float


class _TrainingText(NamedTuple):
    text: str
    entry: int
    # 0 is the ruling and the points follow. None for a title, an alias or an off-topic example.
    part: int | None = None
    sentence: bool = False


def _training_texts(number: int, entry: RuleEntry) -> Iterator[_TrainingText]:
    yield from (_TrainingText(name, number) for name in (entry.title, *entry.aliases))
    parts = [(entry.ruling, entry.asks), *((point.text, point.asks) for point in entry.points)]
    for part, (text, asks) in enumerate(parts):
        yield from (_TrainingText(sentence, number, part, sentence=True) for sentence in sentences(text))
        yield from (_TrainingText(ask, number, part) for ask in asks)


class Ranker:
    def __init__(
        self,
        entries: Iterable[RuleEntry],
        slang: Mapping[str, str],
        off_topic: Sequence[str],
        embedder: Embedder | None,
        cache: Cache,
    ) -> None:
        self._entries = list(entries)
        self._embedder = embedder
        examples = [example for number, entry in enumerate(self._entries) for example in _training_texts(number, entry)]
        self._on_topic = len(examples)
        examples += [_TrainingText(text, len(self._entries)) for text in off_topic]
        self._owners = np.array([example.entry for example in examples])
        self._parts = np.array([-1 if example.part is None else example.part for example in examples])
        self._is_sentence = np.array([example.sentence for example in examples])
        self.vocabulary = Vocabulary((example.text for example in examples), slang)
        self._texts = texts = [self.vocabulary.translate(example.text) for example in examples]
        self.stems = frozenset(stem(word) for text in texts for word in text.split())
        self.term_weights = TermWeights(texts)
        vectors = cache.vectors("entries", texts, embedder) if embedder else None
        self._index = Index(map(self.term_weights.weigh, texts), vectors)
        model, mode = (embedder.fingerprint, "votes") if embedder else ("", "lexical-votes")
        key = digest([*texts, str(self._owners.tolist()), str(self._parts.tolist()), model, str(_METHOD)])
        # On a busy machine numpy's threads wait on each other, and the fit takes ten times as long.
        with threadpool_limits(1):
            # For each text, how strongly similarity to it speaks for or against each entry, and each part of its own.
            self._entry_votes = cache.array(f"entry-{mode}", key, lambda: self._fit_entries(texts))
            self._part_votes = cache.array(f"part-{mode}", key, lambda: self._fit_parts(texts))

    def phrase(self, text: str, *also_words: frozenset[str]) -> Phrase:
        """A question made ready to compare. Spelling repair leaves `also_words` alone."""
        embedder = self._embedder

        def is_word(word: str) -> bool:
            return any(word in words for words in also_words) or bool(embedder and embedder.knows(word))

        plain = self.vocabulary.translate(self.vocabulary.repair(text, is_word, wary=not embedder))
        return Phrase(self.term_weights.weigh(plain), embedder.embed(plain) if embedder else None)

    def rank(self, phrase: Phrase, format: str | None) -> Ranking:
        alike = self._index.similarity(phrase)
        *scores, off_topic = np.einsum("i,ij->j", self._kernel(alike), self._entry_votes).tolist()
        on_topic = max(scores) - off_topic
        for number, entry in enumerate(self._entries):
            if format and format not in entry.formats:
                scores[number] -= _FORMAT_BIAS
            elif entry.formats == (format,):
                scores[number] += _FORMAT_BIAS
        best = sorted(range(len(scores)), key=lambda number: -scores[number])[:3]
        return Ranking(
            tuple(self._result(number, alike) for number in best),
            lead=scores[best[0]] - max([off_topic, *(scores[number] for number in best[1:])]),
            on_topic=on_topic,
            nearest=float(alike[: self._on_topic].max()),
            nearest_sentence=float(alike[self._is_sentence].max()),
        )

    def entries_saying(self, phrase: Phrase, least: float) -> set[str]:
        """The ids of the entries whose ruling or points have a sentence at least so similar to the phrase."""
        close = self._is_sentence & (self._index.similarity(phrase) >= least)
        return {self._entries[number].id for number in self._owners[close].tolist()}

    def is_common(self, name: str) -> bool:
        """Whether the name, as a title key, is an entry's own or is used in the rules of several entries."""
        return name in self._names or sum(f" {name} " in text for text in self._wording) > _COMMON

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(titles.key(name) for entry in self._entries for name in (entry.title, *entry.aliases))

    @cached_property
    def _wording(self) -> list[str]:
        texts = (" ".join((entry.ruling, *(point.text for point in entry.points))) for entry in self._entries)
        return [f" {titles.key(text)} " for text in texts]

    def phrases_of(self, entry: RuleEntry) -> list[Phrase]:
        """The entry's names and the sentences of its ruling and points, ready to compare."""
        own = (self._owners == self._entries.index(entry)) & (self._is_sentence | (self._parts < 0))
        vectors = self._index.vectors
        return [
            Phrase(self.term_weights.weigh(self._texts[row]), None if vectors is None else vectors[row])
            for row in np.flatnonzero(own).tolist()
        ]

    def point_of(self, entry: RuleEntry, phrase: Phrase) -> EntryResult:
        return self._result(self._entries.index(entry), self._index.similarity(phrase))

    def _result(self, number: int, alike: Floats) -> EntryResult:
        entry, rows = self._entries[number], self._owners == number
        part = int((alike[rows] @ self._part_votes[rows, : len(entry.points) + 1]).argmax())
        return EntryResult(entry, part - 1 if part else None)

    def _kernel(self, alike: Floats) -> Floats:
        # Squaring lets one close text outweigh many loose ones. Wording alone is seldom close, so some stays linear.
        return alike * (alike if self._embedder else alike + np.float32(0.2))

    def _fit_entries(self, texts: Sequence[str]) -> Floats:
        strips = (
            self._kernel(self._index.among(list(map(self.term_weights.weigh, texts[start : start + _STRIP])), start))
            for start in range(0, len(texts), _STRIP)
        )
        return ridge.fit(strips, np.eye(len(self._entries) + 1, dtype=np.float32)[self._owners], _RIDGE)

    def _fit_parts(self, texts: Sequence[str]) -> Floats:
        width = 1 + max(len(entry.points) for entry in self._entries)
        votes = np.zeros((len(texts), width), dtype=np.float32)
        vectors = self._index.vectors
        for number in range(len(self._entries)):
            rows = np.flatnonzero((self._owners == number) & (self._parts >= 0))
            own = [self.term_weights.weigh(texts[row]) for row in rows.tolist()]
            kernel = Index(own, None if vectors is None else vectors[rows]).among(own, 0)
            targets = np.eye(width, dtype=np.float32)[self._parts[rows]]
            # A point with few asks would otherwise lose to one with many.
            votes[rows] = ridge.fit([kernel], targets / np.sqrt(targets.sum(axis=0).clip(1)), _RIDGE)
        return votes
