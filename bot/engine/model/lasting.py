"""The verbs that last. Each names the questions that it changes, and a rule asks a question, never for a verb."""

from dataclasses import dataclass
from typing import Literal, get_args

from bot.engine.model.effect import Effect
from bot.engine.model.verb import Verb

LastingName = Literal[
    "damage", "lose", "heal", "reduce-pending", "restrict", "prevent", "allow", "ignore", "cost", "extra-attack",
    "lose-attack", "extra-special", "extra-exertion", "must-exert", "skip-attack-phase", "may-hide", "hide", "aim",
    "aim-unblocked", "exertion-size", "hand-size", "ability", "block-leak", "power-block-leak", "add-square",
    "remove-square", "attack-damage", "power-damage", "blocked-damage", "set-damage", "unblockable", "undodgeable",
    "exert-only", "single-dodge", "power-blow", "head-shot", "power-block", "misses", "ability-now", "max-ability",
    "set-exertion-size", "end-phases", "additional", "single-defense", "defense-cost", "no-damage", "set-power-damage",
    "no-carry", "no-text", "attack-limit", "special-limit", "keep-out", "keep-prone", "considered-disarmed",
    "check-gems", "fix-max", "damage-lowers-max",
]  # fmt: skip
Question = Literal[
    "direct damage", "ability loss", "ability gain", "damage reduction", "restrictions", "preventions", "permissions",
    "ignored effects", "extra costs", "extra attacks", "lost attacks", "special card limit", "exertion limit",
    "must exert", "skips attack phase", "may hide", "must hide", "open squares", "avoids blocked squares",
    "exertion size", "hand limit", "ability modifier", "damage through a block", "damage through a power block",
    "added squares", "removed squares", "attack damage", "power blow damage", "damage when blocked", "base damage",
    "is unblockable", "is undodgeable", "needs an exertion", "needs its own dodge", "is a power blow",
    "is a head shot", "is a power block", "attacks missed", "immediate ability modifier", "maximum ability",
    "base exertion size", "phases are over", "is additional", "needs its own defense", "defense costs",
    "does no damage", "base power blow damage", "defenses that do not carry", "defenses without text", "most attacks",
    "most special cards", "cards kept out", "held prone", "considered disarmed", "gems found", "maximum is fixed",
    "damage to the maximum",
]  # fmt: skip
Timing = Literal[
    "player",  # on a player, for its duration
    "adjustment",  # until the player's next Ability Adjustment Phase
    "damage",  # until Pending Attack Damage has used it up
    "attack",  # on an attack, or on each that the player goes on to play
    "defense",  # on the defense whose text it is
]
Permission = Literal[
    "just-blocked", "see-hidden", "free-power-blow", "free-power-block", "safe-power-blow", "many-power-blows",
    "as-if", "extra-card", "discard-to-top", "unarmed", "defend-anything", "played-power-block",
]  # fmt: skip
Prevention = Literal[
    "draw", "exertion", "damage", "healing", "power-blow", "hiding", "see-hidden", "refill", "see-hand", "see-discard",
    "retrieving", "reshuffling", "nullifying",
]  # fmt: skip
Ignored = Literal["restriction", "prevention", "cost", "single-defense", "discards"]
Check = Literal["any", "feet", "weapon"]

