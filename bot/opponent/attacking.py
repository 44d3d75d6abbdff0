"""The turn once nothing is pending. A score is the gain over ending the turn."""

from bot.engine import Action, Face
from bot.engine import actions as a
from bot.engine.effects.table import does
from bot.opponent import worth
from bot.opponent.assessment import DEFEAT, DuelAssessment

# A Special Card helps only the attacks that follow it, so one worth playing goes first.
_FIRST = 100.0
_WORTH_PLAYING = 0.15


def score(duel: DuelAssessment, action: Action) -> float:
    match action:
        case a.Attack():
            return _attack(duel, action)
        case a.Play() | a.Use():
            return _special(duel, action)
        case a.Exert(purpose="attack"):
            return 0.7 - duel.exertion - duel.can_attack
        case a.Exert():
            return -duel.exertion - 0.1
        case a.End():
            return _end(duel, action)
        case a.Decline():
            return 0
        case a.GoOn():
            return 0.01
        case a.Skip():
            return 0.8 if duel.attacks_held and not duel.can_attack else -DEFEAT
        case a.Drop(card=""):
            stuck = duel.attacks_held and duel.own.opportunities and not duel.can_attack
            return 0.5 if stuck and not duel.view.just_blocked else worth.NEVER
        case a.Guard():
            face = duel.card(action.card).defenses[0]
            return _FIRST if all(attack.grid & ~face.grid for attack in duel.attacks_held) else -DEFEAT
        case a.Shed():
            crowded = len(duel.attacks_held) < 2 and duel.me.hand >= duel.me.hand_limit
            return 2 * _FIRST - worth.keeping(duel, duel.card(action.card)) if crowded else worth.NEVER
        case a.Recover():
            gems = sum((card.gems or ()).count(action.gem) for card in duel.own.unseen)
            return 3 * _FIRST + gems - action.hard / 2
    return -4 * DEFEAT


def _special(duel: DuelAssessment, action: a.Play | a.Use) -> float:
    card = duel.card(action.card)
    if isinstance(action, a.Use):
        gain = worth.effects(duel, card, ("use", "spend"))
        return _FIRST + gain if gain > _WORTH_PLAYING else worth.NEVER
    gain = worth.playing(duel, card)
    # The turn has one Special Card, and a Head Shot is one.
    rival = max((_attack(duel, o) for o in duel.legal if isinstance(o, a.Attack) and o.with_cards), default=0)
    return _FIRST + gain if gain > max(_WORTH_PLAYING, rival - 1) else min(gain, 0) - 0.2


def _attack(duel: DuelAssessment, action: a.Attack) -> float:
    card = duel.card(action.card)
    face = next((f for f in card.attacks if f.grid == action.square), card.attacks[max(0, action.face - 1)])
    cards = [card, *map(duel.card, action.with_cards)]
    if any(does(played, "forfeit") for played in cards):
        return worth.NEVER
    head_shot = any(does(played, "head-shot") for played in cards)
    power = action.power or head_shot or any(does(played, "power-blow") for played in cards)
    chance = _hitting(duel, face, action.hidden) + 0.3 * does(card, "unblockable") + 0.2 * does(card, "undodgeable")
    damage = (face.power or face.damage) if power else face.damage
    value = chance * duel.harm(duel.foe, damage + bool(action.primal)) + 0.1 * action.martial
    if head_shot:
        value += (chance - 0.2) * DEFEAT / 3
    if power or action.primal:
        # A block lets damage through or costs an Exertion, but the answer may be a Hidden Attack.
        value += (1 - chance) * 0.6 - 0.45
    if action.power or action.primal:
        value -= duel.exertion
    return max(value - 0.2 * len(action.with_cards) - action.as_if, 0.02 if not (power or action.primal) else -DEFEAT)


def _hitting(duel: DuelAssessment, face: Face, hidden: bool) -> float:
    """Likelier against a small hand, and where the blocks have been spent."""
    foe = duel.foe
    if not face.grid & ~foe.guard:
        return 0.05
    spent = sum(not face.grid & ~d.grid for name in foe.discard for d in duel.card(name).defenses)
    earlier = [attack.grid or 0 for attack in duel.me.chain]
    chance = 0.15 + 0.6 * 0.8**foe.hand + min(spent, 10) / 100 + 0.3 * hidden + 0.1 * (face.kind == "ranged attack")
    return min(1, chance - 0.05 * (bool(earlier) and bool(earlier[-1] & face.grid)))


def _end(duel: DuelAssessment, action: a.End) -> float:
    """Draw to the limit, but never into an Exhaustion that would be fatal."""
    room = max(other.draw + 1 for other in duel.legal if isinstance(other, a.End) and other.draw is not None)
    count = room if action.draw is None else action.draw
    fatal = count and duel.spending(count) >= DEFEAT
    return -DEFEAT / 2 if fatal else (count - room) / 1000
