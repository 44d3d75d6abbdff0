"""Shuffles and dice, from the match's seed and a counter alone, so that anyone can check them afterwards."""

from collections.abc import Iterable
from hashlib import shake_256
from struct import unpack


def _numbers(seed: str, counter: int, count: int) -> tuple[int, ...]:
    # With 64 bits a number, the bias of taking a remainder is below one in 10^16.
    return unpack(f">{count}Q", shake_256(f"{seed}/{counter}".encode()).digest(8 * count))


def roll(seed: str, counter: int, sides: int) -> int:
    return _numbers(seed, counter, 1)[0] % sides + 1


def shuffled(seed: str, counter: int, cards: Iterable[str]) -> tuple[str, ...]:
    """Fisher–Yates, from sorted order so that the order before has no say."""
    pile = sorted(cards)
    for i, number in enumerate(_numbers(seed, counter, len(pile))):
        j = i + number % (len(pile) - i)
        pile[i], pile[j] = pile[j], pile[i]
    return tuple(pile)
