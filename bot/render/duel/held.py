"""A seat's own cards, in the order in which they are shown, with those that can be played now."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine import Action, Card, View
from bot.engine import actions as a


class Held(NamedTuple):
    card: Card
    copies: int  # 0 at the table, where the bot cannot know
    playable: bool
    exerted: bool = False


def held_cards(view: View, legal: Sequence[Action]) -> list[Held]:
    """Cards turned over for an Exertion, then the hand. In each the playable come first, as `_grouped` has them."""
    if view.own is None:
        return []
    from_hand, from_exertion = _playable(legal)
    if view.rules.table:
        offered = [card for card in view.own.known if card.name in from_hand | from_exertion]
        return [Held(card, 0, True, card.name not in from_hand) for card, _ in _grouped(offered)]
    turned = [Held(card, n, card.name in from_exertion, True) for card, n in _grouped(view.own.exerted)]
    hand = [Held(card, n, card.name in from_hand) for card, n in _grouped(view.own.hand)]
    return sorted(turned + hand, key=lambda held: (not held.exerted, not held.playable))


def _playable(legal: Sequence[Action]) -> tuple[set[str], set[str]]:
    from_hand: set[str] = set()
    from_exertion: set[str] = set()
    for action in legal:
        if isinstance(action, (a.Attack, a.Defend)):
            (from_exertion if action.exerted else from_hand).add(action.card)
            from_hand.update(action.with_cards)
        elif isinstance(action, (a.Play, a.Guard)):
            from_hand.add(action.card)
    return from_hand, from_exertion


def _grouped(cards: Iterable[Card]) -> list[tuple[Card, int]]:
    """Attacks, defenses and the rest, each by name, with how many there are."""
    copies: dict[str, list[Card]] = {}
    for card in sorted(cards, key=lambda card: (not card.attacks, not card.defenses, card.name)):
        copies.setdefault(card.name, []).append(card)
    return [(same[-1], len(same)) for same in copies.values()]
