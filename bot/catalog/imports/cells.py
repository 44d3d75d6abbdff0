"""What one cell of a card list means. Each reader raises UserError for a value that it would have to guess."""

import re
from typing import NamedTuple

from bot.catalog.cards import Kind
from bot.errors import UserError
from bot.text import fold
from bot.vocabulary import SQUARES

MAX_COUNT = 99

_YES = {"y", "yes", "true", "x", "1", "✓", "✔", "r", "s"}
_NO = {"", "n", "no", "false", "0", "none", "n a", "na"}
_ROWS = {"upper": "U", "top": "U", "middle": "M", "lower": "L", "bottom": "L"}
_COLUMNS = {"left": "L", "center": "C", "centre": "C", "right": "R"}
_FILLED, _EMPTY = "xX1#■", "oO0._-□"
# The first phrase that a type holds decides, so `Special Attack` is not read as `Attack`.
_KINDS: tuple[tuple[str, Kind], ...] = (
    ("persona", "persona"),
    ("immortal", "persona"),
    ("pre game", "pre-game"),
    ("pregame", "pre-game"),
    ("weapon of choice", "pre-game"),
    ("quickening", "pre-game"),
    ("wound", "wound"),
    ("event", "event"),
    ("edge", "edge"),
    ("illusion", "illusion"),
    ("object", "object"),
    ("location", "location"),
    ("situation", "situation"),
    ("plot", "situation"),
    ("ally", "situation"),
    ("ranged", "ranged attack"),
    ("special attack", "special attack"),
    ("attack special", "special attack"),
    ("attack", "attack"),
    ("dirty trick", "attack"),
    ("guard", "guard"),
    ("block", "block"),
    ("dodge", "dodge"),
    ("weapon", "pre-game"),
)
_TRAITS = ("ally", "dirty-trick", "martial-arts")


class CardType(NamedTuple):
    kind: Kind
    plot: bool
    traits: tuple[str, ...]


class Restriction(NamedTuple):
    limit: int | None
    reserved: bool
    signature: bool


def card_type(cell: str) -> CardType:
    words = f" {re.sub(r'(persona|immortal|weapon) specific', '', fold(cell))} "
    kind: Kind = next((kind for phrase, kind in _KINDS if f" {phrase} " in words), "unknown")
    return CardType(kind, " plot " in words, tuple(trait for trait in _TRAITS if f" {fold(trait)} " in words))


def is_type(cell: str) -> bool:
    """Whether the cell says a card's type and nothing else. Dodge, Guard and Quickening are titles too."""
    words = [word.removesuffix("s") for word in fold(cell).split()]
    known = {"basic", "card", "generic", *(word for phrase, _ in _KINDS for word in phrase.split())}
    return (
        known.issuperset(words)
        and card_type(" ".join(words)).kind != "unknown"
        and fold(cell) not in ("dodge", "guard", "quickening", "dirty trick")
    )


def is_none(cell: str) -> bool:
    return fold(cell) in _NO


def flag(cell: str) -> bool:
    word = fold(cell) or cell.strip("-–— ")
    if word in _YES or word in ("reserved", "signature", "pre game", "pregame"):
        return True
    if word in _NO:
        return False
    raise UserError("write yes or no")


def count(cell: str) -> int:
    if fold(cell) in _NO and cell.strip("-–— ") not in _YES:
        return 0
    match = re.fullmatch(r"\+?([0-9]{1,2})(?:[.,]0+)?", cell)
    if not match:
        raise UserError(f"write a whole number up to {MAX_COUNT}")
    return int(match[1])


def restriction(cell: str) -> Restriction:
    """Reads `3`, `R`, `R2`, `S1`, `Signature 2`."""
    text = fold(re.sub(r"(?<=[0-9])[.,]0+$", "", cell))
    if text in _NO or text in ("unlimited", "unrestricted"):
        return Restriction(None, False, False)
    parts = re.findall(r"[^\W\d]+|\d+", text)
    numbers = [part for part in parts if re.fullmatch(r"0?[1-9][0-9]?", part)]
    reserved = [part for part in parts if part in ("r", "res", "reserved")]
    signature = [part for part in parts if part in ("s", "sig", "signature", "signatured")]
    if len(numbers) > 1 or len(numbers + reserved + signature) < len(parts) or re.search(r"^-\d|[$€£%]", cell):
        raise UserError("write a number, R for Reserved or S for Signature, such as 3, R or S2")
    return Restriction(int(numbers[0]) if numbers else None, bool(reserved), bool(signature))


