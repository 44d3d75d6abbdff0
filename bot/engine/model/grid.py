"""The 3×3 grid, as a set of nine bits."""

from collections.abc import Iterable

from bot.vocabulary import SQUARES

Grid = int

FULL: Grid = 0b111111111
UPPER: Grid = 0b000000111

_SPOKEN = tuple(f"{row} {column}" for row in ("upper", "middle", "lower") for column in ("left", "center", "right"))
_NAMES = tuple(", ".join(name for i, name in enumerate(_SPOKEN) if grid >> i & 1) for grid in range(FULL + 1))


def is_square(word: str) -> bool:
    return word.upper() in SQUARES or word.lower() == "all"


def of(squares: Iterable[str]) -> Grid:
    """The grid of squares such as `UL`, or of `all`."""
    return sum({1 << i for word in squares for i, name in enumerate(SQUARES) if word.upper() in (name, "ALL")})


def each_square(grid: Grid) -> list[Grid]:
    return [1 << i for i in range(len(SQUARES)) if grid >> i & 1]


def write(grid: Grid) -> str:
    return "all" if grid == FULL else " ".join(name for i, name in enumerate(SQUARES) if grid >> i & 1)


def names(grid: Grid) -> str:
    return "every square" if grid == FULL else _NAMES[grid] or "no square"