PERMISSIONS: dict[Permission, str] = {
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
    "played-power-block": "makes Power Blocks without an Exertion, with a block played that turn",
}
PREVENTIONS: dict[Prevention, str] = {
    "draw": "cannot draw",
    "exertion": "cannot make an Exertion",
    "damage": "takes no damage",
    "healing": "cannot gain Ability",
    "power-blow": "cannot make a Power Blow",
    "hiding": "cannot play a Hidden Attack",
    "see-hidden": "cannot look at Hidden Attacks",
    "refill": "cannot draw up to the hand limit",
    "see-hand": "cannot look at the opponent's hand",
    "see-discard": "has a Discard Pile that nobody may look at",
    "retrieving": "cannot have cards taken from the Discard Pile",
    "reshuffling": "cannot shuffle the Discard Pile back in, but by Exhaustion",
    "nullifying": "cannot have cards nullified by the opponent",
}
IGNORED: dict[Ignored, str] = {
    "restriction": "restriction effects",
    "prevention": "prevention effects",
    "cost": "the costs of playing a card",
    "single-defense": "effects that keep a defense from stopping several attacks",
    "discards": "effects that discard from their hand or Burn their Endurance",
}
CHECKS: dict[Check, str] = {
    "any": "an Attribute Check or Challenge",
    "feet": "a Check to regain their feet",
    "weapon": "a Check to regain a weapon",
}


@dataclass(frozen=True, kw_only=True)
class Lasting(Verb):
    changes: Question
    also: Question | None = None
    timing: Timing = "player"


