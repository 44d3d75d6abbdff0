"""Guards and other Standing Defenses."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.actions import Drop, Guard, Refusal
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import enter, leave
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import held, needs_refusal, not_held, weapon_refusal
from bot.engine.model.cards import FACE_TAGS
from bot.engine.model.events import Place
from bot.engine.model.state import Defense, Piece, Ref
from bot.engine.text.wording import NAME


def guard_up(now: PlayerContext) -> Defense | None:
    """The Guard in play, with any squares added to it this turn."""
    for piece in now.me.in_play:
        if piece.stays and not piece.nullified and (face := now.state.cards[piece.ref].guard):
            for clause in now.found("add-square"):
                face = replace(face, grid=face.grid | clause.effect.squares)
            return Defense(piece.id, piece.ref, face, now.state.cards[piece.ref].own_text)
    return None


def guard_refusal(now: PlayerContext, action: Guard) -> Refusal | None:
    if now.turn.phase == "attack":
        return Refusal("defense-phase", "A Guard goes into play in the Defense Phase, and yours is over.")
    if now.pending:
        return Refusal("defense-phase", "A Guard is unprovoked only when no attack is pending.")
    if "guard" in now.turn.done:
        return Refusal("guards", "You may put up only one unprovoked Guard a turn.")
    ref = held(now, action.card)
    if ref is None:
        return not_held(action.card, "guards")
    card = now.state.cards[ref]
    face = card.guard
    if face is None:
        return Refusal("defense-phase", f"With no attack pending, only a Guard can go into play; {card.name} is none.")
    if guard_up(now):
        return Refusal("guards", "Drop the Guard that is up before you put up another.")
    restricted = now.restriction(FACE_TAGS["guard"], "hand", card)
    return restricted or weapon_refusal(now, card, face) or needs_refusal(now, card)


def guard_options(now: PlayerContext, hand: list[Ref]) -> Iterator[Guard]:
    for ref in hand:
        card = now.state.cards[ref]
        if "guard" in card.tags and not guard_refusal(now, action := Guard(now.seat, card.name)):
            yield action


def put_up(move: EventBuilder, now: PlayerContext, action: Guard) -> None:
    """It is put into play, not played, so it does not meet the duty to act."""
    ref = held(now, action.card)
    assert ref
    enter(move, now.seat, ref, Place(now.seat, "hand"), guard=True)
    guard = guard_up(PlayerContext(move.state, now.seat))
    assert guard
    move.turn(
        phase="defense", last_defense=guard, blocked=now.turn.blocked | guard.face.grid, done=(*now.turn.done, "guard")
    )
    move.say(f"{NAME[now.seat]} puts up {action.card}.", "guards")


def drop_refusal(now: PlayerContext, action: Drop) -> Refusal | None:
    if _dropped(now, action) is None:
        return Refusal("guards", f"You have no {action.card or 'Guard'} up as a Standing Defense.")
    return None


def drop_options(now: PlayerContext) -> list[Drop]:
    cards = now.state.cards
    standing = (cards[piece.ref] for piece in now.me.in_play if piece.stays and "standing" in cards[piece.ref].tags)
    return [Drop(now.seat, name) for name in sorted({"" if card.faces else card.name for card in standing})]


def drop(move: EventBuilder, now: PlayerContext, action: Drop) -> None:
    piece = _dropped(now, action)
    assert piece
    move.say(f"{NAME[now.seat]} drops {now.state.cards[piece.ref].name}.", "guards")
    leave(move, piece.id)


def _dropped(now: PlayerContext, action: Drop) -> Piece | None:
    for piece in now.me.in_play:
        card = now.state.cards[piece.ref]
        if piece.stays and "standing" in card.tags and (action.card == card.name or (card.faces and not action.card)):
            return piece
    return None
