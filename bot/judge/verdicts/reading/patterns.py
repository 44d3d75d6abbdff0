"""Finding runs of tags in a question.

A pattern is tags with spaces between them. `a|b` is either, `a:x` needs that value, `a?` may be missing, `n=a` names
the token and `>a` leaves it in the question. `$` is the end of a clause. Small words may stand between any two.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.judge.verdicts.facts import Seat
from bot.judge.verdicts.reading.tokens import Token

SMALL = frozenset(
    [
        "be",
        "do",
        "have",
        "get",
        "the",
        "a",
        "to",
        "on",
        "in",
        "of",
        "for",
        "with",
        "from",
        "as",
        "only",
        "too",
        "it",
        "who",
        "whose",
        "turn",
        "now",
    ]
)
BREAKS = frozenset((".", ",", "and", "then", "but", "if", "after"))


class _Item(NamedTuple):
    name: str
    tags: frozenset[str]
    optional: bool
    stays: bool

    def fits(self, token: Token) -> bool:
        return token.tag in self.tags or f"{token.tag}:{token.value}" in self.tags


class Found(NamedTuple):
    place: int  # Of its first token. Once it is taken out, that is where something can be put in its stead.
    tokens: dict[str, Token]
    seat: Seat | None  # Whom its clause, or else its sentence, last spoke of.

    def __contains__(self, name: object) -> bool:
        return name in self.tokens

    def token(self, name: str) -> Token:
        return self.tokens[name]

    def number(self, name: str = "n", default: int = 1) -> int:
        return self.tokens[name].number if name in self.tokens else default

    def value(self, name: str) -> str:
        return self.tokens[name].value if name in self.tokens else ""


def take(tokens: list[Token], *patterns: str) -> Iterator[Found]:
    """Takes each match out of the list, as it is yielded."""
    for pattern in patterns:
        items, place = _compiled(pattern), 0
        while place < len(tokens):
            if matched := _match(tokens, place, items, first=True):
                named = {item.name: token for item, token in matched if item.name}
                found = Found(place, named, seat_at(tokens, place))
                taken = [token for item, token in matched if not item.stays]
                tokens[:] = [token for token in tokens if token not in taken]
                yield found
                place += matched[0][0].stays
            else:
                place += 1


def drop(tokens: list[Token], *patterns: str) -> bool:
    return bool(list(take(tokens, *patterns)))


def swap(tokens: list[Token], tag: str, *patterns: str) -> None:
    """Puts one token of this tag in place of each match. It has the value of the token named `n`."""
    for found in take(tokens, *patterns):
        tokens.insert(found.place, Token(tag, " ".join(one.text for one in found.tokens.values()), found.value("n")))


def has(tokens: list[Token], *patterns: str) -> bool:
    return any(_match(tokens, place, _compiled(one), True) for one in patterns for place in range(len(tokens)))


def tagged(tokens: Iterable[Token], *tags: str) -> list[Token]:
    return [token for token in tokens if token.tag in tags]


def seat_of(token: Token) -> Seat:
    return "B" if token.value == "B" else "A"


def seat_at(tokens: list[Token], place: int) -> Seat | None:
    for token in reversed(tokens[: place + 1]):
        if token.tag in ("who", "whose"):
            return seat_of(token)
        if token.tag == ".":
            break
    return None


def clauses(tokens: list[Token]) -> list[list[Token]]:
    """Each begins with the marks and joining words that come before it."""
    found: list[list[Token]] = [[]]
    for token in tokens:
        if token.tag in BREAKS and any(one.tag not in BREAKS for one in found[-1]):
            found.append([])
        found[-1].append(token)
    return found


@cache
def _compiled(pattern: str) -> tuple[_Item, ...]:
    items = []
    for word in pattern.split():
        name, _, tags = word.lstrip(">").removesuffix("?").rpartition("=")
        options = BREAKS if tags == "$" else frozenset(tags.split("|"))
        items.append(_Item(name, options, word.endswith("?"), word.startswith(">") or tags == "$"))
    return tuple(items)


def _match(tokens: list[Token], place: int, items: tuple[_Item, ...], first: bool) -> list[tuple[_Item, Token]] | None:
    if not items:
        return []
    item = items[0]
    for at in range(place, len(tokens)):
        if item.fits(tokens[at]) and (rest := _match(tokens, at + 1, items[1:], False)) is not None:
            return [(item, tokens[at]), *rest]
        if first or tokens[at].tag not in SMALL:
            break
    return _match(tokens, place, items[1:], first) if item.optional else None
