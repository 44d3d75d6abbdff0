"""A player's odds in their match."""

from bot.engine import view
from bot.engine.model.cards import UNKNOWN
from bot.engine.prospects import prospects
from bot.errors import UserError
from bot.opponent.odds import Chance, odds
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.threads import in_thread


async def chances(matches: MatchService, requester: Requester, card: str, icons: int, attribute: str) -> list[Chance]:
    async with matches.read(requester) as tx:
        state, seat = tx.state, tx.seat
    if state.outcome:
        raise UserError("The duel is over, so there is nothing left to turn over.")
    return await in_thread(lambda: odds(view(state, seat), prospects(state, seat), card, icons, attribute))


async def findable(matches: MatchService, requester: Requester) -> list[str]:
    """The names of the cards in the requester's own deck."""
    async with matches.read(requester) as tx:
        own = view(tx.state, tx.seat).own
    assert own
    return [card.name for card in own.known if card.kind not in ("persona", "pregame") and card != UNKNOWN]
