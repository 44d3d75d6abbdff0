"""Verbs that take a weapon away, or give it back."""

from typing import Literal

from bot.engine.actions import Refusal
from bot.engine.effects.deciding import Deciding
from bot.engine.effects.instant import Instant
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.weapons import (
    MOST_HANDS,
    WeaponState,
    check_hands,
    hands_used,
    lose_weapon,
    regain_weapon,
    set_weapon,
    weapons,
)
from bot.engine.model.state import Clause, Player, State
from bot.engine.model.wording import NAME, because

WeaponVerb = Literal["disarm", "break-weapon", "break-disarmed", "rearm", "pick-up", "free-hand"]


# fmt: off
def weapon_verb(name: WeaponVerb) -> Instant:
    match name:
        case "disarm":
            return Instant("is Disarmed", bar=_unarmed, entry="disarm", everyday="drop weapon, lose weapon",
                does=Deciding("Choose the weapon that you lose", _ready,
                    lambda events, clause, piece: _lose(events, clause, piece, "disarmed")))
        case "break-weapon":
            return Instant("has their weapon broken", bar=_unarmed, does=Deciding("Choose the weapon that breaks",
                _ready, lambda events, clause, piece: _lose(events, clause, piece, "broken")))
        case "break-disarmed":
            return Instant("has a weapon broken that was Disarmed this turn", entry="disarm",
                does=Deciding("Choose the weapon that breaks", _just_disarmed, _break), everyday="break after disarm")
        case "rearm":
            return Instant("recovers a lost or broken weapon", entry="disarm",
                everyday="recover weapon, pick up weapon",
                does=Deciding("Choose the weapon that you recover",
                    lambda state, clause: weapons(state, clause.seat, "disarmed", "broken"), _regain))
        case "pick-up":
            return Instant("recovers a Disarmed weapon that is not broken", entry="disarm",
                does=Deciding("Choose the weapon that you recover",
                    lambda state, clause: weapons(state, clause.seat, "disarmed"), _regain))
        case "free-hand":
            return Instant("gives up cards until they show two Hand Icons at most", entry="weapons-and-hand-icons",
                does=Deciding("Choose a weapon to drop, or a card to remove from play", _in_hands, _free),
                everyday="too many hand icons")
# fmt: on


def _unarmed(target: Player) -> Refusal | None:
    if target.status.weapon == "ready":
        return None
    return Refusal("disarm", "Nobody may try to Disarm or break a weapon that is already Disarmed or broken.")


def _ready(state: State, clause: Clause) -> dict[str, int]:
    return weapons(state, clause.seat, "ready")


def _say(events: EventBuilder, clause: Clause, piece_id: int, says: str) -> None:
    found = events.state.piece(piece_id)
    which = f": {events.state.cards[found[1].ref].name}" if found else ""
    events.say(f"{NAME[clause.seat]} {says}{which}{because(clause)}.", "disarm")


def _lose(events: EventBuilder, clause: Clause, piece_id: int, to: WeaponState) -> None:
    lose_weapon(events, clause.seat, piece_id, to)
    _say(events, clause, piece_id, "is Disarmed" if to == "disarmed" else "has their weapon broken")


def _just_disarmed(state: State, clause: Clause) -> dict[str, int]:
    lost = weapons(state, clause.seat, "disarmed")
    return {name: piece for name, piece in lost.items() if f"disarmed:{clause.seat}:{piece}" in state.turn.done}


def _break(events: EventBuilder, clause: Clause, piece_id: int) -> None:
    set_weapon(events, clause.seat, piece_id, "broken")
    _say(events, clause, piece_id, "has their weapon broken")


def _regain(events: EventBuilder, clause: Clause, piece_id: int) -> None:
    regain_weapon(events, clause.seat, piece_id)
    _say(events, clause, piece_id, "recovers a lost or broken weapon")


def _in_hands(state: State, clause: Clause) -> dict[str, int]:
    if hands_used(state, clause.seat) <= MOST_HANDS:
        return {}
    cards = ((state.cards[piece.ref], piece) for piece in state.player(clause.seat).in_play if not piece.sealed)
    return _ready(state, clause) | {card.name: piece.id for card, piece in cards if card.hands and not card.weapon}


def _free(events: EventBuilder, clause: Clause, piece_id: int) -> None:
    found = events.state.piece(piece_id)
    if found and not (card := events.state.cards[found[1].ref]).weapon:
        events.say(f"{NAME[clause.seat]} removes {card.name} from play{because(clause)}.", "weapons-and-hand-icons")
        leave(events, piece_id)
    else:
        _lose(events, clause, piece_id, "disarmed")
    check_hands(events, clause.seat)
