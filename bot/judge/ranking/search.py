"""Answering a question from the rule entries, house rulings and imported documents together."""

import re
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.judge.answer import Answer, AnswerOutcome, EntryResult, Passage, Result
from bot.judge.entries import RuleEntry
from bot.judge.model import Embedder, Floats
from bot.judge.ranking.cache import Cache
from bot.judge.ranking.passages import Passages
from bot.judge.ranking.ranker import Ranker, Ranking
from bot.judge.ranking.similarity import Index, Phrase
from bot.judge.ranking.titles import key
from bot.judge.ranking.uncovered import is_uncovered
from bot.judge.sentences import sentences


class Thresholds(NamedTuple):
    """The scores at which the outcome changes. docs/search.md says how they were chosen."""

    covered: float  # Ranking.on_topic, below which the rules don't cover it
    sure: float  # Ranking.lead, from which the answer is sure
    hint: float  # a house ruling's score, from which it is offered where no entry is sure
    related: float  # a passage's score, from which it is offered
    answers: float  # a passage's score, from which it can be the one answer
    like_link: float  # similarity to a linked question, from which the link is offered
    same_as_link: float  # and from which it is followed


WITH_MODEL = Thresholds(
    covered=0.03, sure=0.35, hint=0.29, related=0.42, answers=0.55, like_link=0.62, same_as_link=0.85
)
LEXICAL = Thresholds(covered=0.02, sure=0.35, hint=0.17, related=0.30, answers=0.40, like_link=0.45, same_as_link=0.80)
# A difference in similarity that means something.
_MARGIN = 0.1
_NUMBERING = re.compile(r"^\d+[a-z]?[.)]+")
_CANDIDATES = 8
_FEW_WORDS = 2
_MAX_SENTENCES = 24  # of one passage; a section is stored in parts of 1,500 characters
_MAX_OVERRIDES = 3  # of each kind


