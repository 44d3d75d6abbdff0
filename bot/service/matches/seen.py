"""The cards of a match that a viewer may read: a player's own, and those of the other seat that they have seen."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from bot.engine import SEATS, Card, Event, Seat, State, evolve, log, restore
from bot.engine.choices import options
from bot.engine.combat.defense_checks import sees
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import UNKNOWN
from bot.engine.model.events import Entered, PieceChanged
from bot.engine.model.state import Ref, owner_of, ref_of
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.threads import in_thread
from bot.store.matches.encoding import Unreadable
from bot.store.matches.entries import MatchEntry
from bot.store.matches.rows import Match


class SeenCard(NamedTuple):
    owner: Seat
    card: Card
    on_word: bool  # it is what its player says it is


async def cards_seen(matches: MatchService, requester: Requester) -> tuple[Match, list[SeenCard]]:
    """The other seat's cards come first, the latest played first. The basics are left out."""
    async with matches.read(requester) as tx:
        entries = await tx.entries()
    found = (await in_thread(seen_by, entries, tx.viewer)).values()
    return tx.match, [one for one in found if one.card != UNKNOWN and (one.on_word or "basic" not in one.card.traits)]


def positions(entries: Iterable[MatchEntry]) -> Iterator[tuple[MatchEntry, tuple[Event, ...], State]]:
    """Each entry that stands, with its events and the position after it, as far as the entries can be read."""
    state = None
    for entry in entries:
        if entry.undone:
            continue
        try:
            events = entry.events
        except Unreadable:
            if state is None:
                raise
            return
        state = reduce(evolve, events, state) if state else restore(events)
        yield entry, events, state


def seen_by(entries: list[MatchEntry], viewer: Seat | None) -> dict[Ref, SeenCard]:
    found: dict[Ref, SeenCard] = {}
    dealt: dict[Ref, Card] = {}
    for _, events, state in positions(entries):
        dealt = dealt or state.cards
        for ref in _named(state, events, viewer):
            # As it was dealt: to show what it has been declared as since could show a card that lies face down.
            card = dealt.get(ref) or state.cards[ref]
            found.setdefault(ref, SeenCard(owner_of(ref), card, "declared" in card.traits or ref not in dealt))
        for ref in _face_up(state, events, viewer):
            found.pop(ref, None)
            found[ref] = _as_it_stands(state, ref)
    theirs = {ref: one for ref, one in reversed(found.items()) if one.owner != viewer}
    return theirs | {ref: _as_it_stands(state, ref) for ref in sorted(state.cards) if owner_of(ref) == viewer}


def _as_it_stands(state: State, ref: Ref) -> SeenCard:
    card = state.cards[ref]
    return SeenCard(owner_of(ref), card, ref in state.declared or "declared" in card.traits)


def _face_up(state: State, events: tuple[Event, ...], viewer: Seat | None) -> Iterator[Ref]:
    pieces = [event.piece for event in events if isinstance(event, Entered | PieceChanged)]
    pieces[:0] = [piece for seat in SEATS for piece in state.player(seat).in_play if not piece.turn]
    yield from (piece.ref for piece in pieces if not piece.sealed)
    if viewer:
        looker = PlayerContext(state, viewer)
        yield from (strike.ref for seat in SEATS for strike in state.player(seat).chain if sees(looker, strike))


def _named(state: State, events: tuple[Event, ...], viewer: Seat | None) -> Iterator[Ref]:
    """The cards whose titles the viewer is given, though they are not in play."""
    for seat in SEATS:
        yield from state.player(seat).discard + state.player(seat).removed
    yield from (ref for said in log(events, viewer) for ref in said.cards)
    if not viewer:
        return
    own, choice = state.player(viewer), state.choice
    yield from own.hand
    if state.turn.seat == viewer:
        yield from (ref for piece in own.in_play for ref in piece.captured)
    if choice and choice.seat == viewer and choice.kind == "cards" and (whose := choice.cause.seat) != viewer:
        pile = state.player(whose)
        offered = {ref_of(whose, name) for name in options(state, choice)}
        yield from sorted(offered.intersection(pile.hand + pile.endurance + pile.exerted))
