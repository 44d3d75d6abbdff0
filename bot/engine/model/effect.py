"""Card text as data: an effect and its condition."""

from typing import Literal

from msgspec import Struct

from bot.engine.model.durations import Unit
from bot.engine.model.grid import Grid

ALL = 999

# `this` is the attack or defense that the card is, or is played with. `either` lets the player pick a side.
Who = Literal["me", "opponent", "both", "either", "this"]
Trigger = Literal[
    "play",
    "while",  # as long as the card is in play
    "hit",  # its attack succeeds
    "defend",  # its defense succeeds
    "last",  # it is the last defense, which carries into the Attack Phase
    "use",  # its player uses it
    "spend",  # its player discards it from play to use it
    "turn",  # the turn begins for the player whom the effect lands on
    "attack",  # its player attacks
    "draw",  # its player draws
    "expire",  # the card has lasted as long as it says
]
Pile = Literal["hand", "endurance", "discard", "removed", "play", "bottom"]
# `mechanics/conditions.py` says how each is read, described and judged.
ConditionName = Literal[
    "die", "ahead", "behind", "disarmed", "armed", "unarmed", "prone", "has", "holding", "facing", "pending",
    "defense-phase", "no-defense", "no-special", "second", "missed", "unprovoked", "unhurt", "room",
    "removed-from-play", "removed-from-game", "removed", "level", "not-last-turn",
]  # fmt: skip
# Steps of the referee's own, which wait on the agenda among the effects. No phrase reads as one.
ControlVerb = Literal["pass-turn", "offer-counter", "meet-attack", "offer-illusion", "next-must-do"]


class Condition(Struct, frozen=True, omit_defaults=True):
    """Always about the player whom the effect lands on or, for a card's needs, the player who plays it."""

    test: ConditionName
    what: str = ""
    amount: int = 0


class Effect(Struct, frozen=True, omit_defaults=True):
    verb: str  # read it through `effects.table.verb_of` or `lasting.changes`, which are typed
    who: Who = "me"
    amount: int = 0
    what: str = ""  # a kind of card, a "Title" in its quotes, or one of the verb's own words
    zone: Pile | Literal["", "exertion"] = ""
    to: Pile | Literal[""] = ""
    squares: Grid = 0
    random: bool = False
    low: int | None = None
    high: int | None = None
    per: str = ""
    on: Trigger = "play"
    condition: Condition | None = None
    span: int = 1
    unit: Unit = "turn"


def by_rule(verb: ControlVerb | Literal["discard", "put-on-top"], amount: int = 0, what: str = "") -> Effect:
    """An effect that comes from the rules, not from a card."""
    return Effect(verb, amount=amount, what=what)


def ends_its_card(effect: Effect) -> bool:
    return effect.verb == "leave"
