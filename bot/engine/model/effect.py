"""Card text as data: an effect and its condition."""

from typing import Literal

from msgspec import Struct

from bot.engine.model.durations import Unit
from bot.engine.model.grid import Grid

ALL = 999

# `this` is the attack or defense that the card is, or is played with. `either` lets the player pick a side.
Who = Literal["me", "opponent", "both", "either", "this"]
Trigger = Literal[
    "play", "while", "hit", "defend", "last", "use", "spend", "turn", "attack", "draw", "expire",
    "may-do", "give-up", "power", "leave", "removed", "opponent-disarmed", "opponent-stands",
]  # fmt: skip
TRIGGERS: dict[Trigger, str] = {
    "play": "when it is played",
    "while": "while it is in play",
    "hit": "if its attack succeeds",
    "defend": "if its defense succeeds",
    "last": "if it is the turn's last defense",
    "use": "when its player uses it",
    "spend": "when its player discards it from play",
    "turn": "as the affected player's turn begins",
    "attack": "when its player attacks",
    "draw": "when its player draws",
    "expire": "when its time runs out",
    "may-do": "when its player uses it in their May Do/Must Do Phase",
    "give-up": "when its player removes it from the game",
    "power": "when its player Exerts to make it a Power Blow",
    "leave": "when it leaves play",
    "removed": "when the opponent removes it from play",
    "opponent-disarmed": "when the opponent is Disarmed",
    "opponent-stands": "when the opponent regains their feet",
}
USES: tuple[Trigger, ...] = ("use", "may-do")
POWERS: tuple[Trigger, ...] = (*USES, "spend", "give-up")

# What an amount can be multiplied by, besides the cards of a kind in play.
Count = Literal["attack-played", "card-held", "card-over", "early-draw", "card-picked", "gem", "rival-gem"]
COUNTS: dict[Count, str] = {
    "attack-played": "attack that this card's player makes in the turn",
    "card-held": "card in their hand",
    "card-over": "card that they hold beyond their opponent's hand limit",
    "early-draw": "card that their opponent drew last turn before the Draw/Discard Phase",
    "card-picked": "card just picked",
    "gem": "gem that they found",
    "rival-gem": "gem that their opponent found",
}
Pile = Literal["hand", "endurance", "discard", "removed", "play", "bottom"]
# `mechanics/conditions.py` says how each is read, described and judged.
ConditionName = Literal[
    "die", "ahead", "behind", "disarmed", "armed", "unarmed", "prone", "has", "holding", "facing", "pending",
    "defense-phase", "no-defense", "no-special", "second", "missed", "unprovoked", "unhurt", "room",
    "removed-from-play", "removed-from-game", "removed", "level", "not-last-turn",
    "with", "may-do-phase", "own-turn", "played", "last-defense", "attacked", "larger-hand", "gained", "drew-early",
    "lost-card", "direct-damage", "in-discard", "weapon-lost", "free-hand", "picked", "gems", "won", "lost",
]  # fmt: skip
# Steps of the referee's own, which wait on the agenda among the effects. No phrase reads as one.
ControlVerb = Literal["pass-turn", "offer-counter", "meet-attack", "offer-illusion", "next-must-do"]


class Condition(Struct, frozen=True, omit_defaults=True):
    """About the player whom the effect lands on or, for a card's needs, the player who plays it, unless it says."""

    test: ConditionName
    what: str = ""
    amount: int = 0
    negated: bool = False
    about: Literal["", "opponent", "either"] = ""  # that player's opponent, or any one of the two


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
    only: str = ""  # the kind of card that it is limited to
    of: str = ""  # whose effects it acts on: `opponent`, or a kind of card
    pay: str = ""  # a cost's price, where it is not a card of the same kind: a kind, `exertion` or `ability`
    optional: bool = False  # its player may pick fewer cards
    mode: int = 0  # of a card's effects that have one, only those of the chosen mode happen
    when: Literal["", "now", "sweep"] = ""  # even in the opponent's turn; or at its target's next Sweep


def by_rule(
    verb: ControlVerb | Literal["discard", "put-on-top", "free-hand"], amount: int = 0, what: str = ""
) -> Effect:
    """An effect that comes from the rules, not from a card."""
    return Effect(verb, amount=amount, what=what)


def ends_its_card(effect: Effect) -> bool:
    return effect.verb in ("leave", "leave-game")
