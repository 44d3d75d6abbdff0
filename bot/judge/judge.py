"""The judge. Names are looked up at once; the model and the index are loaded by the first real question."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.errors import UserError
from bot.judge.answer import MAX_QUERY, Answer, AnswerOutcome, ChangeList, EntryResult, Passage, Result
from bot.judge.changes import ChangesAsked, changes_asked
from bot.judge.entries import Rulebook, RuleEntry, load_off_topic, load_rulebook, load_slang
from bot.judge.ranking.titles import SearchNames, TitleIndex, key, names_of
from bot.judge.ranking.uncovered import is_uncovered
from bot.text import fold

if TYPE_CHECKING:
    from bot.judge.model import Embedder
    from bot.judge.ranking.search import Search

log = logging.getLogger(__name__)

# About what loading takes from a warm cache.
_LOAD_WAIT_SECONDS = 3.0


class Judge:
    """Safe to share between threads. All but `suggest` may block, so keep them off the event loop."""

    def __init__(
        self,
        cache: Path | None,
        model: Path | None = None,
        *,
        use_model: bool = True,
        documents: Callable[[], Sequence[Passage]] = tuple,
        rulebook: Rulebook | None = None,
    ) -> None:
        self.rulebook = rulebook or load_rulebook()
        self._cache, self._model, self._use_model, self._documents = cache, model, use_model, documents
        self._titles = TitleIndex((entry, names_of(entry)) for entry in self.rulebook)
        self._version = max(map(float, self.rulebook.versions()), default=0.0)
        self._search: Search | None = None
        self._wording_only: Search | None = None
        self._model_failed = False
        self._loading, self._loading_wording_only = threading.Lock(), threading.Lock()

    def warm(self) -> bool:
        """Loads everything now. False if the model failed to load: each later call tries again, and holds up nobody."""
        if self._model_failed:
            from bot.judge.model import load_model

            try:
                self._search = self._search_with(load_model(self._model))
            except UserError:
                return False
            self._model_failed = False
        self._ready(wait=True)
        return not self._model_failed

    def ask(
        self,
        query: str,
        format: str | None = None,
        *,
        house: Sequence[Passage] = (),
        links: Mapping[str, str] | None = None,
    ) -> Answer:
        """The answer. `house` is one server's rulings; `links` maps its judges' questions to their answers' ids."""
        answer = self._answer(query.strip(), format, tuple(house), links or {})
        if answer.changes or not answer.results or not isinstance(first := answer.results[0], EntryResult):
            return answer
        asked = "" if answer.by_name else query
        first = replace(first, overrides=self.overrides(first.id, format, house=house, query=asked))
        results = {result.id: result for result in (first, *first.updates[:1], *answer.results[1:])}
        return replace(answer, results=tuple(results.values())[:3])

    def overrides(
        self, entry_id: str, format: str | None = None, *, house: Sequence[Passage] = (), query: str = ""
    ) -> tuple[Passage, ...]:
        """The house rulings that bear on an entry, then the imported updates that are later than it, latest first.

        With the `query` that led to the entry, one that answers the query counts too.
        """
        entry, documents = self.rulebook.get(entry_id), self._documents()
        later = [passage for passage in self._later(documents) if passage.applies_in(format)]
        if entry is None or not (later or house):
            return ()
        return self._ready().overrides(entry, query, tuple(house), later, documents)

    def changes(self, version: str = "", format: str | None = None) -> ChangeList:
        """What one update changed, or every update: a later import's sections, then the entries."""
        later = [passage for passage in self._later(self._documents()) if passage.applies_in(format)]
        later.sort(key=lambda passage: -float(passage.version))
        results: list[Result] = [passage for passage in later if version in ("", passage.version)]
        results += [EntryResult(entry, changed_in=one.version) for entry, one in self.rulebook.changes(version or None)]
        known = dict.fromkeys([*(passage.version for passage in later), *self.rulebook.versions()])
        return ChangeList(version, tuple(results), tuple(known))

    def suggest(
        self, prefix: str, format: str | None = None, *, house: Sequence[Passage] = (), limit: int = 25
    ) -> list[RuleEntry | Passage]:
        """Titles for autocomplete. Before anything is typed, those of the format come first."""
        prefix = prefix[:100]
        entries = self._titles.suggest(prefix, len(self.rulebook))
        if format and not fold(prefix):
            entries.sort(key=lambda entry: format not in entry.formats)
        rulings = _passage_titles(tuple(house)).suggest(prefix, max(limit // 2, limit - len(entries)))
        found: list[RuleEntry | Passage] = [*rulings, *entries]
        return found[:limit]

    def is_name(self, query: str) -> bool:
        """Whether the query is an entry's id, title or alias."""
        return bool(self.rulebook.get(query) or self._titles.exact(query))

    def official(self, entry: RuleEntry, point: int | None = None, format: str | None = None) -> Passage | None:
        """The passage of an imported document that says what this entry, or this point of it, says."""
        documents = self._documents()
        return self._ready().official(EntryResult(entry, point), documents, format) if documents else None

    def _answer(self, query: str, format: str | None, house: tuple[Passage, ...], links: Mapping[str, str]) -> Answer:
        if len(query) > MAX_QUERY:
            raise UserError(f"That question is over {MAX_QUERY} characters. Ask it more briefly.")
        if not query:
            raise UserError("Ask a question or name a rule, such as “pending attack damage”.")
        documents = self._documents()
        if found := self._by_id(query, (*house, *documents)):
            return self._named([found])
        if not fold(query):
            return Answer(AnswerOutcome.NOT_COVERED)
        linked = {fold(asked): found for asked, to in links.items() if (found := self._by_id(to, house))}
        if found := linked.get(fold(query)):
            result = self._ready().point_of(found, query) if isinstance(found, RuleEntry) else found
            return Answer(AnswerOutcome.ANSWER, (result,))
        if answer := self._by_name(query, _passage_titles(house)):
            return answer
        if asked := changes_asked(query, self.changes("", format).known):
            return self._what_changed(asked, format)
        answer = self._ready().ask(query, format, documents, house, linked)
        return answer if is_uncovered(query) else self._or_garbled_title(query, answer)

    def _what_changed(self, asked: ChangesAsked, format: str | None) -> Answer:
        listed = self.changes(asked.version, format)
        found = None
        if asked.topic and listed.results:
            found = self._by_name(asked.topic, _passage_titles(()))
            found = found or self._ready().ask(asked.topic, format, self._documents(), (), {})
        if found and found.results:
            results = [replace(r, changed_in=asked.version) if isinstance(r, EntryResult) else r for r in found.results]
            if not found.sure:
                results.sort(key=lambda result: result.id not in {one.id for one in listed.results})
            return replace(found, results=tuple(results))
        if found and not asked.version:
            return found
        first = tuple({result.id: result for result in listed.results}.values())[:3]
        return Answer(AnswerOutcome.ANSWER if first else AnswerOutcome.NOT_COVERED, first, changes=listed)

    def _later(self, documents: Sequence[Passage]) -> list[Passage]:
        """The passages of updates that are later than any that the entries know."""
        return [passage for passage in documents if float(passage.version or 0) > self._version]

    def _by_id(self, wanted: str, passages: Sequence[Passage]) -> RuleEntry | Passage | None:
        return self.rulebook.get(wanted) or next((passage for passage in passages if passage.id == wanted), None)

    def _by_name(self, query: str, rulings: TitleIndex[Passage]) -> Answer | None:
        exact: list[RuleEntry | Passage] = [*rulings.exact(query), *self._titles.exact(query)]
        if exact:
            return self._named(exact, query)
        # A short word may be another word altogether: "phone" is one slip from "prone".
        sure = len(key(query)) >= 8
        mistyped: list[RuleEntry | Passage] = [*rulings.mistyped(query), *self._titles.mistyped(query)]
        if mistyped:
            return self._named(mistyped, sure=sure)
        begun: list[RuleEntry | Passage] = [*rulings.begun(query), *self._titles.begun(query)]
        return self._named(begun, query, sure=sure) if 0 < len(begun) <= 3 else None

    def _or_garbled_title(self, query: str, answer: Answer) -> Answer:
        """The answer, with any title that the query resembles put first unless the judge is sure."""
        if answer.outcome is AnswerOutcome.NOT_COVERED:
            entries = self._titles.begun(query) or self._titles.resembling(query, 0.7)
            return self._named(entries, sure=False) if entries else answer
        if not answer.sure and isinstance(answer.results[0], EntryResult):
            for entry in self._titles.resembling(query, 0.78):
                others = [result for result in answer.results if result.id != entry.id]
                return Answer(AnswerOutcome.ANSWER, (EntryResult(entry), *others[:2]), unsure=True)
        return answer

    def _named(self, named: Sequence[RuleEntry | Passage], name: str = "", *, sure: bool = True) -> Answer:
        """One answer, unless several entries or several house rulings have the name. A house ruling leads its entry."""
        results = [EntryResult(f, _point_about(f, name)) if isinstance(f, RuleEntry) else f for f in named]
        entries = [found for found in named if isinstance(found, RuleEntry)]
        if len(named) > 1 and not (len(named) == 2 and len(entries) == 1 and key(named[0].title) == key(name)):
            return Answer(AnswerOutcome.CHOICES, tuple(results[:3]))
        by_name = sure and len(named) == 1
        if by_name and entries:
            results += map(EntryResult, self.rulebook.related(entries[0]))
        return Answer(AnswerOutcome.ANSWER, tuple(results[:3]), unsure=not sure, by_name=by_name)

    def _ready(self, *, wait: bool = False) -> "Search":
        """The loaded search, or one by wording alone while another thread is still loading the model."""
        patience = 0 if self._wording_only else _LOAD_WAIT_SECONDS
        if not self._loading.acquire(timeout=-1 if wait or not self._use_model else patience):
            with self._loading_wording_only:
                self._wording_only = self._wording_only or self._load(use_model=False)
                return self._wording_only
        try:
            if self._search is None:
                if not self._use_model:
                    log.info("The search model is off, so the judge matches by wording alone.")
                self._search = self._load(self._use_model)
            self._wording_only = None
            return self._search
        finally:
            self._loading.release()

    def _load(self, use_model: bool) -> "Search":
        from bot.judge.model import ModelUnsupported, load_model

        embedder = None
        try:
            embedder = load_model(self._model) if use_model else None
        except UserError as error:
            log.warning("%s The judge matches by wording alone.", error)
            self._model_failed = not isinstance(error, ModelUnsupported)
        return self._search_with(embedder)

    def _search_with(self, embedder: "Embedder | None") -> "Search":
        from bot.judge.ranking.cache import Cache
        from bot.judge.ranking.ranker import Ranker
        from bot.judge.ranking.search import Search

        cache = Cache(self._cache)
        ranker = Ranker(self.rulebook, load_slang(), load_off_topic(), embedder, cache)
        return Search(ranker, embedder, cache, self._documents())


@lru_cache(maxsize=64)
def _passage_titles(passages: tuple[Passage, ...]) -> TitleIndex[Passage]:
    return TitleIndex((passage, SearchNames(passage.title)) for passage in passages)


def _point_about(entry: RuleEntry, name: str) -> int | None:
    """The point that defines a name for one part of an entry, such as "Retrieve" in Keywords. Otherwise None."""
    wanted = f" {key(name)}"
    if not name or key(name) in (key(entry.title), key(entry.id)):
        return None
    texts = [f" {key(text)}" for text in (entry.ruling, *(point.text for point in entry.points))]
    found = [(text.find(wanted), part) for part, text in enumerate(texts) if wanted in text]
    part = min(found)[1] if found else 0
    return part - 1 if part else None
