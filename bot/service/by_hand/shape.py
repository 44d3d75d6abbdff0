"""What a player says of a card: its kind, grid and damage, short enough to travel in a button's id."""

import re
from typing import NamedTuple, Self, cast

from msgspec.structs import replace

from bot.engine import Card, Face
from bot.engine.effects.declaring import completed
from bot.engine.effects.phrases import LARGEST_AMOUNT
from bot.engine.model import grid
from bot.engine.model.cards import UNKNOWN, Trait
from bot.engine.model.grid import Grid
from bot.engine.model.kinds import CardType, FaceKind
from bot.errors import UserError

# Buttons carry the codes, so a code never changes its meaning.
SORTS = {
    "a": "attack", "s": "special attack", "r": "ranged attack", "t": "dirty trick", "m": "martial arts attack",
    "b": "block", "g": "guard", "d": "dodge", "n": "martial arts block", "e": "event", "u": "situation",
    "o": "object", "l": "location", "p": "plot", "y": "ally", "x": "edge", "i": "illusion", "w": "wound",
    "P": "persona", "G": "pre-game",
}  # fmt: skip
HYBRID_SORTS = "asrbgd"
_PART = rf"[{''.join(SORTS)}]\.[0-9]{{1,3}}\.[0-9]{{1,2}}\.[0-9]{{0,2}}"
PATTERN = rf"{_PART}(?:_{_PART})?"

_ATTACKS, _DEFENSES, _NEVER_POWER = "asrtm", "bgdn", "rt"
_WITH_TRAIT: dict[str, tuple[str, Trait]] = {
    "t": ("attack", "dirty-trick"), "m": ("attack", "martial-arts"), "n": ("block", "martial-arts"),
    "y": ("situation", "ally"),
}  # fmt: skip
_USUAL_DAMAGE, _POWER_BONUS = 2, 2


class Part(NamedTuple):
    """A card, or one half of a hybrid."""

    sort: str
    grid: Grid = 0
    damage: int = 0
    power: int | None = None

    @classmethod
    def usual(cls, sort: str, squares: Grid = 0) -> Self:
        damage = _USUAL_DAMAGE if sort in _ATTACKS and sort != "t" else 0
        squares = (squares or grid.FULL * (sort == "d")) if sort in _ATTACKS + _DEFENSES else 0
        return cls(sort, squares, damage, damage + _POWER_BONUS if sort in "am" else None)

    @property
    def is_gridded(self) -> bool:
        return self.sort in _ATTACKS + _DEFENSES

    @property
    def is_attack(self) -> bool:
        return self.sort in _ATTACKS

    @property
    def may_be_power(self) -> bool:
        return self.is_attack and self.sort not in _NEVER_POWER

    def toggled(self, square: int) -> Self:
        return self._replace(grid=self.grid ^ 1 << square)

    def harder(self, by: int) -> Self:
        damage = _figure(self.damage + by)
        power = None if self.power is None else _figure(self.power + damage - self.damage)
        return self._replace(damage=damage, power=power)

    def switched_power(self) -> Self:
        return self._replace(power=_figure(self.damage + _POWER_BONUS) if self.power is None else None)

    def with_damage(self, typed: str) -> Self:
        """`3` keeps the usual Power Blow, where there is one; `3/6` gives it."""
        found = re.fullmatch(r"\s*([0-9]{1,2})\s*(?:/\s*([0-9]{1,2})\s*)?", typed)
        if not found:
            raise UserError("Give the damage as a number, such as 3, or as 3/5 with its damage as a Power Blow.")
        if not self.is_attack:
            raise UserError("Only an attack has damage. For a card that deals damage, play it and use `/effect`.")
        if found[2] and not self.may_be_power:
            raise UserError("A Ranged Attack or a Dirty Trick is never a Power Blow, so give it one damage figure.")
        part = self.harder(int(found[1]) - self.damage)
        return part._replace(power=int(found[2])) if found[2] else part


Shape = tuple[Part, ...]


def write_shape(shape: Shape) -> str:
    return "_".join(f"{p.sort}.{p.grid}.{p.damage}.{'' if p.power is None else p.power}" for p in shape)


def read_shape(text: str) -> Shape:
    """`text` fits `PATTERN`, or is empty. Whatever a kind cannot have is dropped."""
    parts = []
    for sort, squares, damage, power in (item.split(".") for item in text.split("_") if item):
        part = Part(sort)
        parts.append(
            Part(
                sort,
                int(squares) & grid.FULL if part.is_gridded else 0,
                int(damage) if part.is_attack else 0,
                int(power) if power and part.may_be_power else None,
            )
        )
    return tuple(parts if all(part.sort in HYBRID_SORTS for part in parts) else parts[:1])


def is_complete(shape: Shape) -> bool:
    return bool(shape) and all(part.grid or not part.is_gridded for part in shape)


def shaped(card: Card, shape: Shape) -> Card:
    """The card with that shape. Whatever else is known of it, such as its icons and its text, stays."""
    traits: list[Trait] = [*card.traits, "declared"]
    faces, kind = [], "gridded"
    for part in shape:
        name, trait = _WITH_TRAIT.get(part.sort, (SORTS[part.sort], None))
        traits += [trait] if trait else []
        if part.is_gridded:
            faces.append(Face(cast(FaceKind, name), part.grid, part.damage, part.power))
        else:
            kind = name.replace("pre-game", "pregame")
    if card.gridless:
        if whole := completed(card, Card(card.name, faces=tuple(faces))):
            return replace(whole, traits=tuple(dict.fromkeys((*whole.traits, "declared"))))
        # Another kind or another damage is another card of the same title.
        return shaped(replace(UNKNOWN, name=card.name), shape)
    return replace(card, kind=cast(CardType, kind), faces=tuple(faces), traits=tuple(dict.fromkeys(traits)))


def shape_of(card: Card) -> Shape:
    """The reverse of `shaped`."""

    def sort(name: str) -> str:
        special = (code for code, (kind, trait) in _WITH_TRAIT.items() if kind == name and trait in card.traits)
        return next(special, None) or next(
            code for code, known in SORTS.items() if known == name.replace("pregame", "pre-game")
        )

    faces = (card.gridless,) if card.gridless else card.faces
    return tuple(Part(sort(f.kind), f.grid, f.damage, f.power) for f in faces) or (Part(sort(card.kind)),)


def in_words(shape: Shape) -> str:
    return " or ".join(map(_part_in_words, shape))


def _part_in_words(part: Part) -> str:
    text = SORTS[part.sort].title() + (f": {grid.names(part.grid)}" if part.is_gridded else "")
    text += f"; {part.damage} damage" if part.is_attack else ""
    return text + (f", {part.power} as a Power Blow" if part.power is not None else "")


def _figure(number: int) -> int:
    return max(0, min(number, LARGEST_AMOUNT))
