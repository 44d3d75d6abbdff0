"""Personas and their Master Format attributes."""

import re
from collections.abc import Sequence

import msgspec

from bot.errors import UserError
from bot.vocabulary import ATTRIBUTES

GENERIC_IMMORTAL = "Generic Immortal"
GENERIC_TOTAL = 22
POINTS_PER_ATTRIBUTE = 3


class Persona(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    attributes: tuple[int, int, int, int, int] | None = None  # In the order of ATTRIBUTES. None: unknown.
    master_limit: int | None = None  # None: unknown.
    borrows_each: int = 0  # Non-Signature cards that the deck may take from each other Persona.
    plot_factor: int = 1  # Multiplies the copies of a Plot that the deck may hold.
    doubled_title: str = ""  # A title of which a Type Two deck may hold twice as many.
    gem_totals: tuple[tuple[str, int], ...] = ()  # The gems that a Type Two deck may hold, where the rulebook says.
    later: bool = False  # Known only from the Type Two rulebook or a library.

    @property
    def points(self) -> dict[str, int] | None:
        """The Attribute Points there are to spend, by attribute."""
        if self.attributes is None:
            return None
        return {name: value * POINTS_PER_ATTRIBUTE for name, value in zip(ATTRIBUTES, self.attributes, strict=True)}


def generic_immortal(attributes: Sequence[int]) -> Persona:
    """A Generic Immortal with these attributes, or a refusal that says what is wrong with them."""
    if len(attributes) != len(ATTRIBUTES):
        raise UserError(
            "A Generic Immortal needs five attributes: Strength, Toughness, Agility, Intelligence and Spirit, "
            "such as 5 4 5 4 4."
        )
    faults = [
        f"{name.title()} is {value}, and must be 1 to 9."
        for name, value in zip(ATTRIBUTES, attributes, strict=True)
        if not 1 <= value <= 9
    ]
    if gap := sum(attributes) - GENERIC_TOTAL:
        fix = f"take away {gap}" if gap > 0 else f"add {-gap}"
        faults.append(f"The attributes add up to {sum(attributes)}, and must add up to {GENERIC_TOTAL}: {fix}.")
    if faults:
        raise UserError(" ".join(faults))
    strength, toughness, agility, intelligence, spirit = attributes
    return Persona(GENERIC_IMMORTAL, (strength, toughness, agility, intelligence, spirit))


def typed_attributes(text: str) -> list[int]:
    """The numbers in `Generic Immortal 5/4/5/4/4`, however they are separated."""
    return [int(number) for number in re.findall(r"(?:(?<!\S)-)?[0-9]{1,9}", text)]
