"""The cards that a player has to play from."""

from bot.engine.actions import Refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card
from bot.engine.model.state import OTHER, Ref, ref_of


def distinct_cards(player: PlayerContext, exerted: bool = False) -> list[Ref]:
    """Each different card in the hand or the Exertion. At the table, that is any card the player has named."""
    zone = player.own.exerted if exerted else player.own.hand
    if player.state.rules.table:
        return sorted(ref for ref in player.state.cards if zone and ref[0] == player.seat)
    return sorted(set(zone))


def held(player: PlayerContext, name: str, exerted: bool = False) -> Ref | None:
    zone = player.own.exerted if exerted else player.own.hand
    own = ref_of(player.seat, name)
    if player.state.rules.table:
        return own if zone and own in player.state.cards else None
    if own in zone:
        return own
    borrowed = ref_of(OTHER[player.seat], name)
    return borrowed if borrowed in zone else None


def not_held(name: str, rule: str, exerted: bool = False) -> Refusal:
    if exerted:
        return Refusal("hard-exertions", f"{name} is not among the cards that you turned over.")
    return Refusal(rule, f"You have no {name} in your hand.")


def partners(player: PlayerContext, names: tuple[str, ...]) -> list[Card]:
    return [player.state.cards[ref] for name in names if (ref := held(player, name))]


def no_grid(card: Card) -> Refusal:
    return Refusal("grid-and-basic-cards", f"The bot does not know {card.name}'s grid.", "Declare its squares first.")
