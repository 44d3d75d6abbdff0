"""What a card is worth, judged by its effects alone, so that imported and declared cards need nothing more."""

from collections.abc import Iterable

from bot.engine import Card
from bot.engine.model.effect import ALL, Condition, Effect
from bot.engine.views import SideView
from bot.opponent.position import DEFEAT, Position

NEVER = -1000.0

# The good that one unit of each does the player whom it lands on.
_EACH = {
    "draw": 0.2, "discard": -0.25, "burn": -0.1, "search": 0.5, "retrieve": 0.5, "sift": 0.15, "cycle": 0.05,
    "toll": -0.5, "reduce-pending": 0.5, "lose-attack": -0.6, "extra-special": 0.1, "extra-exertion": 0.15,
    "ability": 0.8, "hand-size": 0.2, "exertion-size": -0.1, "block-leak": -0.3, "power-block-leak": -0.2,
    "power-damage": 0.2, "blocked-damage": 0.2, "exert-attacks": 0.4, "exert-all-attacks": 0.3,
}  # fmt: skip
_ONCE = {
    "dig": 0.3, "recall": 0.3, "allow": 0.5, "ignore": 0.3, "cost": -0.4, "must-exert": -0.5, "aim": -0.2,
    "skip-attack-phase": -0.7, "disarm": -4.0, "break-weapon": -6.0, "prone": -2.0, "win": DEFEAT, "prevent": -0.5,
    "restrict": -0.5, "add-square": 0.2, "take-all": -2.0,
}  # fmt: skip
# These do nothing for a player who has no attack to make.
_FOR_AN_ATTACK = {
    "unblockable": 0.8, "undodgeable": 0.4, "exert-only": 0.3, "hide": 0.6, "may-hide": 0.3, "attack-damage": 0.3,
}  # fmt: skip
_REMOVALS = ("remove", "banish", "nullify", "capture")
_TURNS_IN_PLAY = 3


def playing(position: Position, card: Card) -> float:
    """The gain from playing it now. A card that stays in play may be needed later, as the part of a Plot is."""
    now = effects(position, card, ("play",))
    lasting = effects(position, card, ("while", "turn")) * min(card.lasts or _TURNS_IN_PLAY, _TURNS_IN_PLAY) / 2
    waiting = 0.3 * (card.kind not in ("event", "edge") and card.automation == "automatic" and lasting >= 0)
    return now + lasting + waiting - 0.7 * ("in-place" in card.traits and position.can_attack)


def effects(position: Position, card: Card, triggers: Iterable[str]) -> float:
    return sum(_effect(position, effect) for effect in card.text if effect.on in triggers)


def keeping(position: Position, card: Card) -> float:
    """The use of having it in the hand. Each further copy is worth less."""
    copies = sum(held.name == card.name for held in position.own.hand)
    if card.faces:
        same = sum(bool(held.attacks) == bool(card.attacks) for held in position.own.hand if held.faces)
        plain = max(0.3 + face.damage / 10 if face.damage else 0.4 + face.grid.bit_count() / 20 for face in card.faces)
        value = plain * (1.5 if same < 3 else 1)
    elif card.does("forfeit") or card.kind == "unknown" or card.automation == "manual":
        value = 0
    else:
        value = 0.7 if card.does("head-shot") or card.does("avoid") else min(0.8, max(0.2, playing(position, card) / 2))
    return value / max(1, copies)


def _effect(position: Position, effect: Effect) -> float:
    if effect.verb == "forfeit":
        return DEFEAT if effect.who == "opponent" else NEVER
    mine, theirs = _good(position, effect, position.me), -_good(position, effect, position.foe)
    return {"me": mine, "opponent": theirs, "both": mine + theirs, "either": max(mine, theirs), "this": 0}[effect.who]


def _good(position: Position, effect: Effect, side: SideView) -> float:
    span = min(effect.span, _TURNS_IN_PLAY)
    return _plain_good(position, effect, side) * span * _likelihood(position, effect.condition, side)


def _plain_good(position: Position, effect: Effect, side: SideView) -> float:
    verb, own = effect.verb, side is position.me
    amount = 3 if effect.amount == ALL else effect.amount
    if verb in ("damage", "lose"):
        return -position.harm(side, amount)
    if verb == "heal":
        return min(amount, side.maximum - side.ability + side.pending)
    if verb == "set-ability":
        return amount - side.ability
    if verb in _REMOVALS and effect.zone in ("", "play"):
        # A Plot's last part clears away the earlier ones, which is no loss.
        return (
            0 if own and effect.what.startswith('"') else -0.8 * min(amount, len(position.in_play(side, effect.what)))
        )
    if verb == "avoid":
        return sum(map(position.threat, position.pending[: effect.amount])) if own else 0
    if verb == "prevent" and effect.what == "damage":
        return side.pending
    if verb == "counter" or verb == "redirect":
        victim = position.me if verb == "redirect" else position.foe if own else position.me
        direct = -sum(change for change, _ in victim.adjustments if change < 0) - victim.pending
        return (1 if verb == "redirect" else -1) * min(max(direct, 0), 3) * (effect.what in ("", "damaging"))
    if verb in ("refill", "draw") and own:
        count = amount if verb == "draw" else max(0, side.hand_limit - side.hand)
        return 0.25 * count - position.spending(count) if count else 0
    if verb in ("rearm", "stand"):
        return 4 * (side.weapon != "ready") if verb == "rearm" else 2 * side.prone
    if verb == "extra-attack":
        spare = len(position.attacks_held) - position.own.opportunities if own else 1
        return 0.8 * max(0, min(amount, spare))
    if verb in _FOR_AN_ATTACK:
        useful = not own or position.can_attack or effect.on == "while"
        return _FOR_AN_ATTACK[verb] * (amount if verb == "attack-damage" else 1) * useful
    if verb == "restrict" and effect.what in ("attack", "melee"):
        return -0.8 * (not own or effect.on == "while" or bool(position.attacks_held))
    return _EACH.get(verb, 0) * amount + _ONCE.get(verb, 0)


def _likelihood(position: Position, condition: Condition | None, side: SideView) -> float:
    if condition is None:
        return 1
    other = position.foe if side is position.me else position.me
    known = {
        "die": min(condition.amount, 6) / 6,
        "ahead": side.ability > other.ability,
        "behind": side.ability < other.ability,
        "unarmed": side.weapon != "ready",
        "disarmed": side.weapon == "disarmed",
        "room": side.hand < side.hand_limit,
    }
    return known.get(condition.test, 0.7)
