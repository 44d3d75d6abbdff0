"""Searching imported documents and house rulings, which come with no asks to learn from."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from bot.judge.answer import Passage
from bot.judge.model import Floats
from bot.judge.ranking.ranker import Ranker
from bot.judge.ranking.similarity import Index, Phrase
from bot.judge.ranking.titles import key
from bot.judge.sentences import split
from bot.text import fold

_PIECE = 200
_AFTER_NAME = re.compile(r"(?: ?[(\[:]| [-–]|[-–] | [Aa]nd ).*")
# A word that a passage has and no entry has, such as next year's keyword, is the best sign that only it answers.
_NEW_WORD_BONUS = 0.15


class Passages:
    def __init__(
        self, passages: Sequence[Passage], ranker: Ranker, embed: Callable[[Sequence[str]], Floats | None]
    ) -> None:
        self.passages = passages
        self.words = frozenset(word for passage in passages for word in fold(f"{passage.title} {passage.text}").split())
        self._known = ranker.stems
        self._names = [_name(passage, ranker) for passage in passages]
        pieces = [_pieces(passage) for passage in passages]
        self._starts = np.cumsum([0, *map(len, pieces)])[:-1]
        texts = [ranker.vocabulary.translate(piece) for own in pieces for piece in own]
        self._index = Index(map(ranker.term_weights.weigh, texts), embed(texts) if texts else None)

    def scores(self, phrase: Phrase, format: str | None = None) -> Floats:
        """For each passage, the similarity of its closest piece. One for another format scores 0."""
        if not self.passages:
            return np.zeros(0, dtype=np.float32)
        new_words = {term: 1.0 for term in phrase.weights if term.isalpha() and term not in self._known}
        alike = self._index.similarity(phrase) + _NEW_WORD_BONUS * (self._index.wording(new_words) > 0)
        applies = [passage.applies_in(format) for passage in self.passages]
        return np.asarray(np.maximum.reduceat(alike, self._starts) * applies, dtype=np.float32)

    def named(self, query: str, phrase: Phrase, format: str | None) -> list[tuple[Passage, float]]:
        """The passages about a card or term that the query names, the closest first."""
        words = f" {key(query)} "
        rows = [row for row, name in enumerate(self._names) if name and f" {name} " in words]
        scores = self.scores(phrase, format)
        return sorted(((self.passages[row], float(scores[row])) for row in rows), key=lambda pair: -pair[1])

    def best(self, phrase: Phrase, count: int = 1, format: str | None = None) -> list[tuple[Passage, float]]:
        scores = self.scores(phrase, format)
        return [(self.passages[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:count]]


def _name(passage: Passage, ranker: Ranker) -> str:
    """The card or term that the passage's heading starts with. Empty if the entries commonly use those words."""
    name = key(_AFTER_NAME.sub("", passage.title))
    return name if name and not ranker.is_common(name) else ""


def _pieces(passage: Passage) -> list[str]:
    return [passage.title, *(f"{passage.title} {piece}" for piece in split(passage.text, _PIECE))]
