"""Applying an effect in a match, for all to see."""

from bot.engine import Refusal, play, view
from bot.engine.actions import Apply
from bot.service.by_hand.effects import read_application
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches.outbox import Post

# The id of the button; the Discord layer listens for the same.
DISPUTE_ID = "judge:dispute:{match}:{entry}"


def dispute_button(tx: MatchTransaction) -> tuple[str, str]:
    """Returns a post's button that calls a judge about the move that was just played."""
    return "Dispute", DISPUTE_ID.format(match=tx.match.id, entry=tx.match.version)


async def apply_by_hand(matches: MatchService, requester: Requester, target: str, effect: str, card: str) -> MatchView:
    """Applies an effect, and posts it at once, since the bot has taken the player's word for the card."""
    async with matches.change(requester) as tx:
        await tx.play(_meant(tx, target, effect, card))
        if not tx.match.private:
            first, *rest = await tx.recent(None, tx.match.entries)
            buttons = () if tx.state.outcome else (dispute_button(tx),)
            await tx.post(Post(first.text, lines=tuple(rest), buttons=buttons))
        return await tx.view()


async def interrupts(matches: MatchService, requester: Requester, target: str, effect: str, card: str) -> bool:
    """Whether it would take the move from the opponent, who is pinged when it comes back."""
    async with matches.read(requester) as tx:
        state = tx.state
        if tx.match.private or state.to_move == tx.seat:
            return False
        played = play(state, _meant(tx, target, effect, card))
        return not isinstance(played, Refusal) and played.state.to_move != state.to_move


def _meant(tx: MatchTransaction, target: str, effect: str, card: str) -> Apply:
    seat = tx.seat
    return read_application(view(tx.state, seat), tx.match.names, seat, target, effect, card)
