"""What happened, as outcomes. `evolve` holds no rule, so stored events read the same after a rule changes."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model.cards import Card
from bot.engine.model.state import (
    Choice,
    Claim,
    Clause,
    Outcome,
    Piece,
    Ref,
    Seat,
    State,
    Status,
    Strike,
    Turn,
    Unconfirmed,
    Zone,
    unknown,
)


class Place(Struct, frozen=True, omit_defaults=True, array_like=True, gc=False):
    seat: Seat
    zone: Zone
    under: int = 0  # the Capture source


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="type", gc=False):
    """The referee's own record. Only `Said` has an audience; no other event is ever shown to anyone."""

    def after(self, state: State) -> State:
        return state


class Said(_Event, frozen=True, tag="Said"):
    """A line of the log, with `{A}` and `{B}` where the players' names go."""

    text: str
    rule: str = ""
    audience: Literal["all", "A", "B"] = "all"
    shows: bool = False  # somebody learned a secret
    cards: tuple[Ref, ...] = ()  # those that it shows to its audience, where they stay out of sight
    routine: bool = False  # it comes with most turns, so a short recap can do without it


class Began(_Event, frozen=True, tag="Began"):
    state: State

    def after(self, state: State) -> State:
        return self.state


class Moved(_Event, frozen=True, tag="Moved"):
    cards: tuple[Ref, ...]
    source: Place
    to: Place
    bottom: bool = False

    def after(self, state: State) -> State:
        return _put(_take(state, self.source, self.cards), self.to, self.cards, self.bottom)


class Ordered(_Event, frozen=True, tag="Ordered"):
    seat: Seat
    endurance: tuple[Ref, ...]
    shuffled: bool = False

    def after(self, state: State) -> State:
        return _player(replace(state, chances=state.chances + self.shuffled), self.seat, endurance=self.endurance)


class Rolled(_Event, frozen=True, tag="Rolled"):
    sides: int
    result: int

    def after(self, state: State) -> State:
        return replace(state, chances=state.chances + 1)


class Entered(_Event, frozen=True, tag="Entered"):
    seat: Seat
    piece: Piece
    source: Place | None  # None for a Pre-Game card that is declared

    def after(self, state: State) -> State:
        state = replace(_take(state, self.source, (self.piece.ref,)) if self.source else state, pieces=self.piece.id)
        return _player(state, self.seat, in_play=(*state.player(self.seat).in_play, self.piece))


class Left(_Event, frozen=True, tag="Left"):
    seat: Seat
    piece: int
    to: Place
    bottom: bool = False

    def after(self, state: State) -> State:
        pieces = state.player(self.seat).in_play
        ref = next(piece.ref for piece in pieces if piece.id == self.piece)
        state = _player(state, self.seat, in_play=tuple([piece for piece in pieces if piece.id != self.piece]))
        return _put(state, self.to, (ref,), self.bottom)


class PieceChanged(_Event, frozen=True, tag="PieceChanged"):
    seat: Seat
    piece: Piece

    def after(self, state: State) -> State:
        pieces = state.player(self.seat).in_play
        return _player(state, self.seat, in_play=tuple([self.piece if p.id == self.piece.id else p for p in pieces]))


class StrikeChanged(_Event, frozen=True, tag="StrikeChanged"):
    seat: Seat
    strike: Strike

    def after(self, state: State) -> State:
        chain, number = state.player(self.seat).chain, self.strike.number
        return _player(state, self.seat, chain=(*chain[: number - 1], self.strike, *chain[number:]))


class ChainCleared(_Event, frozen=True, tag="ChainCleared"):
    seat: Seat

    def after(self, state: State) -> State:
        return _player(state, self.seat, chain=())


class StatusChanged(_Event, frozen=True, tag="StatusChanged"):
    seat: Seat
    status: Status

    def after(self, state: State) -> State:
        return _player(state, self.seat, status=self.status)


class TurnChanged(_Event, frozen=True, tag="TurnChanged"):
    turn: Turn

    def after(self, state: State) -> State:
        return replace(state, turn=self.turn)


class LastingChanged(_Event, frozen=True, tag="LastingChanged"):
    lasting: tuple[Clause, ...]

    def after(self, state: State) -> State:
        return replace(state, lasting=self.lasting)


class Asked(_Event, frozen=True, tag="Asked"):
    choice: Choice | None

    def after(self, state: State) -> State:
        return replace(state, choice=self.choice)


class Queued(_Event, frozen=True, tag="Queued"):
    agenda: tuple[Clause, ...]
    must_do: tuple[Clause, ...]

    def after(self, state: State) -> State:
        return replace(state, agenda=self.agenda, must_do=self.must_do)


class Delayed(_Event, frozen=True, tag="Delayed"):
    delayed: tuple[Clause, ...]

    def after(self, state: State) -> State:
        return replace(state, delayed=self.delayed)


class Defined(_Event, frozen=True, tag="Defined"):
    ref: Ref
    card: Card
    instead_of: Place | None = None
    replaces: Ref = ""
    declared: bool = False

    def after(self, state: State) -> State:
        state = replace(state, cards={**state.cards, self.ref: self.card})
        if self.declared and self.ref not in state.declared:
            state = replace(state, declared=(*state.declared, self.ref))
        if place := self.instead_of:
            return _put(_take(state, place, (self.replaces,)), place, (self.ref,), bottom=False)
        return state


