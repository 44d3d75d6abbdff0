"""What the engine knows about a card."""

import re
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model.effect import POWERS, Condition, Effect, Trigger
from bot.engine.model.grid import Grid, each_square
from bot.engine.model.kinds import FACE_TAGS, KINDS, CardType, FaceKind, alternatives
from bot.engine.model.lasting import Question, questions
from bot.text import fold, one_line

Trait = Literal[
    "basic", "plot", "ally", "standing", "unique", "cumulative", "signature", "dirty-trick", "martial-arts",
    "unarmed", "in-place", "with-attack", "with-defense", "declared", "before-attack", "any-square", "swept",
    "bystander", "pedestrian", "reporter", "hilt", "off-hand", "once-a-turn", "attached",
]  # fmt: skip
TRAITS: dict[Trait, str] = {
    "basic": "is a basic card",
    "plot": "is a Plot",
    "ally": "is an Ally",
    "standing": "is a Standing Defense",
    "unique": "is limited to one of its title in play",
    "cumulative": "adds up with its copies",
    "signature": "is played only by its own Persona",
    "dirty-trick": "is a Dirty Trick",
    "martial-arts": "is a Martial Arts card",
    "unarmed": "needs no weapon",
    "in-place": "is played in place of an attack",
    "with-attack": "is played together with an attack",
    "with-defense": "is played together with a defense",
    "declared": "is what its player says it is",
    "before-attack": "is played before an attack, or together with one",
    "any-square": "covers one of its squares, which its player picks",
    "swept": "does not stay in play",
    "bystander": "is a Bystander",
    "pedestrian": "is a Pedestrian",
    "reporter": "is a Reporter",
    "hilt": "is a hilt",
    "off-hand": "is a hilt for an off-hand weapon",
    "once-a-turn": "is limited to one of its title a turn",
    "attached": "leaves play with the card that it ignores",
}
Weapon = Literal["", "primary", "off-hand"]
Automation = Literal["automatic", "partial", "manual"]

STAYS_IN_PLAY = frozenset(("situation", "object", "location", "plot", "wound", "persona", "pregame"))
LONGEST_NAME = 80

_folded = lru_cache(maxsize=1024)(fold)
_FACE_KINDS = frozenset[str]().union(*FACE_TAGS.values())
_HELD: frozenset[Question] = frozenset(("held prone", "considered disarmed"))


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
    weapon: Weapon = ""  # for a Weapon of Choice
    hands: int = 0  # Hand Icons
    for_weapon: str = ""  # the Weapon of Choice in its subtitle
    gridless: Face | None = None  # what an `unknown` card is, where only its grid is missing: see `with_grid`

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its title and subtitle. `Master's` has the word `Master` too."""
        text = " ".join((self.title, self.name, *self.owners))
        return frozenset(fold(text + " " + re.sub(r"['’]s\b", "", text)).split())

    @cached_property
    def tags(self) -> frozenset[str]:
        """Every kind that an effect could call this card by."""
        by_type = [name for name, kind in KINDS.items() if self.kind in kind.types]
        by_type += [name for name, kind in KINDS.items() if kind.group and name in self.words]
        if self.kind != "object" and "hilt" in by_type:
            by_type.remove("hilt")  # such as an attack with the hilt
        faces = (self.gridless,) if self.gridless else self.faces
        facts = {"weapon": self.weapon, "weapon-specific": self.for_weapon, "hilt": "off-hand" in self.traits}
        by_type += [name for name, holds in facts.items() if holds]
        by_type += ["can-power" for face in faces if face.power is not None]
        by_type += [f"{gem}-gem" for gem in self.gems or ()]
        return frozenset((self.kind, *self.traits, *by_type)).union(*(FACE_TAGS[face.kind] for face in faces))

    @cached_property
    def faceless_tags(self) -> frozenset[str]:
        """The kinds that it is whichever way it is played."""
        return (self.tags - _FACE_KINDS).union(self.traits)

    @cached_property
    def attacks(self) -> tuple[Face, ...]:
        return self._played_as("attack")

    def _played_as(self, role: str) -> tuple[Face, ...]:
        faces = [face for face in self.faces if role in FACE_TAGS[face.kind]]
        if "any-square" in self.traits:
            return tuple(replace(face, grid=square) for face in faces for square in each_square(face.grid))
        return tuple(faces)

    @cached_property
    def stays(self) -> bool:
        """Whether it stays in play past its player's next Sweep."""
        return self.kind in STAYS_IN_PLAY and "swept" not in self.traits

    @cached_property
    def defenses(self) -> tuple[Face, ...]:
        return self._played_as("defense")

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
        return frozenset(question for effect in self.text if effect.on != "power" for question in questions(effect))

    @cached_property
    def partner_kind(self) -> str:
        """The kind of card that it is played in conjunction with, where its needs name one."""
        return next((need.what for need in self.needs if need.test == "with"), "")

    @cached_property
    def is_limited(self) -> bool:
        """Whether who plays it, or what else they have played, can stand in its way."""
        return bool(self.hands or self.for_weapon or self.tags & {"signature", "hilt", "once-a-turn"})

    @cached_property
    def live_marks(self) -> tuple[Effect, ...]:
        """What it does to its own attack for as long as the defender has some card in play."""
        own = (effect for effect in self.text if (effect.who, effect.on) == ("this", "play"))
        return tuple(e for e in own if e.condition and e.condition.test == "has" and e.condition.about)

    @cached_property
    def holds_a_state(self) -> bool:
        """Whether it must be looked at again after each move."""
        return bool(self.live_marks or self.changes & _HELD)

    @cached_property
    def triggers(self) -> frozenset[Trigger]:
        return frozenset(effect.on for effect in self.text)

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.verb for effect in self.text)

    @cached_property
    def has_power(self) -> bool:
        """Whether its player can use it at will. A counter instead waits for the card that it answers."""
        return any(effect.on in POWERS and effect.who != "this" and effect.verb != "counter" for effect in self.text)

    @property
    def is_plain_declared(self) -> bool:
        """Whether it is a declared grid for which nobody has given any text."""
        return bool(self.faces and "declared" in self.traits and self.automation == "manual" and not self.printed_text)

    def does(self, verb: str) -> bool:
        return verb in self.verbs

    def is_a(self, what: str, tags: frozenset[str] | None = None) -> bool:
        """Whether it is of that kind, or has that "Title" or name. `tags` stand in for its own."""
        tags = self.tags if tags is None else tags
        if not what or what in tags:
            return True
        return what not in KINDS and any(
            all(self._is(term.name, tags) != term.negated for term in terms) for terms in alternatives(what)
        )

    def _is(self, name: str, tags: frozenset[str]) -> bool:
        if name.startswith("~"):
            return self.words.issuperset(_folded(name).split())
        return _folded(name) in (_folded(self.name), _folded(self.title)) if name.startswith('"') else name in tags

    def with_grid(self, grid: Grid) -> "Card":
        """A card that lacks only its grid, made whole."""
        assert self.gridless
        return replace(self, kind="gridded", faces=(replace(self.gridless, grid=grid),), gridless=None)


UNKNOWN = Card("Unknown card", "unknown", automation="manual")


def safe_name(title: str) -> str:
    """A title without the marks that the notation and the log give a meaning."""
    bracketed = title.replace("(", "[").replace(")", "]").replace("’", "'")
    bracketed = bracketed.replace("`", "'").replace("<t:", "‹t:")  # a sentence's own commands and times are written so
    return one_line(re.sub(r'[,;#{}"“”]', " ", bracketed))[:LONGEST_NAME].strip()
