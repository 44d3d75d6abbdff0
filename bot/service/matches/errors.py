"""Why a move was not made."""

from bot.engine import Refusal
from bot.errors import UserError
from bot.store.matches.rows import Match


class Refused(UserError):
    """The rules do not allow the move."""

    def __init__(self, refusal: Refusal, match: Match) -> None:
        super().__init__(refusal.reason)
        self.refusal, self.match = refusal, match


class Stale(UserError):
    """The move was chosen in an earlier position."""

    def __init__(self, why: str = "The match has moved on since then, so nothing was done.") -> None:
        super().__init__(why)