class Search:
    def __init__(self, ranker: Ranker, embedder: Embedder | None, cache: Cache, documents: Sequence[Passage]) -> None:
        self._ranker, self._embedder, self._cache = ranker, embedder, cache
        self._limits = WITH_MODEL if embedder else LEXICAL
        self._documents = Passages(tuple(documents), ranker, self._embed_documents)
        self._documents_lock = threading.Lock()
        self._vector = lru_cache(maxsize=4096)(embedder.embed) if embedder else None
        self._house = lru_cache(maxsize=16)(lambda rulings: Passages(rulings, ranker, self._embed))
        self._entries_of = lru_cache(maxsize=1024)(self._find_entries_of)
        self._links = lru_cache(maxsize=16)(self._index_links)

    def ask(
        self,
        query: str,
        format: str | None,
        documents: Sequence[Passage],
        house: tuple[Passage, ...],
        links: Mapping[str, RuleEntry | Passage],
    ) -> Answer:
        imported, rulings = self._imported(documents), self._house(house)
        phrase = self._ranker.phrase(query, imported.words, rulings.words)
        ranking = self._ranker.rank(phrase, format)
        # An import or a house ruling may still cover what no entry does.
        answer = Answer(AnswerOutcome.NOT_COVERED) if is_uncovered(query) else self._from_entries(ranking)
        close, named = imported.best(phrase, _CANDIDATES, format), imported.named(query, phrase, format)
        if named and named[0][1] >= max(self._limits.related, close[0][1] - _MARGIN):
            answer = self._with_named(answer, ranking, _latest(named), named[0][1])
        elif close:
            answer = self._with_document(answer, ranking, _latest(close), close[0][1])
        answer = self._with_house_rulings(answer, ranking, rulings.best(phrase, 2))
        answer = self._with_links(answer, phrase, links) if links else answer
        if answer.unsure and answer.results == ranking.results and _is_ambiguous(query, ranking):
            return Answer(AnswerOutcome.CHOICES, answer.results)
        return answer

    def point_of(self, entry: RuleEntry, query: str) -> EntryResult:
        return self._ranker.point_of(entry, self._ranker.phrase(query))

    def overrides(
        self,
        entry: RuleEntry,
        query: str,
        house: tuple[Passage, ...],
        later: Sequence[Passage],
        documents: Sequence[Passage],
    ) -> tuple[Passage, ...]:
        """The house rulings that bear most on the entry, then the `later` passages that do, the latest first."""
        rulings = self._bearing_on(entry, query, self._house(house), house)
        updates = self._bearing_on(entry, query, self._imported(documents), later)
        # Every version has its closest passage shown before any has a second.
        closest = {passage.version: passage for passage in reversed(updates)}
        updates.sort(key=lambda passage: (passage is not closest[passage.version], -float(passage.version)))
        return *rulings[:_MAX_OVERRIDES], *sorted(updates[:_MAX_OVERRIDES], key=lambda one: -float(one.version))

    def _bearing_on(self, entry: RuleEntry, query: str, among: Passages, wanted: Sequence[Passage]) -> list[Passage]:
        """Those of the wanted passages that bear on any part of the entry or answer the query, the closest first."""
        if not wanted:
            return []
        scores = np.max([among.scores(phrase) for phrase in self._ranker.phrases_of(entry)], axis=0)
        asked = among.scores(self._ranker.phrase(query, among.words)) if query else 0 * scores
        names, ids = {key(name) for name in (entry.title, *entry.aliases)}, {passage.id for passage in wanted}
        rows = [row for row in np.argsort(-(scores + asked), kind="stable") if among.passages[row].id in ids]
        named, close = [], []
        for place, row in enumerate(rows):
            passage = among.passages[row]
            if key(_NUMBERING.sub("", passage.title)) in names:
                named.append(passage)
            elif place < _CANDIDATES and (
                asked[row] >= self._limits.answers
                or f" {key(entry.title)} " in f" {key(passage.text)} "
                or (scores[row] >= self._limits.hint and entry.id in self._entries_of(passage))
            ):
                close.append(passage)
        return named + close

    def official(self, result: EntryResult, documents: Sequence[Passage], format: str | None) -> Passage | None:
        imported = self._imported(documents)
        scores = imported.scores(self._ranker.phrase(f"{result.title} {result.rule}"), format)
        sections = tuple(key(source.section) for source in result.entry.sources)
        for row, passage in enumerate(imported.passages):
            heading = key(_NUMBERING.sub("", passage.title))
            if not (passage.applies_in(format) and _is_current_for(passage, result.entry)):
                scores[row] = 0
            elif f" {key(result.title)} " in f" {heading} ":
                scores[row] += 3 * _MARGIN
            elif heading.startswith(sections[0]):
                scores[row] += 2 * _MARGIN
            elif heading.startswith(sections):
                scores[row] += _MARGIN
        return imported.passages[int(scores.argmax())] if scores.max() >= self._limits.answers else None

    def _find_entries_of(self, passage: Passage) -> set[str]:
        """The ids of the entries that a sentence of the passage would get as a question, or that have one like it."""
        found = set()
        for sentence in list(sentences(passage.text))[:_MAX_SENTENCES]:
            phrase = self._ranker.phrase(sentence)
            found |= {result.id for result in self._from_entries(self._ranker.rank(phrase, None)).results[:1]}
            found |= self._ranker.entries_saying(phrase, self._limits.answers)
        return found

    def _from_entries(self, ranking: Ranking) -> Answer:
        if ranking.on_topic < self._limits.covered:
            return Answer(AnswerOutcome.NOT_COVERED)
        return Answer(AnswerOutcome.ANSWER, ranking.results, unsure=ranking.lead < self._limits.sure)

    def _with_document(self, answer: Answer, ranking: Ranking, passage: Passage, score: float) -> Answer:
        """The answer with the passage if it is close. It never displaces a sure entry, which may be newer."""
        least = self._limits.related if answer.results else self._limits.related + _MARGIN
        if score < max(least, ranking.nearest):
            return answer
        clearly = score >= max(self._limits.answers, ranking.nearest + _MARGIN)
        if answer.sure:
            return _offer(answer, passage, place=1) if clearly else answer
        return _offer(answer, passage, sure=True) if clearly else _offer(answer, passage, place=1)

    def _with_named(self, answer: Answer, ranking: Ranking, passage: Passage, score: float) -> Answer:
        """The answer with the passage on a card or term that the query names. No entry has as much on it."""
        if answer.sure:
            return _offer(answer, passage, place=1) if score >= ranking.nearest - 2 * _MARGIN else answer
        if score >= max(self._limits.answers, ranking.nearest + _MARGIN):
            return _offer(answer, passage, sure=True)
        return _offer(answer, passage, place=int(score < ranking.nearest - _MARGIN / 2))

    def _with_house_rulings(self, answer: Answer, ranking: Ranking, found: list[tuple[Passage, float]]) -> Answer:
        """The answer with the close house rulings. They outrank the rules, so one that is about as close is offered."""
        limits, rule = self._limits, ranking.nearest_sentence
        for ruling, score in reversed(found):
            if score >= max(limits.related, rule - _MARGIN / 2):
                answer = _offer(answer, ruling, place=int(score < rule))
            elif score >= max(limits.hint, rule - _MARGIN) and not answer.sure:
                answer = _offer(answer, ruling, place=1)
        rival = max([rule, *(score for _, score in found[1:])])
        if found and found[0][1] >= max(limits.answers, rival + 2.5 * _MARGIN):
            return Answer(AnswerOutcome.ANSWER, answer.results)
        return answer

    def _with_links(self, answer: Answer, phrase: Phrase, links: Mapping[str, RuleEntry | Passage]) -> Answer:
        alike = self._links(tuple(links)).similarity(phrase)
        if alike.max() < self._limits.like_link:
            return answer
        target = list(links.values())[int(alike.argmax())]
        agreed = answer.sure and answer.results[0].id == target.id
        result = self._ranker.point_of(target, phrase) if isinstance(target, RuleEntry) else target
        return _offer(answer, result, sure=agreed or bool(alike.max() >= self._limits.same_as_link))

    def _imported(self, documents: Sequence[Passage]) -> Passages:
        with self._documents_lock:
            if documents is not self._documents.passages and tuple(documents) != self._documents.passages:
                self._documents = Passages(tuple(documents), self._ranker, self._embed_documents)
            return self._documents

    def _index_links(self, questions: tuple[str, ...]) -> Index:
        texts = [self._ranker.vocabulary.translate(question) for question in questions]
        return Index(map(self._ranker.term_weights.weigh, texts), self._embed(texts))

    def _embed_documents(self, texts: Sequence[str]) -> Floats | None:
        return self._cache.vectors("documents", texts, self._embedder) if self._embedder else None

    def _embed(self, texts: Sequence[str]) -> Floats | None:
        """Vectors for a server's own texts. They are not cached on disk, where they would outlast a deletion."""
        return np.array([self._vector(text) for text in texts]) if self._vector else None


def _is_ambiguous(query: str, ranking: Ranking) -> bool:
    """Whether a word or two fit several entries alike. A longer question that does so still has a best guess."""
    return len(key(query).split()) <= _FEW_WORDS and ranking.lead < _MARGIN


def _offer(answer: Answer, result: Result, *, sure: bool = False, place: int = 0) -> Answer:
    results = [other for other in answer.results if other.id != result.id]
    results.insert(place, result)
    return Answer(AnswerOutcome.ANSWER, tuple(results[:3]), unsure=not sure)


def _is_current_for(passage: Passage, entry: RuleEntry) -> bool:
    """Whether the passage's document is of the entry's format, and no older than the entry's last change."""
    if passage.type_one or (passage.formats == ("master",)) != (entry.rests_on == "master"):
        return False
    return not passage.version or all(float(passage.version) >= float(change.version) for change in entry.changes)


def _latest(close: Sequence[tuple[Passage, float]]) -> Passage:
    """The closest passage, or one under the same heading in a later version that is about as close."""
    best, top = close[0]
    same = [one for one, score in close if key(one.title) == key(best.title) and score >= top - 2 * _MARGIN > 0]
    return max(same, key=lambda one: float(one.version or 0), default=best) if best.version else best
