"""Refusing what rests on the opponent's word, and noting that it has been shown."""

from bot.engine import OTHER
from bot.engine.actions import Contest, Decline
from bot.service.matches.claims import AGREEMENTS
from bot.service.matches.errors import Stale
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store.matches import entries, rows
from bot.store.matches.outbox import Post

# The ids of the buttons; the Discord layer listens for the same.
REFUSE_ID = "match:refuse:{match}:{version}"
DISPUTE_ID = "judge:dispute:{match}:{entry}"


def dispute_button(tx: MatchTransaction) -> tuple[str, str]:
    """Returns a post's button that calls a judge about the move that was just played."""
    return "Dispute", DISPUTE_ID.format(match=tx.match.id, entry=tx.match.version)


async def note_shown(matches: MatchService, shown: MatchView) -> None:
    """Records that a player has been shown this panel, so that a typed move may accept what is on it."""
    match, seat, choice = shown.match, shown.view.seat, shown.view.choice
    asked = choice is not None and choice.kind in AGREEMENTS
    if seat and seat == shown.view.to_move and (shown.claims or asked) and match.seen(seat) != match.version:
        await matches.database.write(rows.update, match.id, {f"{seat.lower()}_seen": match.version})


async def refuse(matches: MatchService, requester: Requester, version: int) -> MatchView:
    """Refuses all of the opponent's open claims. Only a later move of the requester's own outdates the button."""
    async with matches.change(requester) as tx:
        own = await entries.last_move(tx.connection, tx.match.id, tx.seat)
        if not (own or 1) <= version <= tx.match.version:
            raise Stale
        await tx.play(Contest(tx.seat))
        return await tx.view()


async def post_refusal(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Tells a player whose claim was refused how to go on, and pings whoever must move."""
    move, match = tx.last_move, tx.match
    if change != "move" or not move or not move.seat or match.private:
        return
    result = move.before.choice is not None and move.before.choice.kind == "result"
    if isinstance(move.action, Contest) or (isinstance(move.action, Decline) and result):
        refused = OTHER[move.seat]
        text = (
            f"{{{move.seat}}} refuses what rests on {{{refused}}}'s word, so it is taken back. If it was right,"
            f" {{{refused}}} can tap Dispute or use `/judge call`, and a judge can make it stand."
        )
        pinged = () if tx.state.to_move == refused else (match.player(refused).id,)  # or else the board pings them
        await tx.post(Post(text, pinged, buttons=(dispute_button(tx),)))
        tx.announce(ping=True)
