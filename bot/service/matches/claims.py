"""Telling which positions and moves have to do with what rests on one player's word."""

from collections.abc import Sequence

from bot.engine import OTHER, Action, State
from bot.engine.actions import Contest, Decline
from bot.engine.claims import contestable
from bot.service.matches.errors import Stale

# The choices that ask a player to agree, to an effect by hand or to a loss.
AGREEMENTS = ("consent", "result")


def asks_agreement(state: State) -> bool:
    return state.choice is not None and state.choice.kind in AGREEMENTS


def rests_on_word(state: State) -> bool:
    """Whether the player to move has something of their opponent's to accept or refuse."""
    return state.to_move is not None and (asks_agreement(state) or bool(contestable(state, OTHER[state.to_move])))


def refuses(state: State, action: Action) -> bool:
    """Whether the action says no to a claim, to a request for consent or to a result."""
    return isinstance(action, Contest) or (isinstance(action, Decline) and asks_agreement(state))


def require_nothing_accepted(state: State, actions: Sequence[Action]) -> None:
    """Raises `Stale` if the actions would accept something on the opponent's word."""
    if state.to_move == actions[0].seat and rests_on_word(state) and not isinstance(actions[-1], Contest | Decline):
        raise Stale("That would accept something on your opponent's word, so nothing was done. Read it, then move.")
