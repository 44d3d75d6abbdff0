"""Special Cards, Edges and Wounds, and the powers of cards in play."""

from collections.abc import Iterator

from bot.engine.actions import Play, Refusal, Use
from bot.engine.combat.attack_chain import opportunity_refusal
from bot.engine.combat.defense_checks import improper_lock, takes_a_power_block
from bot.engine.effects.table import barred, instant
from bot.engine.mechanics.card_text import triggered, working
from bot.engine.mechanics.conditions import describe_condition, holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import (
    cost_refusal,
    distinct_cards,
    held,
    needs_refusal,
    not_held,
    note_automation,
    play_card,
    special_refusal,
    weapon_refusal,
)
from bot.engine.model.cards import Card
from bot.engine.model.effect import Trigger
from bot.engine.model.kinds import FACE_TAGS, SPECIALS
from bot.engine.model.lasting import changes
from bot.engine.model.state import Defense, Phase, Piece, Ref
from bot.engine.model.wording import NAME

_POWERS: tuple[Trigger, ...] = ("use", "spend")
_NOT_PLAYED = {
    "gridded": ("special-cards", "is played as an attack or a defense"),
    "illusion": ("illusions", "is an Illusion, which only a Hard Exertion can bring into play"),
    "persona": ("pre-game-cards", "is a Pre-Game card"),
    "pregame": ("pre-game-cards", "is a Pre-Game card"),
    "unknown": ("special-cards", "is not known to the bot, so declare what it is first"),
}


def play_refusal(player: PlayerContext, action: Play) -> Refusal | None:
    ref = held(player, action.card)
    if ref is None:
        return not_held(action.card, "special-cards")
    card = player.state.cards[ref]
    if card.kind in _NOT_PLAYED:
        rule, reason = _NOT_PLAYED[card.kind]
        return Refusal(rule, f"{card.name} {reason}.")
    for_a_block = _block_for(player, card)
    if not for_a_block and ("with-attack" in card.traits or "with-defense" in card.traits):
        rule = "head-shot" if "is a head shot" in card.changes else "special-cards"
        return Refusal(rule, f"{card.name} is played only in conjunction with another card.")
    if refusal := player.phases_over():
        return refusal
    if not (for_a_block or _is_part_of_an_exertion(player, card, ("play",))) and (refusal := improper_lock(player)):
        return refusal
    if player.turn.exerted_in == _phase(player, card):
        reason = "For the rest of a phase with a Hard Exertion, you may play only gridded cards, each with one other."
        return Refusal("hard-exertions", reason)
    if card.kind == "wound" and not player.own.status.hits:
        return Refusal("wounds", "Each Wound needs a successful attack of its own from your last turn.")
    return (
        player.restriction(card.tags, "hand", card)
        or (special_refusal(player) if card.kind in SPECIALS else None)
        or _in_place_refusal(player, card)
        or weapon_refusal(player, card, None)
        or _copy_refusal(player, card)
        or _futility(player, card, ("play",))
        or needs_refusal(player, card)
        or cost_refusal(player, ref, None)
    )


def play_options(player: PlayerContext, hand: list[Ref]) -> Iterator[Play]:
    cards = player.state.cards
    special_left = not special_refusal(player)
    for ref in hand:
        card = cards[ref]
        if card.faces or (not special_left and card.kind in SPECIALS):
            continue
        if not play_refusal(player, action := Play(player.seat, card.name)):
            yield action


def edge_options(player: PlayerContext) -> list[Play]:
    """An Edge may be played against a Must Do. Only its player can say whether text that the bot lacks does that."""
    cards = player.state.cards
    edges = [
        ref for ref in distinct_cards(player) if cards[ref].kind == "edge" and cards[ref].automation != "automatic"
    ]
    return list(play_options(player, edges))


def play(events: EventBuilder, player: PlayerContext, action: Play) -> None:
    ref = held(player, action.card)
    assert ref
    card, turn, in_place = player.state.cards[ref], player.turn, "in-place" in player.state.cards[ref].traits
    acted = turn.acted or card.kind in SPECIALS
    events.turn(phase=_phase(player, card), acted=acted, opportunities_used=turn.opportunities_used + in_place)
    if card.kind == "wound":
        events.status(player.seat, hits=player.own.status.hits - 1)
    rule = "losing-an-attack" if in_place else {"edge": "edge-cards", "wound": "wounds"}.get(card.kind, "special-cards")
    events.say(f"{NAME[player.seat]} plays {card.name}{' in place of an attack' if in_place else ''}.", rule)
    note_automation(events, player.seat, card)
    block = _block_for(player, card)
    play_card(events, player, ref, partner=block.piece if block else 0)