class Checkpointed(_Event, frozen=True, tag="Checkpointed"):
    """That player's first claim follows."""

    seat: Seat

    def after(self, state: State) -> State:
        record = Unconfirmed(self.seat, replace(state, cards={}, declared=(), unconfirmed=()))
        return replace(state, unconfirmed=(*state.unconfirmed, record))


class ClaimsChanged(_Event, frozen=True, tag="ClaimsChanged"):
    """An action was made while claims were open, and these are the claims that remain."""

    move: tuple[str, int]
    claims: dict[Seat, tuple[Claim, ...]]
    peeked: Seat | None = None  # who saw cards of their Endurance in it

    def after(self, state: State) -> State:
        kept = (record for record in state.unconfirmed if self.claims.get(record.by))
        records = (
            replace(
                r,
                moves=(*r.moves, self.move),
                claims=self.claims[r.by],
                peeked=len(r.moves) if r.by == self.peeked else r.peeked,
            )
            for r in kept
        )
        return replace(state, unconfirmed=tuple(records))


class Restored(_Event, frozen=True, tag="Restored"):
    """Back to before that player's first claim. The other player's earlier claims stay open."""

    seat: Seat

    def after(self, state: State) -> State:
        undone = next(record for record in state.unconfirmed if record.by == self.seat)
        kept = [
            replace(record, moves=record.moves[:count], claims=claims)
            for record in state.unconfirmed
            if (count := len(record.moves) - len(undone.moves)) > 0
            if (claims := tuple(claim for claim in record.claims if claim.move < count))
        ]
        return replace(undone.before, cards=state.cards, declared=state.declared, unconfirmed=tuple(kept))


class TimeCalled(_Event, frozen=True, tag="TimeCalled"):
    turn: int

    def after(self, state: State) -> State:
        return replace(state, end_game=self.turn)


class Ended(_Event, frozen=True, tag="Ended"):
    outcome: Outcome

    def after(self, state: State) -> State:
        return replace(state, outcome=self.outcome, choice=None)


Event = (
    Said | Began | Moved | Ordered | Rolled | Entered | Left | PieceChanged | StrikeChanged | ChainCleared
    | StatusChanged | TurnChanged | LastingChanged | Asked | Queued | Defined | TimeCalled | Ended
    | Checkpointed | ClaimsChanged | Restored | Delayed
)  # fmt: skip


def evolve(state: State, event: Event) -> State:
    return event.after(state)


def restore(events: Iterable[Event]) -> State:
    """The state after a match's events, from the first."""
    first, *rest = events
    if not isinstance(first, Began):
        raise ValueError("A match's events start with Began.")
    state = first.state
    for event in rest:
        state = event.after(state)
    return state


def log(events: Iterable[Event], seat: Seat | None) -> list[Said]:
    """What that seat, or a spectator, may read. Every log, recap, replay and export goes through here."""
    return [event for event in events if isinstance(event, Said) and event.audience in ("all", seat)]


def reveals(events: Iterable[Event]) -> bool:
    """Whether anyone learned something that an undo could not make them forget."""
    return any(
        isinstance(event, Ordered | Rolled)
        or (isinstance(event, Said) and event.shows)
        or (isinstance(event, Moved) and event.source.zone == "endurance")
        for event in events
    )


def cards_at(state: State, place: Place) -> tuple[Ref, ...]:
    player = state.player(place.seat)
    if place.zone == "captured":
        return next((piece.captured for piece in player.in_play if piece.id == place.under), ())
    cards: tuple[Ref, ...] = getattr(player, place.zone)
    return cards


def _player(state: State, seat: Seat, **changes: Any) -> State:
    if seat == "A":
        return replace(state, a=replace(state.a, **changes))
    return replace(state, b=replace(state.b, **changes))


def _fill(state: State, place: Place, cards: tuple[Ref, ...]) -> State:
    if place.zone != "captured":
        return _player(state, place.seat, **{place.zone: cards})
    pieces = state.player(place.seat).in_play
    in_play = tuple(replace(piece, captured=cards) if piece.id == place.under else piece for piece in pieces)
    return _player(state, place.seat, in_play=in_play)


def _take(state: State, place: Place, cards: tuple[Ref, ...]) -> State:
    there = cards_at(state, place)
    if there[: len(cards)] == cards:
        return _fill(state, place, there[len(cards) :])
    rest = list(there)
    for ref in cards:
        # At the table, a named card turns out to be one of the unknown ones.
        rest.remove(ref if ref in rest else unknown(place.seat))
    return _fill(state, place, tuple(rest))


def _put(state: State, place: Place, cards: tuple[Ref, ...], bottom: bool) -> State:
    if state.rules.table and place.zone in ("hand", "endurance"):
        cards = (unknown(place.seat),) * len(cards)
    there = cards_at(state, place)
    return _fill(state, place, cards + there if place.zone == "endurance" and not bottom else there + cards)
