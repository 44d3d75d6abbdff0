"""States that hold only as long as some card does. They are brought up to date after each move."""

from msgspec.structs import replace

from bot.engine.mechanics.card_text import clauses, fired
from bot.engine.mechanics.conditions import holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.limits import considered_disarmed, weapon_refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.weapons import follow_weapons
from bot.engine.model.events import PieceChanged, StrikeChanged
from bot.engine.model.lasting import changes
from bot.engine.model.state import OTHER, SEATS, Seat, State
from bot.engine.model.wording import NAME, because


def follow_held_states(events: EventBuilder) -> None:
    if not _any_held(events.state):
        return
    for seat in SEATS:
        _follow_nullified(events, seat)
        follow_weapons(events, seat)
    for seat in SEATS:
        player = PlayerContext(events.state, seat)
        if not player.own.status.prone and (causes := player.found("held prone")):
            set_prone(events, seat, True)
            events.say(f"{NAME[seat]} is Prone{because(causes[0])}.", "prone")
        if considered_disarmed(player):
            _drop_standing_defenses(events, player)
        _follow_marks(events, seat)


def _any_held(state: State) -> bool:
    cards = state.cards
    for piece in state.a.in_play + state.b.in_play:
        if piece.nullified_by or piece.lost or cards[piece.ref].holds_a_state:
            return True
    return any(changes(c.effect, "held prone") or changes(c.effect, "considered disarmed") for c in state.lasting)


def set_prone(events: EventBuilder, seat: Seat, prone: bool) -> None:
    stands = events.state.player(seat).status.prone and not prone
    events.status(seat, prone=prone)
    if events.state.turn.seat == seat:
        events.tally("recover:feet")
    if stands:
        events.at_once(fired(events.state, OTHER[seat], "opponent-stands"))


def _follow_nullified(events: EventBuilder, seat: Seat) -> None:
    for piece in events.state.player(seat).in_play:
        if not piece.nullified_by:
            continue
        cause = events.state.piece(piece.nullified_by)
        spared = cause and cause[0] != seat and PlayerContext(events.state, seat).preventing("nullifying")
        nullified = bool(cause and not cause[1].nullified and not spared)
        now = replace(piece, nullified=nullified, nullified_by=piece.nullified_by if cause else 0)
        if now != piece:
            events.emit(PieceChanged(seat, now))
        if nullified != piece.nullified:
            how = "nullified again" if nullified else "no longer nullified"
            events.say(f"{NAME[seat]}'s {events.state.cards[piece.ref].name} is {how}.", "ignoring-and-nullifying")


def _drop_standing_defenses(events: EventBuilder, player: PlayerContext) -> None:
    """Those that need the weapon go. A Guard that was only just played, past the Restriction, stays for the turn."""
    for piece in player.own.in_play:
        card = player.state.cards[piece.ref]
        standing = piece.stays and "standing" in card.tags and piece.turn != player.turn.number
        if standing and weapon_refusal(player, card, card.guard):
            events.say(f"{NAME[player.seat]}'s {card.name} goes with the weapon.", "disarm")
            leave(events, piece.id)


def _follow_marks(events: EventBuilder, seat: Seat) -> None:
    state = events.state
    for strike in state.pending_against(OTHER[seat]):
        card = state.cards[strike.ref]
        live = clauses(card.live_marks, seat, card.name, strike.piece)
        due = [mark for mark in live if mark.effect.condition and holds(state, seat, mark.effect.condition)]
        if due != [mark for mark in strike.marks if mark in live]:
            marks = (*(mark for mark in strike.marks if mark not in live), *due)
            events.emit(StrikeChanged(seat, replace(strike, marks=marks)))
