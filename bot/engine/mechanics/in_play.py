"""Cards entering and leaving play, and the Sweep."""

from typing import Literal

from msgspec.structs import replace

from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.endurance import send
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.events import ChainCleared, Entered, Left, PieceChanged, Place, StrikeChanged
from bot.engine.model.lasting import changes
from bot.engine.model.state import SEATS, Clause, Piece, Ref, Seat, Strike, Zone, owner_of
from bot.engine.model.wording import NAME


def enter(
    events: EventBuilder,
    seat: Seat,
    ref: Ref,
    source: Place,
    *,
    guard: bool = False,
    sealed: bool = False,
    partner: int = 0,
) -> int:
    state = events.state
    card = state.cards[ref]
    piece = Piece(state.pieces + 1, ref, state.turn.number, guard or card.stays, sealed, partner)
    if card.kind == "location":
        for side in SEATS:
            for old in state.player(side).in_play:
                if state.cards[old.ref].kind == "location":
                    events.say(f"{state.cards[old.ref].name} makes way for the new Location.", "special-cards")
                    leave(events, old.id)
    events.emit(Entered(seat, piece, source))
    return piece.id


def leave(
    events: EventBuilder, piece_id: int, zone: Zone = "discard", *, to: Place | None = None, bottom: bool = False
) -> None:
    """Out of play, with what depended on it: its Captured cards, its Direct Damage and its hold on attacks."""
    found = events.state.piece(piece_id)
    if not found:
        return
    seat, piece = found
    if piece.captured:
        send(events, piece.captured, Place(seat, "captured", piece_id), "discard")
    for side in SEATS:
        for strike in events.state.player(side).chain:
            if strike.piece == piece_id:
                events.emit(StrikeChanged(side, replace(turn_up(events, side, strike), gone=True)))
    unmark(events, piece_id)
    events.emit(Left(seat, piece_id, to or Place(owner_of(piece.ref), zone), bottom))
    if events.state.lasting:
        _end_effects(events, piece_id)
    card = events.state.cards[piece.ref]
    if card.text and not piece.nullified:
        events.at_once(triggered(card, "leave", seat, piece_id))


def _end_effects(events: EventBuilder, piece_id: int) -> None:
    riders = [clause.source for clause in events.state.lasting if clause.target == piece_id]
    events.lasting([c for c in events.state.lasting if not _ends_with(c, piece_id) and c.target != piece_id])
    for rider in riders:
        found = events.state.piece(rider)
        if found and "attached" in (card := events.state.cards[found[1].ref]).traits:
            events.say(f"{NAME[found[0]]}'s {card.name} leaves play with the card that it was on.")
            leave(events, rider)


def _ends_with(clause: Clause, piece_id: int) -> bool:
    return clause.source == piece_id and (clause.tied or changes(clause.effect, "direct damage"))


def unmark(events: EventBuilder, piece_id: int, countered: bool = False) -> None:
    """End what that card does to Pending Attacks. What was a Head Shot stays a Power Blow, unless it never was one."""
    for side in SEATS:
        for strike in events.state.player(side).chain:
            if strike.status == "pending" and any(mark.source == piece_id for mark in strike.marks):
                marks = tuple(mark for mark in strike.marks if mark.source != piece_id)
                head_shot = any(m.source == piece_id and changes(m.effect, "is a head shot") for m in strike.marks)
                power = strike.power or (head_shot and not countered)
                events.emit(StrikeChanged(side, replace(strike, marks=marks, power=power)))


def counter(events: EventBuilder, piece_id: int) -> None:
    """It was played, and does nothing. Edges played in conjunction with it go too."""
    found = events.state.piece(piece_id)
    if not found:
        return
    events.say(f"{NAME[found[0]]}'s {events.state.cards[found[1].ref].name} is countered.", "countering")
    if found[1].turn == events.state.turn.number and not found[1].sealed:
        events.tally(f"countered:{found[1].ref}")
    unmark(events, piece_id, countered=True)
    leave(events, piece_id)
    events.lasting([clause for clause in events.state.lasting if clause.source != piece_id])
    events.agenda = [clause for clause in events.agenda if clause.source != piece_id]
    events.must_do = [clause for clause in events.must_do if clause.source != piece_id]
    for piece in events.state.player(found[0]).in_play:
        if piece.partner == piece_id and events.state.cards[piece.ref].kind == "edge":
            counter(events, piece.id)


def turn_up(events: EventBuilder, seat: Seat, strike: Strike) -> Strike:
    """Reveal a Hidden Attack and whatever lies face down with it."""
    if not strike.hidden:
        return strike
    names = []
    for piece in events.state.player(seat).in_play:
        if piece.sealed and strike.piece in (piece.id, piece.partner):
            events.emit(PieceChanged(seat, replace(piece, sealed=False)))
            names.append(events.state.cards[piece.ref].name)
    strike = replace(strike, hidden=False)
    events.emit(StrikeChanged(seat, strike))
    events.say(f"The Hidden Attack is {' with '.join(names)}.", "hidden-attacks", shows=True)
    return strike


def age(events: EventBuilder, seat: Seat, unit: Literal["turn", "defense"]) -> None:
    """Count a turn or a defense against that player's cards that last only so long."""
    for piece in events.state.player(seat).in_play:
        card = events.state.cards[piece.ref]
        if not card.lasts or card.lasts_unit != unit:
            continue
        if piece.age + 1 < card.lasts:
            events.emit(PieceChanged(seat, replace(piece, age=piece.age + 1)))
        else:
            events.say(f"{NAME[seat]}'s {card.name} has run its course.")
            leave(events, piece.id)
            events.at_once([] if piece.nullified else triggered(card, "expire", seat))


def sweep(events: EventBuilder, seat: Seat) -> None:
    side = events.state.player(seat)
    if side.status.drew:
        events.status(seat, drew=0)
    if side.chain:
        last = side.chain[-1]
        missed = last.ref if last.status == "unsuccessful" and last.face.kind == "attack" else ""
        events.status(seat, hits=sum([strike.status == "successful" for strike in side.chain]), missed=missed)
        events.emit(ChainCleared(seat))
    elif side.status.hits:
        events.status(seat, hits=0)
    for piece in side.in_play:
        if not piece.stays:
            leave(events, piece.id)
