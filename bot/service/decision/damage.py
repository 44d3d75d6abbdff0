"""What a defense would let through, and what an attack would deal. Each figure comes from playing the move.

The state must have no secret in it: see `engine.secrets`.
"""

from msgspec.structs import replace

from bot.engine import OTHER, Action, Played, Seat, State
from bot.engine import actions as a
from bot.engine.mechanics.ability import adjustments
from bot.engine.mechanics.damage import hit_damage
from bot.engine.mechanics.marks import is_head_shot
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.events import Ordered, Rolled
from bot.engine.model.state import unknown
from bot.service.matches.trials import Trials


def rolled(played: Played) -> bool:
    """Whether a die was rolled, so that the real move may turn out otherwise."""
    return any(isinstance(event, Rolled) for event in played.events)


def attack_damage(state: State, seat: Seat) -> int:
    """Pending Attack Damage, unless it is prevented."""
    due = adjustments(state, seat, PlayerContext(state, seat).lasting)
    return -sum(change for change, cause in due if cause == "attacks")


def in_words(trials: Trials, action: Action) -> str:
    """Such as "Deals 2" or "Lets 0 through", or "" for a move with no figure."""
    if isinstance(action, a.Play | a.Use | a.Advance):
        return "You lose the duel" if _loses(trials, action) else ""
    if not isinstance(action, a.Attack | a.Defend | a.Carry | a.Take):
        return ""
    if not isinstance(action, a.Take) and action.primal:
        # A Test turns over cards that nobody has seen.
        if isinstance(action, a.Attack) and (before := in_words(trials, replace(action, primal=0))):
            return f"{before}, and more by its Test"
        return "A Test decides what gets through"
    state, played = trials.state, trials.tried(action)
    if played is None:
        return ""
    if rolled(played):
        return "A die decides the damage"
    return _dealt(state, action, played.state) if isinstance(action, a.Attack) else _met(state, action, played.state)


def ending_warning(trials: Trials, ending: a.End) -> str:
    """What a player should know before they end the turn that way, if anything."""
    played, seat = trials.tried(ending), ending.seat
    if _loses(trials, ending):
        return "Ending the turn now loses the duel."
    # The Endurance is shuffled anew only when it has run out.
    if played and any(isinstance(event, Ordered) and event.seat == seat for event in played.events):
        return "A full draw would Exhaust you."
    return ""


def _loses(trials: Trials, action: Action) -> bool:
    played = trials.tried(action)
    return bool(played and played.state.outcome and played.state.outcome.winner == OTHER[action.seat])


def _dealt(before: State, action: a.Attack, after: State) -> str:
    for strike in after.player(action.seat).chain[len(before.player(action.seat).chain) :]:
        return "Wins if it hits" if is_head_shot(strike) else f"Deals {hit_damage(strike)[0]}"
    return ""


def _met(before: State, action: a.Defend | a.Carry | a.Take, after: State) -> str:
    seat, taken = action.seat, isinstance(action, a.Take)
    waiting = before.pending_against(seat)
    hidden = waiting[0].ref in (unknown("A"), unknown("B"))
    if hidden and taken:
        return "The damage is hidden"
    if after.outcome:
        return "You win" if after.outcome.winner == seat else "You lose the duel"
    if after.choice and len(after.pending_against(seat)) == len(waiting):
        return "A choice comes before the damage"
    damage = attack_damage(after, seat) - attack_damage(before, seat)
    if taken:
        return f"{damage} damage"
    return f"Lets {damage} through if it fits" if hidden else f"Lets {damage} through"
