"""All that a seat, or a spectator, is shown of a match."""

from typing import NamedTuple

from bot.engine import OTHER, Action, Card, View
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
    carried: str = ""  # the defense in play that can meet the next attack
    notice: str = ""  # what came of the request, where the recap does not say

    @property
    def text_only(self) -> bool:
        return self.server_text_only or self.user_text_only

    @property
    def recap_cards(self) -> list[Card]:
        """The opponent's cards in play that the recap names."""
        cards = [piece.card for piece in self.view.side(OTHER[self.view.seat or "A"]).in_play if piece.card]
        return [card for card in cards if any(card.name in line.text for line in self.recap)]
