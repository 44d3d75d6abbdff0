"""Guards and other Standing Defenses."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.actions import Drop, Guard, Refusal
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.hand import held, not_held
from bot.engine.mechanics.in_play import enter, leave
from bot.engine.mechanics.limits import needs_refusal, weapon_refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.events import Place
from bot.engine.model.state import Defense, Piece, Ref
from bot.engine.model.wording import NAME


def guard_up(player: PlayerContext) -> Defense | None:
    """The Guard in play, with any squares added to it this turn."""
    for piece in player.own.in_play:
        if piece.stays and not piece.nullified and (face := player.state.cards[piece.ref].guard):
            for clause in player.found("added squares"):
                face = replace(face, grid=face.grid | clause.effect.squares)
            return Defense(piece.id, piece.ref, face, player.state.cards[piece.ref].own_text)
    return None


def guard_refusal(player: PlayerContext, action: Guard) -> Refusal | None:
    if player.turn.phase == "attack":
        return Refusal("defense-phase", "A Guard goes into play in the Defense Phase, and yours is over.")
    if player.pending:
        return Refusal("defense-phase", "A Guard is unprovoked only when no attack is pending.")
    if "guard" in player.turn.done:
        return Refusal("guards", "You may put up only one unprovoked Guard a turn.")
    ref = held(player, action.card)
    if ref is None:
        return not_held(action.card, "guards")
    card = player.state.cards[ref]
    face = card.guard
    if face is None:
        return Refusal("defense-phase", f"With no attack pending, only a Guard can go into play; {card.name} is none.")
    if guard_up(player):
        return Refusal("guards", "Drop the Guard that is up before you put up another.")
    # It is put into play, not played, so no Restriction reaches it.
    return player.phases_over() or weapon_refusal(player, card, face) or needs_refusal(player, card)


def guard_options(player: PlayerContext, hand: list[Ref]) -> Iterator[Guard]:
    for ref in hand:
        card = player.state.cards[ref]
        if "guard" in card.tags and not guard_refusal(player, action := Guard(player.seat, card.name)):
            yield action


def put_up(events: EventBuilder, player: PlayerContext, action: Guard) -> None:
    """It is put into play, not played, so it does not meet the duty to act."""
    ref = held(player, action.card)
    assert ref
    enter(events, player.seat, ref, Place(player.seat, "hand"), guard=True)
    guard = guard_up(PlayerContext(events.state, player.seat))
    assert guard
    events.turn(
        phase="defense",
        last_defense=guard,
        blocked=player.turn.blocked | guard.face.grid,
        done=(*player.turn.done, "guard"),
    )
    events.say(f"{NAME[player.seat]} puts up {action.card}.", "guards")


def drop_refusal(player: PlayerContext, action: Drop) -> Refusal | None:
    if _dropped(player, action) is None:
        return Refusal("guards", f"You have no {action.card or 'Guard'} up as a Standing Defense.")
    return None


def drop_options(player: PlayerContext) -> list[Drop]:
    cards = player.state.cards
    standing = (cards[piece.ref] for piece in player.own.in_play if piece.stays and "standing" in cards[piece.ref].tags)
    return [Drop(player.seat, name) for name in sorted({"" if card.faces else card.name for card in standing})]


def drop(events: EventBuilder, player: PlayerContext, action: Drop) -> None:
    piece = _dropped(player, action)
    assert piece
    events.say(f"{NAME[player.seat]} drops {player.state.cards[piece.ref].name}.", "guards")
    leave(events, piece.id)


def _dropped(player: PlayerContext, action: Drop) -> Piece | None:
    for piece in player.own.in_play:
        card = player.state.cards[piece.ref]
        if piece.stays and "standing" in card.tags and (action.card == card.name or (card.faces and not action.card)):
            return piece
    return None
