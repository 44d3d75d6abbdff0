"""The card whose text an effect by hand is. Only what the player who applied it can see is looked at."""

from typing import NamedTuple

from bot.engine import OTHER, Card, Seat, State
from bot.engine.actions import Apply
from bot.engine.model.state import Piece, owner_of
from bot.service.by_hand.effects import SEALED
from bot.text import fold


class Source(NamedTuple):
    seat: Seat  # the card's player
    card: Card
    piece: Piece | None  # None once it has left play


def source_of(state: State, action: Apply) -> Source | None:
    """The player's own card in play, else the opponent's that lies face up, else any other of their own.

    None for a card that the bot applies whole, or does not know.
    """
    seat, wanted = action.seat, fold(action.card)
    pieces = [(seat, piece) for piece in reversed(state.player(seat).in_play)]
    pieces += [(OTHER[seat], piece) for piece in reversed(state.player(OTHER[seat]).in_play) if not piece.sealed]
    found = [Source(side, state.cards[piece.ref], piece) for side, piece in pieces]
    found += [Source(seat, card, None) for ref, card in state.cards.items() if owner_of(ref) == seat]
    if wanted == fold(SEALED):
        meant = [one for one in found if one.piece and one.piece.sealed]
    else:
        meant = [one for one in found if fold(one.card.name) == wanted][:1]
    return next((one for one in meant if one.card.automation != "automatic" and one.card.kind != "unknown"), None)
