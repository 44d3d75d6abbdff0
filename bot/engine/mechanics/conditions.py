"""Each condition of card text: how it is written, how it is described, and whether it holds."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, get_args

from bot.engine.mechanics.ability import ability, hand_limit, pending
from bot.engine.mechanics.card_text import card_of, lasting_on
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.weapons import MOST_HANDS, hands_used, lost_weapons
from bot.engine.model.cards import UNKNOWN
from bot.engine.model.effect import Condition, ConditionName
from bot.engine.model.kinds import FACE_TAGS, a_card
from bot.engine.model.lasting import changes
from bot.engine.model.state import OTHER, SEATS, Clause, Player, Ref, Seat, State
from bot.text import fold

_SINGULAR = {
    "have": "has", "are": "is", "were": "was", "take": "takes", "find": "finds", "win": "wins", "lose": "loses",
    "do": "does",
}  # fmt: skip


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
    otherwise: str = ""  # how it is described after `not`, where no plain change of its verb will do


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
                lambda they: "disarmed" in lost_weapons(they.state, they.seat))
        case "armed":
            return ConditionRule("they have their weapon", _armed)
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
        case "with":  # `conjunction.py` judges it, since it is about the other card
            return ConditionRule("it is played in conjunction with {what}", lambda _: True, "kind")
        case "may-do-phase":
            return ConditionRule("it is their May Do/Must Do Phase",
                lambda they: they.on_turn and they.state.turn.phase == "may-do")
        case "own-turn":
            return ConditionRule("it is their turn", lambda they: they.on_turn)
        case "played":  # a Hidden Attack counts
            return ConditionRule("they have played {what} this turn",
                lambda they: _any_is(they, played_this_turn(they.state, they.seat)), "kind", secret=True,
                otherwise="they have not played {what} this turn")
        case "last-defense":
            return ConditionRule("their last defense this turn was {what}", _defended_with, "kind")
        case "attacked":
            return ConditionRule("they attacked in their latest turn", lambda they: bool(they.own.chain),
                otherwise="they did not attack in their latest turn")
        case "larger-hand":
            return ConditionRule("they have the larger hand",
                lambda they: len(they.own.hand) > len(they.state.player(OTHER[they.seat]).hand))
        case "gained":
            return ConditionRule("they gained Ability in their last turn", lambda they: they.own.status.gained)
        case "drew-early":
            return ConditionRule("they drew before the Draw/Discard Phase of their latest turn",
                lambda they: they.own.status.drew > 0)
        case "lost-card":
            return ConditionRule("the opponent removed {what} of theirs from play last turn",
                lambda they: _any_is(they, they.own.status.lost_cards), "kind")
        case "direct-damage":
            return ConditionRule("they are due Direct Damage from their opponent, by {what}",
                lambda they: bool(direct_damage(they.state, they.seat, they.what)), "kind")
        case "in-discard":
            return ConditionRule("they have {what} in the Discard Pile",
                lambda they: _any_is(they, they.own.discard) or _unknown_discards(they), "kind")
        case "weapon-lost":
            return ConditionRule("a weapon of theirs is Disarmed or broken",
                lambda they: bool(lost_weapons(they.state, they.seat)))
        case "free-hand":
            return ConditionRule("they have a free hand", lambda they: hands_used(they.state, they.seat) < MOST_HANDS)
        # `results.py` settles these four when the effect before them is done.
        case "picked":
            return ConditionRule("a card was just picked", lambda _: False, otherwise="no card was picked")
        case "gems":
            return ConditionRule("they find {n} gems or more", lambda _: False, "amount",
                otherwise="they find fewer than {n} gems")
        case "won":
            return ConditionRule("they win the Challenge", lambda _: False, otherwise="they do not win the Challenge")
        case "lost":
            return ConditionRule("they lose the Challenge", lambda _: False, otherwise="they do not lose the Challenge")
# fmt: on


def played_this_turn(state: State, seat: Seat) -> list[Ref]:
    """A card that was countered has still been played."""
    turn = state.turn
    if turn.seat != seat:
        return []
    countered = [item.removeprefix("countered:") for item in turn.done if item.startswith("countered:")]
    return [*(piece.ref for piece in state.player(seat).in_play if piece.turn == turn.number), *turn.played, *countered]


def direct_damage(state: State, victim: Seat, what: str) -> list[Clause]:
    """The Direct Damage that the opponent's cards of that kind are due to deal. Redirected damage is no card's."""
    due = (clause for clause in lasting_on(state, victim) if changes(clause.effect, "direct damage"))
    theirs = (clause for clause in due if clause.by != victim and not clause.redirected and clause.effect.amount > 0)
    return [clause for clause in theirs if (card_of(state, clause) or UNKNOWN).is_a(what)]


def _any_is(they: Subject, refs: Iterable[Ref]) -> bool:
    return any(they.state.cards[ref].is_a(they.what) for ref in refs)


def _unknown_discards(they: Subject) -> bool:
    return they.state.rules.table and any(they.state.cards[ref] == UNKNOWN for ref in they.own.discard)


def _defended_with(they: Subject) -> bool:
    last = they.state.turn.last_defense
    return they.on_turn and last is not None and they.state.cards[last.ref].is_a(they.what)


def _armed(they: Subject) -> bool:
    considered = any(changes(clause.effect, "considered disarmed") for clause in lasting_on(they.state, they.seat))
    return they.own.status.weapon == "ready" and not considered


def _lead(they: Subject) -> int:
    return ability(they.state, they.seat) - ability(they.state, OTHER[they.seat])


def _has(they: Subject) -> bool:
    return any(
        they.state.cards[piece.ref].is_a(they.what) for piece in they.own.in_play if not (piece.sealed or piece.lost)
    )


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
    rule = CONDITIONS[condition.test]
    if not condition.about:
        return rule.holds(Subject(state, seat, state.player(seat), condition.what)) != condition.negated
    seats = SEATS if condition.about == "either" else (OTHER[seat],)
    return any(rule.holds(Subject(state, one, state.player(one), condition.what)) for one in seats) != condition.negated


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
    rule = CONDITIONS[condition.test]
    text = rule.otherwise if condition.negated and rule.otherwise else rule.says
    if condition.about:
        subject = "their opponent" if condition.about == "opponent" else "either player"
        they, _, rest = text.partition(" ")
        verb, _, rest = rest.partition(" ")
        text = f"{subject} {_SINGULAR.get(verb, verb)} {rest}" if they == "they" else f"for {subject}, {text}"
    text = text.format(n=condition.amount, what=a_card(condition.what))
    return f"it is not so that {text}" if condition.negated and not rule.otherwise else text
