"""The closed vocabulary of card text: effects, and their triggers, conditions and durations."""

from typing import Literal, NamedTuple

from msgspec import Struct

from bot.engine.model.grid import Grid
from bot.vocabulary import GEMS

ALL = 999

# `this` is the attack or defense that the card is, or is played with. `either` lets the player pick a side.
Who = Literal["me", "opponent", "both", "either", "this"]
Trigger = Literal["play", "while", "hit", "defend", "last", "use", "spend", "turn", "attack", "draw", "expire"]
# `attack` counts attacks as they are played; `primary` is the Primary Attack Opportunity, whether or not it is used.
Unit = Literal["turn", "attack", "primary", "additional", "exertion", "match"]
Timing = Literal["now", "adjustment", "lasting", "attack", "defense"]

KINDS = (
    *("card", "attack", "melee", "special-attack", "ranged", "defense", "block", "dodge", "guard", "standing"),
    *("special", "event", "situation", "object", "location", "plot", "edge", "illusion", "ally", "wound"),
    *("normal-attack", "basic", "pregame", "foreign", "damaging"),
)
ZONES = ("hand", "endurance", "discard", "removed", "play", "bottom")

PERMISSIONS = {
    "just-blocked": "may attack to areas just blocked",
    "see-hidden": "may look at Hidden Attacks",
    "free-power-blow": "makes Power Blows without an Exertion",
    "free-power-block": "makes Power Blocks without an Exertion",
    "safe-power-blow": "makes Power Blows that earn the opponent no Hidden Attack",
    "many-power-blows": "may make more than one Power Blow",
    "as-if": "may play one card as if from an Exertion",
    "extra-card": "may turn one more card when Exerting to search",
    "discard-to-top": "may put discards from the hand on top of the Endurance",
    "unarmed": "may attack and block without a weapon",
    "defend-anything": "may defend attacks that cannot be blocked or dodged",
}
PREVENTIONS = {
    "draw": "cannot draw",
    "exertion": "cannot make an Exertion",
    "damage": "takes no damage",
    "healing": "cannot gain Ability",
    "power-blow": "cannot make a Power Blow",
    "hiding": "cannot play a Hidden Attack",
    "see-hidden": "cannot look at Hidden Attacks",
}
CONDITIONS = {
    "die": "a die shows {n} or less",
    "ahead": "they have the higher Ability",
    "behind": "they have the lower Ability",
    "disarmed": "they are Disarmed, with the weapon unbroken",
    "armed": "they have their weapon",
    "unarmed": "they have no weapon",
    "prone": "they are Prone",
    "has": "they have {what} in play",
    "holding": "they hold {what}",
    "facing": "their opponent is {what}",
    "pending": "{what} is pending against them",
    "defense-phase": "it is their Defense Phase",
    "no-defense": "they have played no defense this turn",
    "no-special": "they have played no Special Card this turn",
    "second": "they have already attacked this turn",
    "missed": "their latest attack failed and was no Special Attack",
    "unprovoked": "they were neither attacked nor hurt",
    "unhurt": "they take no damage this turn",
    "room": "their hand is below its limit",
    "removed-from-play": "the opponent removed a card of theirs from play last turn",
    "removed-from-game": "the opponent removed a card of theirs from the game last turn",
    "removed": "the opponent removed a card of theirs, from play or from the game, last turn",
}


class Condition(Struct, frozen=True, omit_defaults=True):
    """Always about the player whom the effect lands on or, for a card's needs, the player who plays it."""

    test: str
    what: str = ""
    amount: int = 0


class Effect(Struct, frozen=True, omit_defaults=True):
    verb: str
    who: Who = "me"
    amount: int = 0
    what: str = ""  # a kind of card, a "Title" in its quotes, or one of the verb's own words
    zone: str = ""
    to: str = ""
    squares: Grid = 0
    random: bool = False
    low: int | None = None
    high: int | None = None
    per: str = ""
    on: Trigger = "play"
    condition: Condition | None = None
    span: int = 1
    unit: Unit = "turn"


class Verb(NamedTuple):
    timing: Timing
    takes: str  # of: n, signed, kind, from, source, to, squares, random, word
    says: str
    words: tuple[str, ...] = ()
    secret: bool = False  # shows or takes cards from a hand or an Endurance


