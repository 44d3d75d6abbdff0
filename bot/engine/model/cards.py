"""What the engine knows about a card."""

import re
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from bot.engine.model.effect import Condition, Effect
from bot.engine.model.grid import Grid
from bot.text import fold, one_line

FaceKind = Literal["attack", "special attack", "ranged attack", "block", "guard", "dodge"]
Kind = Literal[
    "gridded", "event", "situation", "object", "location", "plot", "edge", "illusion", "wound",
    "persona", "pregame", "unknown",
]  # fmt: skip
Trait = Literal[
    "basic", "plot", "ally", "standing", "unique", "cumulative", "signature", "dirty-trick", "martial-arts",
    "unarmed", "in-place", "with-attack", "with-defense", "declared",
]  # fmt: skip
Automation = Literal["automatic", "partial", "manual"]

SPECIALS = frozenset(("event", "situation", "object", "location", "plot"))
STAYS_IN_PLAY = frozenset(("situation", "object", "location", "plot", "wound", "persona", "pregame"))
LONGEST_NAME = 80

_folded = lru_cache(maxsize=1024)(fold)

FACE_TAGS: dict[FaceKind, frozenset[str]] = {
    "attack": frozenset(("card", "attack", "melee", "normal-attack")),
    "special attack": frozenset(("card", "attack", "melee", "special-attack")),
    "ranged attack": frozenset(("card", "attack", "special-attack", "ranged")),
    "block": frozenset(("card", "defense", "block")),
    "guard": frozenset(("card", "defense", "block", "guard", "standing")),
    "dodge": frozenset(("card", "defense", "dodge")),
}


class Face(Struct, frozen=True, omit_defaults=True):
    """One way to play a gridded card. A hybrid has two."""

    kind: FaceKind
    grid: Grid
    damage: int = 0
    power: int | None = None  # its damage as a Power Blow, if it can be one


class Card(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str  # unique within a deck, and what players and the notation call it: see `safe_name`
    kind: Kind = "gridded"
    faces: tuple[Face, ...] = ()
    title: str = ""  # where it differs from the name, as for the parts of a Plot
    traits: tuple[Trait, ...] = ()
    owners: tuple[str, ...] = ()  # the Personas in its subtitle
    text: tuple[Effect, ...] = ()
    needs: tuple[Condition, ...] = ()
    lasts: int = 0  # leaves play after this many of the opponent's turns, or of its player's defenses
    lasts_unit: Literal["turn", "defense"] = "turn"
    icons: tuple[str, ...] | None = None  # the Master Format's; None where they are unknown
    gems: tuple[str, ...] | None = None
    automation: Automation = "automatic"
    summary: str = ""

    @cached_property
    def tags(self) -> frozenset[str]:
        """Every kind that an effect could call this card by."""
        tags = {"card", self.kind, *self.traits}.union(*(FACE_TAGS[face.kind] for face in self.faces))
        if self.kind in SPECIALS:
            tags.add("special")
        if self.kind == "wound":
            tags.add("situation")
        return frozenset(tags)

    @cached_property
    def attacks(self) -> tuple[Face, ...]:
        return tuple(face for face in self.faces if "attack" in FACE_TAGS[face.kind])

    @cached_property
    def defenses(self) -> tuple[Face, ...]:
        return tuple(face for face in self.faces if "defense" in FACE_TAGS[face.kind])

    @cached_property
    def guard(self) -> Face | None:
        return next((face for face in self.faces if face.kind == "guard"), None)

    @cached_property
    def own_text(self) -> tuple[Effect, ...]:
        """What it does to the attack or defense that it is, or is played with."""
        return tuple(effect for effect in self.text if effect.who == "this" or effect.on == "hit")

    @cached_property
    def by_trigger(self) -> dict[str, list[Effect]]:
        """What it does to players, by when."""
        found: dict[str, list[Effect]] = {}
        for effect in self.text:
            if effect.who != "this":
                found.setdefault(effect.on, []).append(effect)
        return found

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.verb for effect in self.text)

    @cached_property
    def has_power(self) -> bool:
        """Whether its player can use it at will. A counter instead waits for the card that it answers."""
        return any(effect.on in ("use", "spend") and effect.verb != "counter" for effect in self.text)

    def is_a(self, what: str) -> bool:
        """Whether it is of that kind, or has that "Title" or name."""
        if what.startswith('"'):
            return _folded(what) in (_folded(self.name), _folded(self.title))
        return not what or what in self.tags

    def does(self, verb: str) -> bool:
        return verb in self.verbs


UNKNOWN = Card("Unknown card", "unknown", automation="manual")


def safe_name(title: str) -> str:
    """A title without the marks that the notation and the log give a meaning."""
    bracketed = title.replace("(", "[").replace(")", "]").replace("’", "'")
    return one_line(re.sub(r'[,;#{}"“”]', " ", bracketed))[:LONGEST_NAME].strip()
