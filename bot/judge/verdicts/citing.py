"""Which point of an entry a verdict rests on."""

from bot.judge.entries import RuleEntry
from bot.judge.verdicts.verdict import Verdict
from bot.text import fold

_SHORTEST_WORD = 4
_STEM = 5  # Letters, so that "blocked" meets "blocks".
_LEAST_SHARE = 0.6


def point_behind(verdict: Verdict, entry: RuleEntry) -> int | None:
    """The point that has most of the working's words. None where the ruling itself does as well."""
    wanted = _words(" ".join(verdict.finding.reasons))
    texts = [entry.ruling, *(point.text for point in entry.points)]
    shared = [len(wanted & _words(text)) for text in texts]
    best = max(range(len(texts)), key=lambda place: (shared[place], not place, -len(texts[place])))
    return best - 1 if best and shared[best] >= _LEAST_SHARE * len(wanted) else None


def _words(text: str) -> set[str]:
    return {word[:_STEM] for word in fold(text).split() if len(word) >= _SHORTEST_WORD or word.isdigit()}
