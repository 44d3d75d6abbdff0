"""A player's cards that the match does not know, and whether the library has learnt them since it began."""

from typing import NamedTuple

from bot.catalog.playable import engine_card
from bot.engine import Card, View
from bot.engine.effects.pre_game import is_blank
from bot.engine.model.cards import UNKNOWN
from bot.service.by_hand.declaring import taught_record
from bot.service.library.library import Library
from bot.service.matches.match_view import MatchView


class UnknownCard(NamedTuple):
    name: str
    taught: bool


async def unknown_cards(library: Library, match_view: MatchView) -> list[UnknownCard]:
    match, view = match_view.match, match_view.view
    cards = _at_hand(view)
    if not (view.seat and cards and match.server_id):
        return []
    user_id, side = match.player(view.seat).id, view.side(view.seat)
    catalog = await library.catalog_for(match.server_id, user_id, cards, "match")
    owners = (side.persona, *(piece.card.name for piece in side.in_play if piece.card))
    found = []
    for name in cards:
        record = taught_record(catalog, name, owners, view.rules)
        taught = engine_card(record) if record else UNKNOWN
        if not is_blank(taught):  # which has nothing to put in force
            found.append(UnknownCard(name, taught.kind != "unknown"))
    return found


def _at_hand(view: View) -> list[str]:
    """At the table, any card of the deck may be in the hand."""
    if not (view.own and view.seat) or view.outcome:
        return []
    held = view.own.known if view.rules.table else view.own.exerted + view.own.hand
    names = [card.name for card in held if card.kind == "unknown" and card != UNKNOWN]
    in_play = (piece.card for piece in view.side(view.seat).in_play if piece.card)
    return list(dict.fromkeys(names + [card.name for card in in_play if _is_untaught(card)]))


def _is_untaught(card: Card) -> bool:
    return is_blank(card) and not (card.summary or card.printed_text)
