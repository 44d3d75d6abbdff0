"""Cards played in conjunction: with an attack, with a defense, or just before or after another card."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import Literal

from bot.engine.actions import Refusal
from bot.engine.mechanics.hand import held, not_held, partners
from bot.engine.mechanics.limits import hands_refusal, needs_refusal, special_refusal, weapon_refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.kinds import FACE_TAGS, SPECIALS, a_card
from bot.engine.model.state import Piece, Ref

# Any number of cards in conjunction is accepted. Menus offer one, or two out of this many: more would swamp them.
_PAIRED_UP_TO = 8


def goes_with(card: Card, role: str) -> bool:
    """Where the bot does not know an Event's or an Edge's text, it takes the player's word."""
    if "before-attack" in card.traits:
        return role == "attack"
    if "with-attack" in card.traits or "with-defense" in card.traits:
        return f"with-{role}" in card.traits
    return bool(card.partner_kind) or (card.kind in ("edge", "event") and card.automation != "automatic")


def conjunction_refusal(
    player: PlayerContext, names: tuple[str, ...], role: Literal["attack", "defense"], exerted: bool
) -> Refusal | None:
    if not names:
        return None
    if len(names) > 1 and player.turn.exerted_in == role:
        return Refusal("hard-exertions", "After a Hard Exertion, only one card may go with each gridded card.")
    specials: list[Card] = []
    needed = len(names) + (not exerted)
    for name, count in Counter(names).items():
        ref = held(player, name)
        if ref is None:
            return not_held(name, "special-cards")
        if len(player.own.hand) < needed or (not player.state.rules.table and player.own.hand.count(ref) < count):
            return Refusal("special-cards", "You do not hold all of those cards.")
        card = player.state.cards[ref]
        if not goes_with(card, role):
            rule = "head-shot" if "is a head shot" in card.changes else "special-cards"
            return Refusal(rule, f"{name} is not played in conjunction with {a_card(role)}.")
        if refusal := player.restriction(card.tags, "hand", card) or needs_refusal(player, card):
            return refusal
        if card.for_weapon and (refusal := weapon_refusal(player, card, None)):
            return refusal
        if count > 1 and "once-a-turn" in card.traits:
            return Refusal("special-cards", f"You may play only one {card.title or card.name} a turn.")
        specials += [card] * count * (card.kind in SPECIALS)
    return special_refusal(player, specials) if specials else None


def conjunctions(player: PlayerContext, hand: list[Ref], role: str) -> list[tuple[str, ...]]:
    """The sets of cards that a menu tries with each gridded card."""
    cards = player.state.cards
    names = sorted({card.name for ref in hand if not (card := cards[ref]).faces and goes_with(card, role)})
    if not names:
        return [()]
    most = 2 if len(names) <= _PAIRED_UP_TO else 1
    return [combo for size in range(most + 1) for combo in combinations_with_replacement(names, size)]


def pairing_refusal(player: PlayerContext, card: Card, face: Face, names: tuple[str, ...]) -> Refusal | None:
    """Whether each of those cards goes with this one, played as that face."""
    others = partners(player, names)
    for other in others:
        if other.partner_kind and not player.covers(other.partner_kind, FACE_TAGS[face.kind], card):
            return only_with(other)
    return hands_refusal(player, card.hands + sum([other.hands for other in others]))


def only_with(card: Card) -> Refusal:
    rule = "edge-cards" if card.kind == "edge" else "special-cards"
    return Refusal(rule, f"{card.name} is played only in conjunction with {a_card(card.partner_kind)}.")


def joint_text(player: PlayerContext, names: tuple[str, ...]) -> tuple[Effect, ...]:
    """What those cards do to the one that they are played with."""
    return tuple([effect for other in partners(player, names) for effect in other.own_text]) if names else ()


def just_played(player: PlayerContext, kind: str) -> Piece | None:
    """The player's last card of this turn, less any that went with it, if it is of that kind and has no grid."""
    last = next((piece for piece in reversed(player.own.in_play) if not piece.partner), None)
    if last is None or last.turn != player.turn.number:
        return None
    card = player.state.cards[last.ref]
    return last if not card.faces and card.is_a(kind) else None
