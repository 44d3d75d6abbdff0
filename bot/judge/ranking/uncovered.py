"""Questions that no entry answers, told by their words: "who goes first in chess" reads just like one of ours."""

from collections.abc import Iterable

from bot.judge.entries import load_uncovered_terms
from bot.text import fold


def is_uncovered(query: str) -> bool:
    """Whether the query is about another game, or about a subject on which the sources are silent."""
    terms, words = load_uncovered_terms(), f" {fold(query)} "

    def has(group: Iterable[str]) -> bool:
        return any(f" {term} " in words for term in group)

    return has(terms.silent) or (has(terms.other_games) and not has(terms.comparisons))
