"""Weapons of Choice and Hand Icons. A player with no weapon card holds a plain one-handed weapon, piece 0."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.mechanics.card_text import fired
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import leave
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import by_rule
from bot.engine.model.events import PieceChanged
from bot.engine.model.state import OTHER, Clause, Seat, State
from bot.engine.model.wording import NAME

WeaponState = Literal["ready", "disarmed", "broken"]

MOST_HANDS = 2
PLAIN_WEAPON = "weapon"
_BEST_FIRST: tuple[WeaponState, ...] = ("ready", "disarmed", "broken")


def weapons(state: State, seat: Seat, *states: WeaponState) -> dict[str, int]:
    """That player's weapons that are in one of those states: the piece of each, by its name."""
    own = state.player(seat)
    cards = [piece for piece in own.in_play if state.cards[piece.ref].weapon]
    if not cards:
        return {PLAIN_WEAPON: 0} if own.status.weapon in states else {}
    return {state.cards[piece.ref].name: piece.id for piece in cards if (piece.lost or "ready") in states}


def lost_weapons(state: State, seat: Seat) -> list[WeaponState]:
    return [lost for lost in _BEST_FIRST[1:] for _ in weapons(state, seat, lost)]


def hands_used(state: State, seat: Seat) -> int:
    """A weapon whose Hand Icons are unknown takes one hand. A face-down card counts only for its own player's moves."""
    cards = [state.cards[piece.ref] for piece in state.player(seat).in_play if not (piece.lost or piece.sealed)]
    plain = weapons(state, seat, "ready") == {PLAIN_WEAPON: 0}
    return plain + sum([card.hands or bool(card.weapon) for card in cards])


def wields(state: State, seat: Seat, name: str) -> bool:
    """Whether the Weapon of Choice of that name is in play. Any Pre-Game card of the name is taken to be it."""
    own = state.player(seat)
    cards = (state.cards[piece.ref] for piece in own.in_play if not piece.lost)
    return own.status.weapon == "ready" and any(card.kind == "pregame" and card.is_a(f'"{name}"') for card in cards)


def needs_weapon(card: Card, face: Face | None) -> bool:
    """Attacks and blocks do, unless they say otherwise, and so do a hilt and any card with Blade in its title."""
    if card.for_weapon or "hilt" in card.tags:
        return True
    if card.tags & {"dirty-trick", "martial-arts", "unarmed"}:
        return False
    return (face is not None and face.kind != "dodge") or "blade" in card.words


def set_weapon(events: EventBuilder, seat: Seat, piece_id: int, to: WeaponState) -> None:
    if found := events.state.piece(piece_id):
        events.emit(PieceChanged(seat, replace(found[1], lost="" if to == "ready" else to)))
        follow_weapons(events, seat)
    else:
        events.status(seat, weapon=to)


def follow_weapons(events: EventBuilder, seat: Seat) -> None:
    """A player is as well armed as their best weapon."""
    best = next(state for state in _BEST_FIRST if weapons(events.state, seat, state))
    if best != events.state.player(seat).status.weapon:
        events.status(seat, weapon=best)


def lose_weapon(events: EventBuilder, seat: Seat, piece_id: int, to: WeaponState) -> None:
    found = events.state.piece(piece_id)
    weapon = events.state.cards[found[1].ref] if found else None
    set_weapon(events, seat, piece_id, to)
    if to == "disarmed":
        events.tally(f"disarmed:{seat}:{piece_id}", *["recover:weapon"] * (events.state.turn.seat == seat))
        events.at_once(fired(events.state, OTHER[seat], "opponent-disarmed"))
    own = events.state.player(seat)
    for piece in own.in_play:
        card = events.state.cards[piece.ref]
        if piece.stays and card.kind not in ("persona", "pregame") and _goes_with(card, weapon, own.status.weapon):
            events.say(f"{NAME[seat]}'s {card.name} goes with the weapon.", "disarm")
            leave(events, piece.id)


def _goes_with(card: Card, weapon: Card | None, left: WeaponState) -> bool:
    if left != "ready" or weapon is None:
        return needs_weapon(card, card.guard)
    if card.for_weapon:
        return weapon.is_a(f'"{card.for_weapon}"')
    return needs_weapon(card, None) and ("off-hand" in card.traits) == (weapon.weapon == "off-hand")


def regain_weapon(events: EventBuilder, seat: Seat, piece_id: int) -> None:
    set_weapon(events, seat, piece_id, "ready")
    events.tally(f"rearmed:{seat}")
    check_hands(events, seat)


def check_hands(events: EventBuilder, seat: Seat) -> None:
    """A player who has come to have too many Hand Icons in play gives something up."""
    if hands_used(events.state, seat) > MOST_HANDS:
        events.at_once([Clause(by_rule("free-hand"), seat, seat, "too many Hand Icons")])