def damage(cell: str) -> tuple[int | None, int | None]:
    """Reads `2`, or `2/4` with the Power Blow's damage. `X` and a blank leave it unknown."""
    if fold(cell) in ("", "x", "n a", "na", "none"):
        return None, None
    match = re.fullmatch(r"([0-9]{1,2})(?:[.,]0+)?(?:\s*/\s*([0-9]{1,2}))?", cell)
    if match:
        return int(match[1]), int(match[2]) if match[2] else None
    if re.match(r"\d{4}-\d\d-\d\d|\d+[-/. ][A-Za-z]{3}|[A-Za-z]{3}[-/. ]\d|\d+[/.]\d+[/.]\d", cell):
        raise UserError("a spreadsheet turned it into a date; format the column as text and type 2/4 again")
    raise UserError("write it as 2, or as 2/4 with the Power Blow")


def grid(cell: str) -> str:
    """Reads `UL UC`, `upper left, middle`, `all`, or nine marks row by row such as `XXX/.../...`."""
    marks = re.sub(r"[\s/|,;]", "", cell)
    if len(marks) == len(SQUARES) and set(marks) <= set(_FILLED + _EMPTY):
        squares = {square for square, mark in zip(SQUARES, marks, strict=True) if mark in _FILLED}
    elif fold(cell) in _NO:
        squares = set()
    else:
        squares = {square for area in re.split(r"[,;/|+&]|\band\b", cell) for square in _area(fold(area))}
    return "all" if len(squares) == len(SQUARES) else " ".join(square for square in SQUARES if square in squares)


def _area(text: str) -> list[str]:
    words = [word for word in text.split() if word not in ("row", "column")]
    if text in ("all", "full", "all nine"):
        return list(SQUARES)
    if all(word.upper() in SQUARES for word in words):
        return [word.upper() for word in words]
    rows = [_ROWS[word] for word in words if word in _ROWS]
    columns = [_COLUMNS[word] for word in words if word in _COLUMNS]
    # Alone, `center` could be the square or the column, and `middle` the square or the row.
    unclear = text in ("center", "centre", "middle") or text == "middle column" or text.endswith(("ter row", "tre row"))
    if unclear or len(rows) > 1 or len(columns) > 1 or len(rows + columns) < len(words):
        raise UserError("name its squares, such as UL UC UR, or write all")
    return [row + column for row in rows or "UML" for column in columns or "LCR"]


def symbols(cell: str, names: tuple[str, ...]) -> tuple[str, ...] | None:
    """Gems or icons: `Agility, Reason`, `2 Agility`, `Agi x2`, `AAR`. A blank is unknown, and `none` is none."""
    if not cell:
        return None
    if fold(cell) in _NO:
        return ()
    advice = f"name them, such as 2 Agility, 1 Strength (from {', '.join(name.title() for name in names)})"
    found: list[str] = []
    for group in re.split(r"[,;/+&]", cell):
        tokens = [token for token in re.findall(r"[^\W\d]+|\d+", fold(group)) if token not in ("x", "and")]
        count_first = bool(tokens) and tokens[0].isdigit()
        if not count_first:
            tokens.reverse()
        times = None
        for token in tokens:
            if re.fullmatch(r"[0-9]{1,2}", token) and times is None:
                times = int(token)
                continue
            named = _symbols_in(token, names)
            if not named or (len(named) > 1 and times is not None):
                raise UserError(advice)
            found += named * (1 if times is None else times)
            times = None
        if times is not None or len(found) > MAX_COUNT:
            raise UserError(advice)
    return tuple(sorted(found, key=names.index))


def _symbols_in(word: str, names: tuple[str, ...]) -> list[str]:
    """One name or its beginning, or else a run of initials."""
    if len(word) > 2 and (begun := [name for name in names if name.startswith(word)]):
        return begun
    by_initial = [[name for name in names if name[0] == letter] for letter in word]
    # Initials come in runs (`AAR`, not `ARA`), which keeps a stray word from reading as gems.
    runs = len(re.findall(r"(.)\1*", word)) == len(set(word))
    return [only[0] for only in by_initial] if runs and all(len(only) == 1 for only in by_initial) else []
