"""Applying an effect in a match, for all to see."""

from bot.engine import Refusal, play, view
from bot.engine.actions import Apply
from bot.service.by_hand.effects import read_application
from bot.service.disputes.calls import dispute_button
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches.outbox import Post


def apply_by_hand(sitting: MatchTransaction, target: str, effect: str, card: str) -> None:
    """Unlike other moves, it is posted at once: the bot has taken the player's word for the card."""
    sitting.play(_meant(sitting, target, effect, card))
    if not sitting.match.private:
        first, *rest = sitting.recent(None, sitting.match.entries)
        buttons = () if sitting.state.outcome else (dispute_button(sitting),)
        sitting.post(Post(first.text, lines=tuple(rest), buttons=buttons))


def interrupts(sitting: MatchTransaction, target: str, effect: str, card: str) -> bool:
    """Whether it would take the move from the opponent, who is pinged when it comes back."""
    state = sitting.state
    if sitting.match.private or state.to_move == sitting.seat:
        return False
    played = play(state, _meant(sitting, target, effect, card))
    return not isinstance(played, Refusal) and played.state.to_move != state.to_move


def _meant(sitting: MatchTransaction, target: str, effect: str, card: str) -> Apply:
    seat = sitting.seat
    return read_application(view(sitting.state, seat), sitting.match.names, seat, target, effect, card)
