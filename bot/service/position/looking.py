"""The use cases of looking: at a held card, at any card that has been seen, and at the effects in force."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from bot.engine import Card, Seat
from bot.engine.effects.in_force import InForce, effects_in_force
from bot.engine.model.cards import UNKNOWN
from bot.render.duel.held import held_cards
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.seen import SeenCard, seen_by
from bot.service.position.card_use import CardUse, use_of
from bot.service.position.known import Known
from bot.service.threads import in_thread


class HeldCard(NamedTuple):
    card: Card
    use: CardUse | None  # None once it has left the hand


@lru_cache(maxsize=4096)
def card_key(name: str) -> str:
    """Stands for a name in a menu. It is long enough that nobody can declare two cards that share one."""
    return blake2b(name.encode(), digest_size=16).hexdigest()


def cards_held(match_view: MatchView) -> list[tuple[Card, bool, bool]]:
    """Each different card, whether it is in the open Exertion, and whether a move on offer plays it.

    At the table, they are the cards that the player might hold.
    """
    view = match_view.view
    held = held_cards(view, match_view.legal)
    found = [(one.card, one.exerted, one.playable) for one in held]
    if view.rules.table and view.own:
        offered = {one.card.name for one in held}
        others = (card for card in view.own.known if card.name not in offered and card != UNKNOWN)
        found += [(card, False, False) for card in others if card.kind not in ("persona", "pregame")]
    return found


async def look_at_held(
    matches: MatchService, requester: Requester, key: str, *, exerted: bool
) -> tuple[MatchView, HeldCard | None]:
    """None if the requester has no such card at all."""
    async with matches.read(requester) as tx:
        match_view, state, seat = await tx.view(), tx.state, tx.seat
    copies = [(card, turned) for card, turned, _ in cards_held(match_view) if card_key(card.name) == key]
    if copies:
        card, turned = next((copy for copy in copies if copy[1] == exerted), copies[0])
        return match_view, HeldCard(card, await in_thread(lambda: use_of(Known.of(state, seat), card, turned)))
    own = match_view.view.own
    gone = next((card for card in (own.known if own else ()) if card_key(card.name) == key), None)
    return match_view, HeldCard(gone, None) if gone else None


async def look_at_card(
    matches: MatchService, requester: Requester, seat: Seat, key: str
) -> tuple[MatchView, SeenCard | None]:
    """That seat's card, as the requester last saw it. None if they never have."""
    async with matches.read(requester) as tx:
        match_view, entries = await tx.view(), await tx.entries()
    seen = await in_thread(seen_by, entries, tx.viewer)
    named = [one for one in seen.values() if card_key(one.card.name) == key]
    side = match_view.view.side(seat)
    face_up = [piece.card for piece in side.in_play] + [attack.card for attack in side.chain]
    # A card in play may be one that its player took from the opponent.
    if card := next((card for card in face_up if card and card_key(card.name) == key), None):
        same = sorted((one for one in named if one.card == card), key=lambda one: one.owner != seat)
        return match_view, same[0] if same else SeenCard(seat, card, "declared" in card.traits)
    return match_view, min(named, key=lambda one: one.owner != seat, default=None)


async def look_at_effects(
    matches: MatchService, requester: Requester
) -> tuple[MatchView, list[InForce], list[tuple[Seat, str]]]:
    """Also returns the effects' cards that the requester can read: an effect by hand may name any card."""
    async with matches.read(requester) as tx:
        match_view, entries, effects = await tx.view(), await tx.entries(), effects_in_force(tx.state)
    seen = await in_thread(seen_by, entries, tx.viewer) if effects else {}
    readable = {(one.owner, one.card.name) for one in seen.values()}
    sources = dict.fromkeys((effect.by, effect.source) for effect in effects)
    return match_view, effects, [source for source in sources if source in readable]