# fmt: off
def _lasting(name: LastingName) -> Lasting:
    match name:
        case "damage":
            return Lasting("takes {n} Direct Damage", ("amount",), changes="direct damage", timing="adjustment",
                consent="if lethal", entry="damage-vs-ability-loss",
                everyday="direct damage, deal, deal damage, take damage, hurt, dmg")
        case "lose":
            return Lasting("loses {n} Ability", ("amount",), changes="ability loss", timing="adjustment",
                consent="if lethal", entry="damage-vs-ability-loss", everyday="lose ability, lose life, pay ability")
        case "heal":
            return Lasting("is due to gain {n} Ability", ("amount",), changes="ability gain", timing="adjustment",
                entry="ability-and-hand-size",
                everyday="gain, gain ability, gain life, regain ability, recover ability")
        case "reduce-pending":
            return Lasting("reduces Pending Attack Damage by {n}", ("count",), changes="damage reduction",
                timing="damage", everyday="reduce damage, reduce pending damage")
        case "restrict":
            return Lasting("cannot play {what}{source}", ("kind", "source"), changes="restrictions", needs=("kind",),
                entry="prevention-vs-restriction", everyday="cannot play, cant play, may not play",
                shortcuts={"attack": "cannot attack, cant attack", "block": "cannot block, cant block",
                    "dodge": "cannot dodge, cant dodge", "special": "no special cards"})
        case "prevent":
            return Lasting("{word}", ("word",), changes="preventions", words=dict(PREVENTIONS.items()),
                entry="prevention-vs-restriction", shortcuts={"damage": "no damage, immune",
                    "draw": "cannot draw, cant draw", "exertion": "cannot exert, cant exert",
                    "see-hand": "cannot look at hand", "see-discard": "discard pile face down",
                    "retrieving": "cannot retrieve", "reshuffling": "cannot reshuffle",
                    "nullifying": "cannot be nullified"})
        case "allow":
            return Lasting("{word}", ("word",), changes="permissions", words=dict(PERMISSIONS.items()))
        case "ignore":
            return Lasting("ignores {word}", ("word",), changes="ignored effects", words=dict(IGNORED.items()),
                options=("only", "of"), shortcuts={"restriction of opponent": "nullify restrictions",
                    "cost": "no cost, free to play", "single-defense": "defend multiple attacks",
                    "discards of opponent": "cannot be made to discard"})
        case "cost":
            return Lasting("must {price} to play {priced}{source}", ("kind", "source"), changes="extra costs",
                needs=("kind",), options=("pay",), entry="costs", everyday="discard to play, pay to play")
        case "extra-attack":
            return Lasting("gains {n:attack opportunity}{source}", ("amount", "source"), changes="extra attacks",
                entry="attack-phase", options=("only",),
                everyday="additional attack, another attack, second attack, attack again")
        case "lose-attack":
            return Lasting("loses {n:attack opportunity}", ("amount",), changes="lost attacks",
                entry="losing-an-attack", everyday="lose an attack, lose next attack")
        case "extra-special":
            return Lasting("may play {n:more Special Card}", ("amount",), changes="special card limit",
                options=("only",), everyday="another special, additional special")
        case "extra-exertion":
            return Lasting("may make {n:more Hard Exertion}", ("amount",), changes="exertion limit",
                entry="hard-exertions")
        case "must-exert":
            return Lasting("must make an Exertion", changes="must exert", entry="hard-exertions")
        case "skip-attack-phase":
            return Lasting("skips the Attack Phase", changes="skips attack phase")
        case "end-phases":
            return Lasting("ends the Defense Phase and skips the Attack Phase", changes="phases are over",
                also="skips attack phase")
        case "may-hide":
            return Lasting("may play {attacks} Hidden", changes="may hide", entry="hidden-attacks",
                everyday="hidden attack, attack hidden")
        case "hide":
            return Lasting("plays {attacks} Hidden", changes="must hide", also="may hide", entry="hidden-attacks")
        case "aim":
            return Lasting("may aim {attacks} only at {squares}", ("squares",), changes="open squares")
        case "aim-unblocked":
            return Lasting("cannot attack to areas blocked this turn", changes="avoids blocked squares")
        case "exertion-size":
            return Lasting("has Exertion size {signed}", ("signed",), changes="exertion size", entry="hard-exertions")
        case "set-exertion-size":
            return Lasting("turns {n:card}", ("amount",), changes="base exertion size", entry="hard-exertions")
        case "hand-size":
            return Lasting("has hand size {signed}", ("signed",), changes="hand limit", consent="if negative")
        case "ability":
            return Lasting("has a {signed} modifier to Ability", ("signed",), changes="ability modifier",
                consent="if negative", entry="ability-and-hand-size")
        case "ability-now":
            return Lasting("has a {signed} modifier to Ability, at once", ("signed",), consent="if negative",
                changes="immediate ability modifier", entry="ability-and-hand-size")
        case "max-ability":
            return Lasting("has maximum Ability {signed}", ("signed",), changes="maximum ability",
                consent="if negative", entry="ability-and-hand-size")
        case "block-leak":
            return Lasting("takes {signed} damage from a Power Blow that they block", ("signed",),
                changes="damage through a block", entry="power-block")
        case "power-block-leak":
            return Lasting("takes {signed} damage from a Power Blow that they Power Block", ("signed",),
                changes="damage through a power block")
        case "add-square":  # on a player, it widens their Guard
            return Lasting("also covers {squares}", ("squares",), changes="added squares")
        case "remove-square":
            return Lasting("no longer covers {squares}", ("squares",), changes="removed squares", timing="attack")
        case "attack-damage":
            return Lasting("does {signed} damage", ("signed",), changes="attack damage", also="power blow damage",
                timing="attack", everyday="more damage, extra damage, bonus damage", shortcuts={"-1": "less damage"})
        case "power-damage":
            return Lasting("does {signed} damage as a Power Blow", ("signed",), changes="power blow damage",
                timing="attack", entry="power-blow")
        case "blocked-damage":
            return Lasting("does {signed} damage as a blocked Power Blow", ("signed",), changes="damage when blocked",
                timing="attack")
        case "set-damage":
            return Lasting("does {n} damage", ("amount",), changes="base damage", timing="attack")
        case "unblockable":
            return Lasting("cannot be blocked", changes="is unblockable", timing="attack",
                entry="cannot-be-blocked-or-dodged", everyday="cannot be blocked, cant be blocked")
        case "undodgeable":
            return Lasting("cannot be dodged", changes="is undodgeable", timing="attack",
                entry="cannot-be-blocked-or-dodged", everyday="cannot be dodged, cant be dodged")
        case "exert-only":
            return Lasting("allows no new defense from the hand", changes="needs an exertion",
                timing="attack", entry="prevention-vs-restriction")
        case "single-dodge":
            return Lasting("needs a dodge of its own", changes="needs its own dodge",
                timing="attack")
        case "power-blow":
            return Lasting("is a Power Blow", changes="is a power blow", timing="attack", entry="power-blow")
        case "head-shot":
            return Lasting("is a Head Shot", changes="is a head shot", also="is a power blow", timing="attack",
                entry="head-shot")
        case "power-block":
            return Lasting("is a Power Block", changes="is a power block", timing="defense", entry="power-block")
        case "misses":
            return Lasting("does not defend {what}", ("kind",), changes="attacks missed", timing="defense")
        case "additional":
            return Lasting("may be played as an additional attack", changes="is additional", timing="attack",
                entry="attack-phase", everyday="as an additional attack")
        case "single-defense":
            return Lasting("needs a defense of its own", changes="needs its own defense", timing="attack",
                entry="defense-phase", everyday="defenses will not stop multiple attacks")
        case "defense-cost":
            return Lasting("makes the defender {price} to play {priced}{source} against it", ("kind", "source"),
                changes="defense costs", timing="attack", needs=("kind",), options=("pay",), entry="costs",
                shortcuts={"defense": "discard to defend, pay to defend"})
        case "no-damage":
            return Lasting("does no damage, whatever modifies it", changes="does no damage", timing="attack",
                entry="attack-damage", everyday="does no damage")
        case "set-power-damage":
            return Lasting("can be a Power Blow, for {n} damage", ("amount",), changes="base power blow damage",
                timing="attack", default=4, entry="power-blow")
        case "no-carry":
            return Lasting("cannot stop several attacks with {what}", ("kind",), changes="defenses that do not carry",
                needs=("kind",), entry="defense-phase", shortcuts={"defense": "cannot carry"})
        case "no-text":
            return Lasting("has the text nullified on {what} that they defend with", ("kind",), needs=("kind",),
                changes="defenses without text", entry="ignoring-and-nullifying", shortcuts={"defense": "nullify text"})
        case "attack-limit":
            return Lasting("may play at most {n:attack}", ("amount",), changes="most attacks",
                entry="prevention-vs-restriction", everyday="limit attacks, no more attacks than")
        case "special-limit":
            return Lasting("may play or put into play at most {n:Special Card}", ("amount",),
                changes="most special cards", entry="special-cards", everyday="limit specials")
        case "keep-out":
            return Lasting("cannot put {what} into play", ("kind",), changes="cards kept out", needs=("kind",),
                entry="prevention-vs-restriction", everyday="cannot put into play")
        case "keep-prone":
            return Lasting("is kept Prone", changes="held prone", entry="prone", everyday="stays prone")
        case "considered-disarmed":
            return Lasting("is considered Disarmed", changes="considered disarmed", entry="disarm",
                everyday="counts as disarmed")
        case "check-gems":
            return Lasting("counts {signed} gems in {word}", ("signed", "word"), changes="gems found",
                words=dict(CHECKS.items()), entry="soft-exertions", shortcuts={"+1 any": "add gems, bonus gems"})
        case "fix-max":
            return Lasting("has their Ability after the next Ability Adjustment as their maximum", timing="adjustment",
                changes="maximum is fixed", consent="on opponent", entry="ability-and-hand-size",
                everyday="set maximum ability")
        case "damage-lowers-max":
            return Lasting("loses maximum Ability for each point of attack damage taken", options=("only",),
                changes="damage to the maximum", entry="ability-and-hand-size", everyday="permanent damage")
# fmt: on


LASTING: dict[str, Lasting] = {name: _lasting(name) for name in get_args(LastingName)}
_QUESTIONS = {name: (verb.changes, verb.also) if verb.also else (verb.changes,) for name, verb in LASTING.items()}


def questions(effect: Effect) -> tuple[Question, ...]:
    return _QUESTIONS.get(effect.verb, ())


def changes(effect: Effect, question: Question) -> bool:
    return question in _QUESTIONS.get(effect.verb, ())


def timing(effect: Effect) -> Timing | None:
    """How the effect lasts, or None for one that happens at once."""
    return verb.timing if (verb := LASTING.get(effect.verb)) else None
