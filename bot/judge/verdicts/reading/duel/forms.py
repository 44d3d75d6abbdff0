"""A way of asking, as patterns over the asking clause."""

from typing import NamedTuple

from bot.judge.verdicts.facts import Ask, Topic
from bot.judge.verdicts.reading.patterns import has
from bot.judge.verdicts.reading.tokens import Token


class Form(NamedTuple):
    """Each field of patterns has commas between them, and holds if any one of them is found."""

    topic: Topic
    asks: str  # In the clause.
    spends: str = ""  # The tags, with spaces between them, that belong to the asking and tell nothing.
    also: str = ""  # In the clause too.
    unless: str = ""  # Not in the clause.
    given: str = ""  # Anywhere in the question.
    what: str = ""
    inverted: bool = False

    def fits(self, clause: list[Token], question: list[Token]) -> bool:
        words = [*clause, Token(".")]
        wanted = ((words, self.asks), (words, self.also), (question, self.given))
        return all(not patterns or _has(tokens, patterns) for tokens, patterns in wanted) and not _has(
            words, self.unless
        )

    def read(self, clause: list[Token]) -> Ask:
        spend(clause, self.spends)
        return Ask(self.topic, what=self.what, inverted=self.inverted)


def _has(tokens: list[Token], patterns: str) -> bool:
    return has(tokens, *filter(None, patterns.split(", ")))


def spend(clause: list[Token], tags: str) -> None:
    clause[:] = [token for token in clause if token.tag not in tags.split()]
