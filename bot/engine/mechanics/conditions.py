"""Whether a card's condition holds."""

from bot.engine.mechanics.ability import ability, hand_limit, pending
from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.cards import FACE_TAGS
from bot.engine.model.effect import Condition
from bot.engine.model.state import OTHER, Clause, Seat, State
from bot.text import fold


def holds(state: State, seat: Seat, condition: Condition) -> bool:
    """A die counts as holding: `met` rolls it."""
    me, foe, turn, what = state.player(seat), state.player(OTHER[seat]), state.turn, condition.what
    my_turn = turn.seat == seat
    match condition.test:
        case "ahead":
            return ability(state, seat) > ability(state, OTHER[seat])
        case "behind":
            return ability(state, seat) < ability(state, OTHER[seat])
        case "disarmed":
            return me.status.weapon == "disarmed"
        case "armed":
            return me.status.weapon == "ready"
        case "unarmed":
            return me.status.weapon != "ready"
        case "prone":
            return me.status.prone
        case "has":
            return any(state.cards[piece.ref].is_a(what) for piece in me.in_play if not piece.sealed)
        case "holding":
            return bool(me.hand) and (state.rules.table or any(state.cards[ref].is_a(what) for ref in me.hand))
        case "facing":
            return fold(foe.persona) == fold(what)
        case "pending":
            # Only an ordinary attack can be Hidden, so its kind is no secret.
            return any(what in FACE_TAGS["attack" if s.hidden else s.face.kind] for s in state.pending_against(seat))
        case "defense-phase":
            return my_turn and turn.phase in ("may-do", "defense")
        case "no-defense":
            return not (my_turn and turn.last_defense)
        case "no-special":
            return not (my_turn and turn.specials)
        case "second":
            return my_turn and bool(me.chain)
        case "missed":
            return me.status.missed in me.discard
        case "unprovoked":
            return not foe.chain and _unhurt(state, seat)
        case "unhurt":
            return _unhurt(state, seat)
        case "room":
            return len(me.hand) < hand_limit(ability(state, seat), lasting_on(state, seat))
        case "removed":
            return bool(me.status.removals)
        case "removed-from-play" | "removed-from-game":
            return condition.test.removeprefix("removed-from-") in me.status.removals
    return True


def met(events: EventBuilder, clause: Clause, secretly: bool = False) -> bool:
    """Whether the clause's condition holds now, rolling its die if it has one."""
    condition = clause.effect.condition
    if condition is None or condition.test != "die":
        return condition is None or holds(events.state, clause.seat, condition)
    result = events.roll()
    text = f"The die shows {result}; {condition.amount} or less was needed for {clause.name or 'the effect'}."
    events.say(text, to=clause.by if secretly else "all")
    return result <= condition.amount


def _unhurt(state: State, seat: Seat) -> bool:
    direct = any(clause.seat == seat and clause.effect.verb == "damage" for clause in state.lasting)
    return not direct and not pending(state.player(seat).status)
