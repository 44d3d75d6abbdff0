"""All that a seat, or a spectator, is shown of a match."""

from typing import NamedTuple

from bot.engine import OTHER, Action, Card, View
from bot.service.matches.trials import Trials
from bot.store.matches.entries import LogLine
from bot.store.matches.rows import Match


class MatchView(NamedTuple):
    match: Match
    view: View
    legal: list[Action]
    recap: list[LogLine]
    caption: str
    discards: int  # how many cards of the hand the open choice takes at once
    server_text_only: bool
    user_text_only: bool
    exerted: bool = False  # in this phase, which limits what the hand may play
    recap_cards: tuple[Card, ...] = ()  # the opponent's cards in play that they played or used in the recap
    notice: str = ""  # what came of the request, where the recap does not say
    applied: str = ""  # the card whose effect was just applied by hand, if that can be saved to it
    applied_in: int = 0  # the number of that entry
    own_lines: int = 0  # how many of the recap's first lines are the seat's own last move
    known: Trials | None = None  # while the seat has a move: the duel with none of what it cannot see, to try moves on

    @property
    def text_only(self) -> bool:
        return self.server_text_only or self.user_text_only

    @property
    def claims(self) -> tuple[str, ...]:
        """What rests on the opponent's word, and can still be refused."""
        view = self.view
        return view.side(OTHER[view.seat]).claims if view.seat and not view.outcome else ()
