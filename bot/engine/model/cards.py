"""What the engine knows about a card."""

import re
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model.effect import Condition, Effect, Trigger
from bot.engine.model.grid import Grid, each_square
from bot.engine.model.kinds import FACE_TAGS, KINDS, CardType, FaceKind
from bot.engine.model.lasting import Question, questions
from bot.text import fold, one_line

Trait = Literal[
    "basic", "plot", "ally", "standing", "unique", "cumulative", "signature", "dirty-trick", "martial-arts",
    "unarmed", "in-place", "with-attack", "with-defense", "declared", "before-attack", "any-square", "swept",
    "bystander", "pedestrian", "reporter",
]  # fmt: skip
Automation = Literal["automatic", "partial", "manual"]

STAYS_IN_PLAY = frozenset(("situation", "object", "location", "plot", "wound", "persona", "pregame"))
LONGEST_NAME = 80

_folded = lru_cache(maxsize=1024)(fold)


class Face(Struct, frozen=True, omit_defaults=True):
    """One way to play a gridded card. A hybrid has two."""

    kind: FaceKind
    grid: Grid
    damage: int = 0
    power: int | None = None  # its damage as a Power Blow, if it can be one


class Card(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str  # unique within a deck, and what players and the notation call it: see `safe_name`
    kind: CardType = "gridded"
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
    attributes: tuple[int, ...] = ()  # a Persona's, in the Master Format
    printed_text: str = ""  # as a player or a host typed it in; no rule reads it

    @cached_property
    def tags(self) -> frozenset[str]:
        """Every kind that an effect could call this card by."""
        by_type = [name for name, kind in KINDS.items() if self.kind in kind.types]
        words = fold(" ".join((self.title, self.name, *self.owners))).split()
        by_type += [name for name, kind in KINDS.items() if kind.group and name in words]
        return frozenset((self.kind, *self.traits, *by_type)).union(*(FACE_TAGS[face.kind] for face in self.faces))

    @cached_property
    def attacks(self) -> tuple[Face, ...]:
        faces = [face for face in self.faces if "attack" in FACE_TAGS[face.kind]]
        if "any-square" in self.traits:
            return tuple(replace(face, grid=square) for face in faces for square in each_square(face.grid))
        return tuple(faces)

    @cached_property
    def stays(self) -> bool:
        """Whether it stays in play past its player's next Sweep."""
        return self.kind in STAYS_IN_PLAY and "swept" not in self.traits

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
    def by_trigger(self) -> dict[Trigger, list[Effect]]:
        """What it does to players, by when."""
        found: dict[Trigger, list[Effect]] = {}
        for effect in self.text:
            if effect.who != "this":
                found.setdefault(effect.on, []).append(effect)
        return found

    @cached_property
    def changes(self) -> frozenset[Question]:
        """The questions that its lasting effects change."""
        return frozenset(question for effect in self.text for question in questions(effect))

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.verb for effect in self.text)

    @cached_property
    def has_power(self) -> bool:
        """Whether its player can use it at will. A counter instead waits for the card that it answers."""
        return any(effect.on in ("use", "spend") and effect.verb != "counter" for effect in self.text)

    def does(self, verb: str) -> bool:
        return verb in self.verbs

    def is_a(self, what: str) -> bool:
        """Whether it is of that kind, or has that "Title" or name."""
        if what.startswith('"'):
            return _folded(what) in (_folded(self.name), _folded(self.title))
        return not what or what in self.tags


UNKNOWN = Card("Unknown card", "unknown", automation="manual")


def safe_name(title: str) -> str:
    """A title without the marks that the notation and the log give a meaning."""
    bracketed = title.replace("(", "[").replace(")", "]").replace("’", "'")
    bracketed = bracketed.replace("`", "'").replace("<t:", "‹t:")  # a sentence's own commands and times are written so
    return one_line(re.sub(r'[,;#{}"“”]', " ", bracketed))[:LONGEST_NAME].strip()
