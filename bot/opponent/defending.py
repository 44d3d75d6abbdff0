"""Meeting the next Pending Attack. A score is what the move is expected to cost, below zero."""

from bot.engine import Action, Card, Face
from bot.engine import actions as a
from bot.engine.effects.table import does
from bot.opponent import worth
from bot.opponent.assessment import DuelAssessment, stopping


def score(duel: DuelAssessment, action: Action) -> float:
    attack = duel.pending[0]
    threat = duel.threat(attack)
    match action:
        case a.Take() | a.Decline():
            return -threat
        case a.Defend():
            return _defend(duel, action)
        case a.Carry():
            seen = attack.grid is not None
            chance = 1 if seen else (duel.me.guard or duel.view.just_blocked).bit_count() / 9
            return -(1 - chance) * threat - chance * _leak(duel, action)
        case a.Exert(purpose="defense"):
            return -duel.exertion - _missing(duel) * threat - 0.2
        case a.GoOn():
            return -threat * 0.9
        case a.Drop(card=""):
            return -0.6 if _wants_a_new_defense(duel) else worth.NEVER
        case a.Play() | a.Use():
            card = duel.card(action.card)
            gain = worth.effects(duel, card, ("play",) if isinstance(action, a.Play) else ("use", "spend"))
            if does(card, "avoid"):
                return gain - threat - 1.5
            # Anything else can wait, unless it might draw a defense.
            return -0.7 if gain > 0 and (does(card, "refill") or does(card, "draw")) else worth.NEVER
    return worth.NEVER


def _defend(duel: DuelAssessment, action: a.Defend) -> float:
    card, attack = duel.card(action.card), duel.pending[0]
    face = card.defenses[max(0, action.face - 1)]
    chance = 1 if attack.grid is not None else stopping(card, face, attack)
    value = (1 - chance) * _without_the_hand(duel) if chance < 1 else 0
    value -= chance * _leak(duel, action) * (face.kind != "dodge")
    value -= 0 if action.exerted else worth.keeping(duel, card) * (0.5 if face.kind == "guard" else 1) / 2
    value -= 0.2 * len(action.with_cards) + action.as_if
    if later := duel.pending[1:]:
        return value + 0.3 * stopping(card, face, later[0])
    return value + worth.effects(duel, card, ("last", "defend")) - _hindrance(duel, face)


def _without_the_hand(duel: DuelAssessment) -> float:
    """What is left after a wrong guess: the hit, or an Exertion."""
    left = (a.Take(duel.me.seat), a.Exert(duel.me.seat, "defense"))
    return max((score(duel, action) for action in left if action in duel.legal), default=0)


def _leak(duel: DuelAssessment, action: a.Defend | a.Carry) -> float:
    """What a block lets through, or what is spent so that it lets nothing through."""
    attack = duel.pending[0]
    if action.power:
        return duel.exertion
    if action.primal:
        return duel.exertion + (attack.primal or 0) / 2
    names = action.with_cards if isinstance(action, a.Defend) else ()
    if any(does(duel.card(name), "power-block") for name in names):
        return 0
    return duel.harm(duel.me, duel.view.rules.blocked_power_blow * attack.power + (attack.primal or 0))


def _hindrance(duel: DuelAssessment, face: Face) -> float:
    held = duel.attacks_held
    return 0.4 * (face.kind != "dodge" and bool(held) and all(attack.grid & face.grid for attack in held))


def _stops(duel: DuelAssessment, card: Card) -> float:
    return max((stopping(card, face, duel.pending[0]) for face in card.defenses), default=0)


def _missing(duel: DuelAssessment) -> float:
    """Roughly, the chance that an Exertion finds no defense."""
    unseen = duel.own.unseen
    share = sum(_stops(duel, card) for card in unseen) / max(1, len(unseen))
    return float((1 - share) ** duel.own.exertion_size)


def _wants_a_new_defense(duel: DuelAssessment) -> bool:
    """A Guard that is up keeps any other defense out."""
    attack = duel.pending[0]
    if any(isinstance(action, a.Carry) for action in duel.legal):
        return False
    if duel.view.choice:
        return any(_stops(duel, card) for card in duel.own.exerted)
    return "exert-only" not in attack.verbs and any(_stops(duel, card) for card in duel.own.hand)
