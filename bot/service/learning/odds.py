"""A player's odds in their match."""

from bot.engine import view
from bot.engine.model.cards import UNKNOWN
from bot.engine.prospects import prospects
from bot.errors import UserError
from bot.opponent.odds import Chance, odds
from bot.service.matches.transaction import MatchTransaction


def chances(sitting: MatchTransaction, card: str, icons: int, attribute: str) -> list[Chance]:
    state, seat = sitting.state, sitting.seat
    if state.outcome:
        raise UserError("The duel is over, so there is nothing left to turn over.")
    return odds(view(state, seat), prospects(state, seat), card, icons, attribute)


def findable(sitting: MatchTransaction) -> list[str]:
    """The names of the cards in the asker's own deck."""
    own = view(sitting.state, sitting.seat).own
    assert own
    return [card.name for card in own.known if card.kind not in ("persona", "pregame") and card != UNKNOWN]
