"""Each condition of card text: how it is written, how it is described, and whether it holds."""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from bot.engine.mechanics.ability import ability, hand_limit, pending
from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.effect import Condition, ConditionName
from bot.engine.model.kinds import FACE_TAGS, a_card
from bot.engine.model.lasting import changes
from bot.engine.model.state import OTHER, Clause, Player, Seat, State
from bot.text import fold


class Subject(NamedTuple):
    """The player whom a condition is about."""

    state: State
    seat: Seat
    own: Player
    what: str  # the condition's kind or Persona

    @property
    def on_turn(self) -> bool:
        return self.state.turn.seat == self.seat


class ConditionRule(NamedTuple):
    says: str
    holds: Callable[[Subject], bool]
    takes: Literal["", "amount", "kind", "persona"] = ""
    secret: bool = False  # whether it holds tells something of the hand


# fmt: off
def _rule(name: ConditionName) -> ConditionRule:
    match name:
        case "die":  # it counts as holding until `met` rolls it
            return ConditionRule("a die shows {n} or less", lambda _: True, "amount")
        case "ahead":
            return ConditionRule("they have the higher Ability", lambda they: _lead(they) > 0)
        case "behind":
            return ConditionRule("they have the lower Ability", lambda they: _lead(they) < 0)
        case "level":
            return ConditionRule("both have the same Ability", lambda they: _lead(they) == 0)
        case "disarmed":
            return ConditionRule("they are Disarmed, with the weapon unbroken",
                lambda they: they.own.status.weapon == "disarmed")
        case "armed":
            return ConditionRule("they have their weapon", lambda they: they.own.status.weapon == "ready")
        case "unarmed":
            return ConditionRule("they have no weapon", lambda they: they.own.status.weapon != "ready")
        case "prone":
            return ConditionRule("they are Prone", lambda they: they.own.status.prone)
        case "has":
            return ConditionRule("they have {what} in play", _has, "kind")
        case "holding":
            return ConditionRule("they hold {what}", _holding, "kind", secret=True)
        case "facing":
            return ConditionRule("their opponent is {what}",
                lambda they: fold(they.state.player(OTHER[they.seat]).persona) == fold(they.what), "persona")
        case "pending":
            return ConditionRule("{what} is pending against them", _attacked_with, "kind")
        case "defense-phase":
            return ConditionRule("it is their Defense Phase",
                lambda they: they.on_turn and they.state.turn.phase in ("may-do", "defense"))
        case "no-defense":
            return ConditionRule("they have played no defense this turn",
                lambda they: not (they.on_turn and "defense" in they.state.turn.done))
        case "no-special":
            return ConditionRule("they have played no Special Card this turn",
                lambda they: not (they.on_turn and they.state.turn.specials))
        case "not-last-turn":
            return ConditionRule("they did not play {what} on their last turn",
                lambda they: not any(they.state.cards[ref].is_a(they.what) for ref in they.own.status.played), "kind")
        case "second":
            return ConditionRule("they have already attacked this turn",
                lambda they: they.on_turn and bool(they.own.chain))
        case "missed":
            return ConditionRule("their latest attack failed and was no Special Attack",
                lambda they: they.own.status.missed in they.own.discard)
        case "unprovoked":
            return ConditionRule("they were neither attacked nor hurt",
                lambda they: not they.state.player(OTHER[they.seat]).chain and _unhurt(they))
        case "unhurt":
            return ConditionRule("they take no damage this turn", _unhurt)
        case "room":
            return ConditionRule("their hand is below its limit", _has_room)
        case "removed-from-play":
            return ConditionRule("the opponent removed a card of theirs from play last turn",
                lambda they: "play" in they.own.status.removals)
        case "removed-from-game":
            return ConditionRule("the opponent removed a card of theirs from the game last turn",
                lambda they: "game" in they.own.status.removals)
        case "removed":
            return ConditionRule("the opponent removed a card of theirs, from play or from the game, last turn",
                lambda they: bool(they.own.status.removals))
# fmt: on


def _lead(they: Subject) -> int:
    return ability(they.state, they.seat) - ability(they.state, OTHER[they.seat])


def _has(they: Subject) -> bool:
    return any(they.state.cards[piece.ref].is_a(they.what) for piece in they.own.in_play if not piece.sealed)


def _holding(they: Subject) -> bool:
    return any(they.state.rules.table or they.state.cards[ref].is_a(they.what) for ref in they.own.hand)


def _attacked_with(they: Subject) -> bool:
    # Only an ordinary attack can be Hidden, so its kind is no secret.
    attacks = they.state.pending_against(they.seat)
    return any(they.what in FACE_TAGS["attack" if strike.hidden else strike.face.kind] for strike in attacks)


def _unhurt(they: Subject) -> bool:
    direct = any(clause.seat == they.seat and changes(clause.effect, "direct damage") for clause in they.state.lasting)
    prevented = any(
        changes(c.effect, "preventions") and c.effect.what == "damage" for c in lasting_on(they.state, they.seat)
    )
    return prevented or not (direct or pending(they.own.status))


def _has_room(they: Subject) -> bool:
    return len(they.own.hand) < hand_limit(ability(they.state, they.seat), lasting_on(they.state, they.seat))


CONDITIONS: dict[ConditionName, ConditionRule] = {name: _rule(name) for name in get_args(ConditionName)}


def holds(state: State, seat: Seat, condition: Condition) -> bool:
    return CONDITIONS[condition.test].holds(Subject(state, seat, state.player(seat), condition.what))


def met(events: EventBuilder, clause: Clause, secretly: bool = False) -> bool:
    """Whether the clause's condition holds now, rolling its die if it has one."""
    condition = clause.effect.condition
    if condition is None or condition.test != "die":
        return condition is None or holds(events.state, clause.seat, condition)
    result = events.roll()
    text = f"The die shows {result}; {condition.amount} or less was needed for {clause.name or 'the effect'}."
    events.say(text, to=clause.by if secretly else "all")
    return result <= condition.amount


def describe_condition(condition: Condition) -> str:
    return CONDITIONS[condition.test].says.format(n=condition.amount, what=a_card(condition.what))
