"""Steps that need not be asked for: there is one legal move, and the opponent can tell that there is.

To skip a step because of what a hand lacks would show what it lacks, so such a step is always asked.
"""

from collections.abc import Iterator

from bot.engine import choices
from bot.engine.actions import Action
from bot.engine.claims import contestable
from bot.engine.model.state import SEATS, Seat, State
from bot.engine.referee import Played, legal_actions, play


def forced_moves(state: State, seat: Seat) -> Iterator[tuple[Action, Played]]:
    """The seat's next moves, for as long as each is forced. One that would end the duel is left to its player."""
    while state.to_move == seat and _is_plain_to_both(state, seat) and not _needs_a_person(state):
        legal = legal_actions(state, seat)
        played = play(state, legal[0]) if len(legal) == 1 else None
        if not isinstance(played, Played) or played.state.outcome:
            return
        yield legal[0], played
        state = played.state


def _is_plain_to_both(state: State, seat: Seat) -> bool:
    """Whether the number of legal moves follows from what is public, or is made public by the move."""
    own, choice = state.player(seat), state.choice
    if choice is None:
        return not own.hand or state.turn.phase == "draw"
    if choice.kind in ("attack", "defense"):
        # The cards turned over are named as they are discarded.
        return not own.hand or not _could_be_played(state, seat, choice.kind)
    return choice.kind == "cards" and choices.gives_up(choice) and len(own.hand) == 1 and not choice.cause.effect.what


def _could_be_played(state: State, seat: Seat, purpose: str) -> bool:
    """Whether any card turned over might be playable, with some card of the hand to go with it or to pay for it."""
    cards = [state.cards[ref] for ref in state.player(seat).exerted]
    if purpose == "attack":
        return any(card.attacks for card in cards)
    struck = state.pending_against(seat)[:1]
    return any(not strike.face.grid & ~face.grid for strike in struck for card in cards for face in card.defenses)


def _needs_a_person(state: State) -> bool:
    """Whether a player may have something to do that is not listed: text by hand, a card to declare or to refuse."""
    if state.rules.table or any(contestable(state, seat) for seat in SEATS):
        return True
    in_sight = [piece.ref for side in (state.a, state.b) for piece in side.in_play if not piece.sealed]
    cards = [state.cards[ref] for ref in (*in_sight, *state.a.exerted, *state.b.exerted)]
    return any(card.automation != "automatic" or card.kind == "unknown" for card in cards)
