"""Picking the cards in play that an effect acts on."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.model.kinds import alternatives, some_cards
from bot.engine.model.lasting import changes
from bot.engine.model.state import OTHER, SEATS, Choice, Clause, Piece, Seat, State


@dataclass(frozen=True)
class Targeting:
    """What one verb does to a card in play, and which cards it can reach."""

    does: Callable[[EventBuilder, Clause, Seat, Piece], object]  # the seat is that card's
    reaches: Callable[[Clause, Piece], bool] = lambda clause, piece: True
    pregame: bool = False  # it reaches a Pre-Game card that it names
    passing_plots: bool = False  # it reaches a part of a Plot that does not stay in play
    primary_weapon: bool = True  # among Pre-Game cards, it reaches that too

    def begin(self, events: EventBuilder, clause: Clause) -> None:
        """Cards in play are public, so nobody is asked where there is nothing to decide."""
        choice = Choice("piece", clause.by, clause, clause.effect.amount)
        targets = self.candidates(events.state, choice)
        if not (clause.effect.optional and targets) and len(targets) <= clause.effect.amount:
            for piece_id in targets.values():
                self.hit(events, clause, piece_id)
        elif choice.left:
            events.ask(choice)

    def candidates(self, state: State, choice: Choice) -> dict[str, int]:
        """By a label such as `B Carl`, with a number after it for further copies."""
        clause = choice.cause
        found: dict[str, int] = {}
        for seat in SEATS if clause.effect.who == "either" else (clause.seat,):
            for piece in state.player(seat).in_play:
                if self._fits(state, clause, seat, piece):
                    label = f"{seat} {state.cards[piece.ref].name}"
                    labels = (label if n == 1 else f"{label} {n}" for n in range(1, len(found) + 2))
                    found[next(free for free in labels if free not in found)] = piece.id
        return found

    def prompt(self, choice: Choice) -> str:
        clause = choice.cause
        return f"Choose {some_cards(choice.left, clause.effect.what)} in play, for {clause.name or 'the effect'}."

    def pick(self, events: EventBuilder, choice: Choice, piece_id: int) -> None:
        events.ask(None)
        self.hit(events, choice.cause, piece_id)
        self.begin(events, replace(choice.cause, effect=replace(choice.cause.effect, amount=choice.left - 1)))

    def hit(self, events: EventBuilder, clause: Clause, piece_id: int) -> None:
        if found := events.state.piece(piece_id):
            self.does(events, clause, *found)

    def _fits(self, state: State, clause: Clause, seat: Seat, piece: Piece) -> bool:
        card, what = state.cards[piece.ref], clause.effect.what
        guessed = any(strike.piece == piece.id and strike.guess for strike in state.player(seat).chain)
        if piece.sealed or guessed or not self.reaches(clause, piece):
            return False
        if what == "damaging":
            return damaging(state, piece, clause.by if clause.effect.who == "either" else OTHER[seat])
        if card.kind in ("persona", "pregame"):
            spared = card.weapon == "primary" and not self.primary_weapon
            return self.pregame and not spared and _names_a_pre_game_card(what) and card.is_a(what)
        must_stay = what in ("standing", "guard") or (what == "plot" and not self.passing_plots)
        return card.is_a(what) and (piece.stays or not must_stay)


def _names_a_pre_game_card(what: str) -> bool:
    """Text that says only "a card", or what a card is not, does not mean one."""
    return any(not term.negated and term.name != "card" for terms in alternatives(what) for term in terms)


def is_direct_damage(clause: Clause, victim: Seat) -> bool:
    """A card that redirects damage is not its cause, so redirected damage is no card's."""
    return clause.seat == victim and changes(clause.effect, "direct damage") and not clause.redirected


def damaging(state: State, piece: Piece, victim: Seat) -> bool:
    """Whether it is an Event whose Direct Damage is still to land on that player."""
    harm = any(c.source == piece.id and is_direct_damage(c, victim) for c in state.lasting)
    return harm and state.cards[piece.ref].kind == "event"
