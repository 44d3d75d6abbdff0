"""Exchanging a Captured card for one in the hand."""

from msgspec.structs import replace

from bot.engine.actions import Refusal
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.events import Moved, Place
from bot.engine.model.state import SEATS, Choice, Clause, Ref, Seat, State, owner_of
from bot.engine.model.wording import NAME


def begin(events: EventBuilder, clause: Clause) -> None:
    state = events.state
    if state.player(clause.seat).hand and any(piece.captured for seat in SEATS for piece in state.player(seat).in_play):
        events.say(
            f"{NAME[clause.seat]} looks at the Captured cards that are theirs to see.", "capture-exchange", shows=True
        )
        events.ask(Choice("exchange", clause.seat, clause))


def candidates(state: State, choice: Choice) -> dict[str, Ref]:
    """First the Captured card, then any card of the hand: it need not be of the kind that the source Captures."""
    if choice.picked:
        return {state.cards[ref].name: ref for ref in sorted(state.player(choice.seat).hand)}
    return {
        state.cards[ref].name: ref
        for ref, place in _captured(state, choice.seat)
        if not _signature(state, choice.seat, ref, place)
    }


def signature_refusal(state: State, choice: Choice, name: str) -> Refusal | None:
    if any(
        state.cards[ref].name == name and _signature(state, choice.seat, ref, place)
        for ref, place in _captured(state, choice.seat)
    ):
        return Refusal("capture-exchange", "A Signature card cannot be exchanged out of the opponent's Capture source.")
    return None


def pick(events: EventBuilder, choice: Choice, ref: Ref) -> None:
    if not choice.picked:
        events.ask(replace(choice, picked=(ref,)))
        return
    state, seat, taken = events.state, choice.seat, choice.picked[0]
    place = next(
        p for captured, p in _captured(state, seat) if captured == taken and not _signature(state, seat, captured, p)
    )
    events.ask(None)
    events.emit(Moved((ref,), Place(seat, "hand"), place))
    events.emit(Moved((taken,), place, Place(seat, "hand")))
    events.say(f"{NAME[seat]} exchanges a card in the hand for a Captured one.", "capture-exchange")
    for viewer in sorted({seat, place.seat}):
        events.say(f"{state.cards[ref].name} takes the place of {state.cards[taken].name}.", to=viewer, shows=True)


def _captured(state: State, seat: Seat) -> list[tuple[Ref, Place]]:
    """All that is under the player's own sources, and what they own under the opponent's."""
    return [
        (ref, Place(side, "captured", piece.id))
        for side in SEATS
        for piece in state.player(side).in_play
        for ref in sorted(piece.captured)
        if seat in (side, owner_of(ref))
    ]


def _signature(state: State, seat: Seat, ref: Ref, place: Place) -> bool:
    return place.seat != seat and "signature" in state.cards[ref].traits
