"""What a card is worth, judged by its effects alone, so that imported and declared cards need nothing more."""

from collections.abc import Iterable

from bot.engine import Card
from bot.engine.effects.table import VerbName, does, verb_name
from bot.engine.model.effect import ALL, Condition, ConditionName, Effect, Trigger
from bot.engine.views import SideView
from bot.opponent.assessment import DEFEAT, DuelAssessment

NEVER = -1000.0

# The good that one unit of each does the player whom it lands on.
_EACH: dict[VerbName, float] = {
    "draw": 0.2, "discard": -0.25, "burn": -0.1, "search": 0.5, "retrieve": 0.5, "sift": 0.15, "cycle": 0.05,
    "toll": -0.5, "reduce-pending": 0.5, "lose-attack": -0.6, "extra-special": 0.1, "extra-exertion": 0.15,
    "ability": 0.8, "hand-size": 0.2, "exertion-size": -0.1, "block-leak": -0.3, "power-block-leak": -0.2,
    "power-damage": 0.2, "blocked-damage": 0.2, "exert-attacks": 0.4, "exert-all-attacks": 0.3,
    "may-exert-attacks": 0.3, "ability-now": 0.8, "max-ability": 0.2, "banish-top": -0.1, "check-gems": 0.1,
}  # fmt: skip
_ONCE: dict[VerbName, float] = {
    "dig": 0.3, "recall": 0.3, "allow": 0.5, "ignore": 0.3, "cost": -0.4, "must-exert": -0.5, "aim": -0.2,
    "skip-attack-phase": -0.7, "disarm": -4.0, "break-weapon": -6.0, "prone": -2.0, "win": DEFEAT, "prevent": -0.5,
    "restrict": -0.5, "add-square": 0.2, "take-all": -2.0,
    "considered-disarmed": -2.0, "keep-prone": -2.0, "fix-max": -0.5,
    "no-carry": -0.3, "attack-limit": -0.3, "single-defense": 0.2, "reshuffle": 1.0,
    "end-phases": -0.7, "set-exertion-size": 0.1,
}  # fmt: skip
# These do nothing for a player who has no attack to make.
_FOR_AN_ATTACK: dict[VerbName, float] = {
    "unblockable": 0.8, "undodgeable": 0.4, "exert-only": 0.3, "hide": 0.6, "may-hide": 0.3, "attack-damage": 0.3,
}  # fmt: skip
_REMOVALS: tuple[VerbName, ...] = ("remove", "banish", "nullify", "capture")
_TURNS_IN_PLAY = 3


def playing(duel: DuelAssessment, card: Card) -> float:
    """The gain from playing it now. A card that stays in play may be needed later, as the part of a Plot is."""
    now = effects(duel, card, ("play",))
    lasting = effects(duel, card, ("while", "turn")) * min(card.lasts or _TURNS_IN_PLAY, _TURNS_IN_PLAY) / 2
    waiting = 0.3 * (card.kind not in ("event", "edge") and card.automation == "automatic" and lasting >= 0)
    return now + lasting + waiting - 0.7 * ("in-place" in card.traits and duel.can_attack)


def effects(duel: DuelAssessment, card: Card, triggers: Iterable[Trigger]) -> float:
    return sum(_effect(duel, effect) for effect in card.text if effect.on in triggers)


def keeping(duel: DuelAssessment, card: Card) -> float:
    """The use of having it in the hand. Each further copy is worth less."""
    copies = sum(held.name == card.name for held in duel.own.hand)
    if card.faces:
        same = sum(bool(held.attacks) == bool(card.attacks) for held in duel.own.hand if held.faces)
        plain = max(0.3 + face.damage / 10 if face.damage else 0.4 + face.grid.bit_count() / 20 for face in card.faces)
        value = plain * (1.5 if same < 3 else 1)
    elif does(card, "forfeit") or card.kind == "unknown" or card.automation == "manual":
        value = 0
    else:
        value = 0.7 if does(card, "head-shot") or does(card, "avoid") else min(0.8, max(0.2, playing(duel, card) / 2))
    return value / max(1, copies)


def _effect(duel: DuelAssessment, effect: Effect) -> float:
    if verb_name(effect) == "forfeit":
        return DEFEAT if effect.who == "opponent" else NEVER
    mine, theirs = _good(duel, effect, duel.me), -_good(duel, effect, duel.foe)
    return {"me": mine, "opponent": theirs, "both": mine + theirs, "either": max(mine, theirs), "this": 0}[effect.who]


def _good(duel: DuelAssessment, effect: Effect, side: SideView) -> float:
    span = min(effect.span, _TURNS_IN_PLAY)
    return _plain_good(duel, effect, side) * span * _likelihood(duel, effect.condition, side)


def _plain_good(duel: DuelAssessment, effect: Effect, side: SideView) -> float:
    verb, own = verb_name(effect), side is duel.me
    amount = 3 if effect.amount == ALL else effect.amount
    if verb in ("damage", "lose"):
        return -duel.harm(side, amount)
    if verb == "heal":
        return min(amount, side.maximum - side.ability + side.pending)
    if verb == "set-ability":
        return amount - side.ability
    if verb in _REMOVALS and effect.zone in ("", "play"):
        # A Plot's last part clears away the earlier ones, which is no loss.
        return 0 if own and effect.what.startswith('"') else -0.8 * min(amount, len(duel.in_play(side, effect.what)))
    if verb == "avoid":
        return sum(map(duel.threat, duel.pending[: effect.amount])) if own else 0
    if verb == "prevent" and effect.what == "damage":
        return side.pending
    if verb == "counter" or verb == "redirect":
        victim = duel.me if verb == "redirect" else duel.foe if own else duel.me
        direct = -sum(change for change, _ in victim.adjustments if change < 0) - victim.pending
        return (1 if verb == "redirect" else -1) * min(max(direct, 0), 3) * (effect.what in ("", "damaging"))
    if verb in ("refill", "draw") and own:
        count = amount if verb == "draw" else max(0, side.hand_limit - side.hand)
        return 0.25 * count - duel.spending(count) if count else 0
    if verb in ("rearm", "stand"):
        return 4 * (side.weapon != "ready") if verb == "rearm" else 2 * side.prone
    if verb == "extra-attack":
        spare = len(duel.attacks_held) - duel.own.opportunities if own else 1
        return 0.8 * max(0, min(amount, spare))
    if verb in _FOR_AN_ATTACK:
        useful = not own or duel.can_attack or effect.on == "while"
        return _FOR_AN_ATTACK[verb] * (amount if verb == "attack-damage" else 1) * useful
    if verb == "restrict" and effect.what in ("attack", "melee"):
        return -0.8 * (not own or effect.on == "while" or bool(duel.attacks_held))
    return _EACH.get(verb, 0) * amount + _ONCE.get(verb, 0)


def _likelihood(duel: DuelAssessment, condition: Condition | None, side: SideView) -> float:
    if condition is None:
        return 1
    other = duel.foe if side is duel.me else duel.me
    known: dict[ConditionName, float] = {
        "die": min(condition.amount, 6) / 6,
        "ahead": side.ability > other.ability,
        "behind": side.ability < other.ability,
        "unarmed": side.weapon != "ready",
        "disarmed": side.weapon == "disarmed",
        "room": side.hand < side.hand_limit,
    }
    if condition.about or condition.test not in known:
        return 0.7
    return 1 - known[condition.test] if condition.negated else known[condition.test]