VERBS: dict[str, Verb] = {
    "damage": Verb("adjustment", "n", "takes {n} Direct Damage"),
    "lose": Verb("adjustment", "n", "loses {n} Ability"),
    "heal": Verb("adjustment", "n", "is due to gain {n} Ability"),
    "reduce-pending": Verb("now", "n", "reduces Pending Attack Damage by {n}"),
    "redirect": Verb("now", "", "turns the Direct Damage of the opponent's Events back on them"),
    "set-ability": Verb("now", "n", "is set to Ability {n}"),
    "draw": Verb("now", "n", "draws {n}", secret=True),
    "refill": Verb("now", "", "draws up to the hand limit", secret=True),
    "discard": Verb("now", "n kind random", "discards {cards}", secret=True),
    "cycle": Verb("now", "n", "may discard up to {n} and draw as many", secret=True),
    "toll": Verb("now", "n kind", "takes {n} Direct Damage, or discards {what} instead", secret=True),
    "burn": Verb("now", "n", "Burns {n} from the Endurance", secret=True),
    "search": Verb("now", "n kind", "searches the Endurance for {cards}, then shuffles", secret=True),
    "retrieve": Verb("now", "n kind", "retrieves {cards} from the Discard Pile"),
    "recall": Verb("now", "", "takes back their last unsuccessful attack"),
    "sift": Verb("now", "n", "draws {n}, keeps one and discards the rest", secret=True),
    "dig": Verb("now", "", "discards from the Endurance until they keep a card", secret=True),
    "arrange": Verb("now", "n", "has the top {n} of the Endurance looked at and put in any order", secret=True),
    "reveal": Verb("now", "n", "shows {n} of the hand", secret=True),
    "shuffle": Verb("now", "", "shuffles the Endurance", secret=True),
    "move": Verb("now", "n kind from to random", "has {cards} moved from {zone} to {to}", secret=True),
    "capture": Verb("now", "n kind from random", "has {cards} Captured from {zone}", secret=True),
    "exchange": Verb("now", "", "exchanges a Captured card for one in the hand", secret=True),
    "remove": Verb("now", "n kind to", "has {cards} removed from play"),
    "banish": Verb("now", "n kind", "has {cards} in play removed from the game"),
    "nullify": Verb("now", "n kind", "has {cards} in play nullified"),
    "restore": Verb("now", "n kind", "has {cards} in play no longer nullified"),
    "counter": Verb("now", "n kind", "has {cards} countered"),
    "leave": Verb("now", "", "loses this card from play"),
    "marker": Verb("now", "signed", "changes the counters on this card by {signed}"),
    "avoid": Verb("now", "n kind", "avoids {n} of the Pending Attacks"),
    "take-all": Verb("now", "", "lets every Pending Attack succeed"),
    "exert-attacks": Verb("now", "n", "Exerts {n} cards and may play several attacks from them", secret=True),
    "exert-all-attacks": Verb("now", "n", "Exerts {n} cards and plays every attack among them", secret=True),
    "soft-exert": Verb("now", "n word", "makes a {n}-card Soft Exertion for {word}", GEMS, secret=True),
    "satisfy": Verb("now", "word", "counts as having done the required {word}", ("exertion", "action", "discard")),
    "disarm": Verb("now", "", "is Disarmed"),
    "break-weapon": Verb("now", "", "has their weapon broken"),
    "rearm": Verb("now", "", "recovers a lost or broken weapon"),
    "prone": Verb("now", "", "falls Prone"),
    "stand": Verb("now", "", "regains their feet"),
    "die": Verb("now", "", "rolls a die"),
    "win": Verb("now", "", "wins the duel"),
    "forfeit": Verb("now", "", "loses the duel but keeps their head"),
    "end-game": Verb("now", "", "calls time: End Game begins with the next turn"),
    "clear": Verb("now", "", "is freed of every timed effect"),
    "restrict": Verb("lasting", "kind source", "cannot play {what}{source}"),
    "prevent": Verb("lasting", "word", "{prevention}", tuple(PREVENTIONS)),
    "allow": Verb("lasting", "word", "{permission}", tuple(PERMISSIONS)),
    "ignore": Verb("lasting", "word", "ignores {word} effects", ("restriction", "prevention")),
    "cost": Verb("lasting", "kind source", "must discard {what} to play one{source}"),
    "extra-attack": Verb("lasting", "n", "gains {n} attack opportunity"),
    "lose-attack": Verb("lasting", "n", "loses {n} attack opportunity"),
    "extra-special": Verb("lasting", "n", "may play {n} more Special Card"),
    "extra-exertion": Verb("lasting", "n", "may make {n} more Hard Exertion"),
    "must-exert": Verb("lasting", "", "must make an Exertion"),
    "skip-attack-phase": Verb("lasting", "", "skips the Attack Phase"),
    "may-hide": Verb("lasting", "", "may attack Hidden"),
    "hide": Verb("lasting", "", "attacks Hidden"),
    "aim": Verb("lasting", "squares", "may attack only {squares}"),
    "aim-unblocked": Verb("lasting", "", "cannot attack to areas blocked this turn"),
    "exertion-size": Verb("lasting", "signed", "has Exertion size {signed}"),
    "hand-size": Verb("lasting", "signed", "has hand size {signed}"),
    "ability": Verb("lasting", "signed", "has a {signed} modifier to Ability"),
    "block-leak": Verb("lasting", "signed", "takes {signed} damage from a Power Blow that they block"),
    "power-block-leak": Verb("lasting", "signed", "takes {signed} damage from a Power Blow that they Power Block"),
    "add-square": Verb("lasting", "squares", "also covers {squares}"),
    "remove-square": Verb("attack", "squares", "no longer covers {squares}"),
    "attack-damage": Verb("attack", "signed", "does {signed} damage"),
    "power-damage": Verb("attack", "signed", "does {signed} damage as a Power Blow"),
    "blocked-damage": Verb("attack", "signed", "does {signed} damage as a blocked Power Blow"),
    "set-damage": Verb("attack", "n", "does {n} damage"),
    "unblockable": Verb("attack", "", "cannot be blocked"),
    "undodgeable": Verb("attack", "", "cannot be dodged"),
    "exert-only": Verb("attack", "", "cannot be met by a new defense from the hand"),
    "single-dodge": Verb("attack", "", "cannot be avoided by a dodge carried forward"),
    "power-blow": Verb("attack", "", "is a Power Blow"),
    "head-shot": Verb("attack", "", "is a Head Shot"),
    "power-block": Verb("defense", "", "is a Power Block"),
    "misses": Verb("defense", "kind", "does not defend {what}"),
}
