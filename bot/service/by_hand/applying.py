"""Applying an effect in a match, for all to see."""

from bot.engine import OTHER, Refusal, play, view
from bot.engine.actions import Apply
from bot.engine.claims import contestable
from bot.service.by_hand.contesting import REFUSE_ID, dispute_button
from bot.service.by_hand.effects import read_application
from bot.service.by_hand.sources import source_of
from bot.service.clocks.questions import require_time_to_ask
from bot.service.matches.claims import asks_agreement
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches import entries
from bot.store.matches.entries import LogLine
from bot.store.matches.outbox import Post

# Of one player's effects between two moves of the other's, only so many get a post of their own.
MOST_POSTED = 3


async def apply_by_hand(matches: MatchService, requester: Requester, target: str, effect: str, card: str) -> MatchView:
    """Applies an effect, and posts it at once, since the bot has taken the player's word for the card."""
    async with matches.change(requester) as tx:
        action = _meant(tx, target, effect, card)
        source = source_of(tx.state, action)
        entry = tx.match.entries + 1
        await tx.play(action)
        if not tx.match.private:
            await require_time_to_ask(tx)
            await _post(tx)
        applied = source.card.name if source and tx.match.server_id else ""
        return (await tx.view())._replace(applied=applied, applied_in=entry)


async def _post(tx: MatchTransaction) -> None:
    match, seat = tx.match, tx.seat
    since = await tx.entries(await entries.last_move(tx.connection, match.id, OTHER[seat]) or 0)
    applied = sum(entry.seat == seat and isinstance(entry.actions[0], Apply) for entry in since)
    if applied > MOST_POSTED:
        return
    first, *rest = await tx.recent(None, match.entries)
    buttons = [] if tx.state.outcome else [dispute_button(tx)]
    if contestable(tx.state, seat) and not asks_agreement(tx.state):
        buttons.insert(0, ("Refuse", REFUSE_ID.format(match=match.id, version=match.version)))
        rest.append(LogLine(f"This rests on {{{seat}}}'s word. Their opponent can refuse it, or accept it by moving."))
    if applied == MOST_POSTED:
        rest.append(LogLine("Any more effects will be on the panel and the next board."))
    await tx.post(Post(first.text, lines=tuple(rest), buttons=tuple(buttons)))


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
