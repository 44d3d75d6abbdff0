"""The cells that say what the referee does with a card: its effects, needs, traits, duration and weapon."""

import re
from collections.abc import Callable
from typing import get_args

from bot.catalog.cards import Weapon
from bot.catalog.imports import cells
from bot.engine.effects.phrases import parse_condition, parse_effect
from bot.engine.model.cards import Trait
from bot.errors import UserError
from bot.text import clip, fold, one_line

MAX_PHRASES = 12
MAX_HANDS = 2
# The referee alone marks a card as declared.
TRAITS = tuple(trait for trait in get_args(Trait) if trait != "declared")

_PHRASE = re.compile(r'(?:["“][^"”\n]{0,100}["”]|[^;\n])+')
_WORDS_TRIED = 12
_WEAPONS: dict[str, Weapon] = {
    **dict.fromkeys(("primary", "main", "yes", "y", "true", "x"), "primary"),
    **dict.fromkeys(("off hand", "offhand"), "off-hand"),
    **dict.fromkeys(("", "no", "n", "false", "none"), ""),
}


def effects(cell: str) -> tuple[str, ...]:
    return _phrases(cell, parse_effect)


def needs(cell: str) -> tuple[str, ...]:
    return _phrases(cell, parse_condition)


def _phrases(cell: str, parse: Callable[[str], object]) -> tuple[str, ...]:
    phrases = () if cells.is_none(cell) else tuple(filter(None, map(one_line, _PHRASE.findall(cell))))
    if len(phrases) > MAX_PHRASES:
        raise UserError(f"give {MAX_PHRASES} phrases at most, and leave the rest to do by hand")
    for phrase in phrases:
        try:
            parse(phrase)
        except UserError as error:
            where = _word_at_fault(phrase, parse, str(error))
            raise UserError(f"in “{clip(phrase, 80)}”{where}: {str(error).removesuffix('.')}") from error
    return phrases


def _word_at_fault(phrase: str, parse: Callable[[str], object], message: str) -> str:
    """Names the word after the longest start of the phrase that reads, unless the parser's message names one."""
    words = phrase.split()[:_WORDS_TRIED]
    if re.match(r"There is no |“", message):
        return ""
    for count in range(len(words) - 1, 0, -1):
        try:
            parse(" ".join(words[:count]))
        except UserError:
            continue
        return f", at “{clip(words[count], 40)}”"
    return ""


def traits(cell: str) -> tuple[str, ...]:
    """Reads `in-place; unique`, with spaces for the hyphens or commas for the semicolons."""
    found: list[str] = []
    for phrase in () if cells.is_none(cell) else re.split(r"[;,\n]", cell):
        whole = fold(phrase).replace(" ", "-")
        found += [whole] if whole in TRAITS else phrase.lower().split()
    if wrong := next((word for word in found if word not in TRAITS), None):
        raise UserError(f"there is no trait called “{clip(wrong, 40)}”; the traits are {', '.join(TRAITS)}")
    return tuple(dict.fromkeys(found))


def lasts(cell: str) -> str:
    """Reads `2 turns` or `3 defenses`."""
    if cells.is_none(cell):
        return ""
    if not re.fullmatch(r"[1-9][0-9]? (turn|defense)s?", text := fold(cell).replace("defence", "defense")):
        raise UserError("write it as 2 turns, or as 3 defenses")
    return text


def hands(cell: str) -> int:
    """Reads a number of Hand Icons, or `off-hand` for that one icon."""
    count = 1 if weapon_named(cell) == "off-hand" else cells.count(cell)
    if count > MAX_HANDS:
        raise UserError(f"a card has {MAX_HANDS} Hand Icons at most")
    return count


def weapon_named(cell: str) -> Weapon | None:
    """Which sort of Weapon of Choice the cell says that its card is. None if it says something else."""
    return _WEAPONS.get(fold(cell))


def weapon(cell: str) -> Weapon:
    if (found := weapon_named(cell)) is None:
        raise UserError("write primary or off-hand")
    return found