def use_refusal(player: PlayerContext, action: Use) -> Refusal | None:
    found = _usable(player, action.card)
    if found is None:
        return Refusal("triggers", f"You have no {action.card} in play with a power to use now.")
    piece, card = found
    power = next(effect for effect in card.text if effect.on in _POWERS)
    if power.on == "spend" and piece.turn == player.turn.number:
        return Refusal("triggers", f"{card.name} cannot be discarded to use on the turn that it came into play.")
    if player.turn.done.count(f"use:{piece.id}") >= (power.high or 1):
        return Refusal("minimum-maximum-effects", f"You have used {card.name} as often as you may this turn.")
    if power.condition and not holds(player.state, player.seat, power.condition):
        return Refusal("triggers", f"A player can use {card.name} only if {describe_condition(power.condition)}.")
    if power.on == "use" and any(c.source == piece.id for c in player.found("base exertion size")):
        return Refusal("hard-exertions", f"{card.name} has already set the size of your next Exertion.")
    locked = None if _is_part_of_an_exertion(player, card, _POWERS) else improper_lock(player)
    return locked or _futility(player, card, _POWERS)


def use_options(player: PlayerContext) -> list[Use]:
    cards = player.state.cards
    names = sorted({cards[piece.ref].name for piece in player.own.in_play if cards[piece.ref].has_power})
    return [action for name in names if not use_refusal(player, action := Use(player.seat, name))]


def use(events: EventBuilder, player: PlayerContext, action: Use) -> None:
    found = _usable(player, action.card)
    assert found
    piece, card = found
    events.tally(f"use:{piece.id}")
    spent = triggered(card, "spend", player.seat)
    how = f"discards {card.name} for its effect" if spent else f"uses {card.name}"
    events.say(f"{NAME[player.seat]} {how}.", "triggers")
    if spent:
        leave(events, piece.id)
    events.agenda += spent + triggered(card, "use", player.seat, piece.id)


def _usable(player: PlayerContext, name: str) -> tuple[Piece, Card] | None:
    return next(
        ((p, card) for p, card in working(player.state, player.seat) if card.name == name and card.has_power), None
    )


def _block_for(player: PlayerContext, card: Card) -> Defense | None:
    """The block already in play that this card would make a Power Block."""
    fits = "with-defense" in card.traits and "is a power block" in card.changes
    return takes_a_power_block(player) if fits else None


def _is_part_of_an_exertion(player: PlayerContext, card: Card, triggers: tuple[Trigger, ...]) -> bool:
    """Whether all that it does is to set the size of an Exertion, or to supply one."""
    text = [effect for effect in card.text if effect.on in triggers]
    sizes = [e for e in text if changes(e, "base exertion size") or changes(e, "exertion size")]
    supplies = [effect for effect in text if changes(effect, "exertion limit")]
    only_that = len(sizes) + len(supplies) == len(text) and all(effect.who == "me" for effect in text)
    return only_that and bool(sizes or (supplies and exertion_refusal(player)))


def _futility(player: PlayerContext, card: Card, triggers: tuple[Trigger, ...]) -> Refusal | None:
    """A card is refused where all that it would try is something that the rules do not let anyone try."""
    text = [clause for trigger in triggers for clause in triggered(card, trigger, player.seat)]
    refusals = [barred(player.state, clause) for clause in text]
    return refusals[0] if refusals and all(refusals) and len(text) == len(card.text) else None


def _phase(player: PlayerContext, card: Card) -> Phase:
    if player.state.choice:
        return player.turn.phase
    return player.phase_for("attack" if "in-place" in card.traits else "defense")


def _in_place_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    if "in-place" in card.traits:
        if refusal := opportunity_refusal(player) or player.restriction(FACE_TAGS["attack"], ""):
            return refusal
        if not player.primary:
            return Refusal("losing-an-attack", f"{card.name} takes the place of your Primary Attack, which is gone.")
    exerts = any((verb := instant(effect)) and verb.exerts for effect in card.text)
    return exertion_refusal(player) if exerts else None


def _copy_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    if card.tags.isdisjoint(("unique", "plot", "ally")) or "cumulative" in card.traits:
        return None
    for piece in player.own.in_play:
        other = player.state.cards[piece.ref]
        same_title = "unique" in card.traits and (other.title or other.name) == (card.title or card.name)
        if (piece.stays or "ally" in card.tags) and (same_title or other.name == card.name):
            rule = "plots" if "plot" in card.tags else "allies" if "ally" in card.tags else "stacking"
            return Refusal(
                rule, f"You may have only one {card.title if same_title and card.title else card.name} in play."
            )
    return None
