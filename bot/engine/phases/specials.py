"""Special Cards, Edges and Wounds, and the powers of cards in play."""

from collections.abc import Iterator

from bot.engine.actions import Play, Refusal, Use
from bot.engine.combat.attack_chain import opportunity_refusal
from bot.engine.combat.defense_checks import improper_lock
from bot.engine.mechanics.card_text import triggered, working
from bot.engine.mechanics.conditions import holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import (
    cost_refusal,
    held,
    needs_refusal,
    not_held,
    note_automation,
    put_down,
    special_refusal,
    weapon_refusal,
)
from bot.engine.model.cards import FACE_TAGS, SPECIALS, Card
from bot.engine.model.state import Phase, Piece, Ref
from bot.engine.text.wording import NAME, describe_condition

_NOT_PLAYED = {
    "gridded": ("special-cards", "is played as an attack or a defense"),
    "illusion": ("illusions", "is an Illusion, which only a Hard Exertion can bring into play"),
    "persona": ("pre-game-cards", "is a Pre-Game card"),
    "pregame": ("pre-game-cards", "is a Pre-Game card"),
    "unknown": ("special-cards", "is not known to the bot, so declare what it is first"),
}


def play_refusal(now: PlayerContext, action: Play) -> Refusal | None:
    ref = held(now, action.card)
    if ref is None:
        return not_held(action.card, "special-cards")
    card = now.state.cards[ref]
    if card.kind in _NOT_PLAYED:
        rule, reason = _NOT_PLAYED[card.kind]
        return Refusal(rule, f"{card.name} {reason}.")
    if "with-attack" in card.traits or "with-defense" in card.traits:
        rule = "head-shot" if card.does("head-shot") else "special-cards"
        return Refusal(rule, f"{card.name} is played only in conjunction with another card.")
    if refusal := improper_lock(now):
        return refusal
    if now.turn.exerted_in == _phase(now, card):
        reason = "For the rest of a phase with a Hard Exertion, you may play only gridded cards, each with one other."
        return Refusal("hard-exertions", reason)
    if card.kind == "wound" and not now.me.status.hits:
        return Refusal("wounds", "Each Wound needs a successful attack of its own from your last turn.")
    return (
        now.restriction(card.tags, "hand", card)
        or (special_refusal(now) if card.kind in SPECIALS else None)
        or _in_place_refusal(now, card)
        or weapon_refusal(now, card, None)
        or _copy_refusal(now, card)
        or needs_refusal(now, card)
        or cost_refusal(now, ref, None)
    )


def play_options(now: PlayerContext, hand: list[Ref]) -> Iterator[Play]:
    cards = now.state.cards
    special_left = not special_refusal(now)
    for ref in hand:
        card = cards[ref]
        if card.faces or (not special_left and card.kind in SPECIALS):
            continue
        if not play_refusal(now, action := Play(now.seat, card.name)):
            yield action


def play(move: EventBuilder, now: PlayerContext, action: Play) -> None:
    ref = held(now, action.card)
    assert ref
    card, turn, in_place = now.state.cards[ref], now.turn, "in-place" in now.state.cards[ref].traits
    acted = turn.acted or card.kind in SPECIALS
    move.turn(phase=_phase(now, card), acted=acted, opportunities_used=turn.opportunities_used + in_place)
    if card.kind == "wound":
        move.status(now.seat, hits=now.me.status.hits - 1)
    rule = "losing-an-attack" if in_place else {"edge": "edge-cards", "wound": "wounds"}.get(card.kind, "special-cards")
    move.say(f"{NAME[now.seat]} plays {card.name}{' in place of an attack' * in_place}.", rule)
    note_automation(move, now.seat, card)
    put_down(move, now, ref)


def use_refusal(now: PlayerContext, action: Use) -> Refusal | None:
    found = _usable(now, action.card)
    if found is None:
        return Refusal("triggers", f"You have no {action.card} in play with a power to use now.")
    piece, card = found
    power = next(effect for effect in card.text if effect.on in ("use", "spend"))
    if power.on == "spend" and piece.turn == now.turn.number:
        return Refusal("triggers", f"{card.name} cannot be discarded to use on the turn that it came into play.")
    if now.turn.done.count(f"use:{piece.id}") >= (power.high or 1):
        return Refusal("minimum-maximum-effects", f"You have used {card.name} as often as you may this turn.")
    if power.condition and not holds(now.state, now.seat, power.condition):
        return Refusal("triggers", f"A player can use {card.name} only if {describe_condition(power.condition)}.")
    return improper_lock(now)


def use_options(now: PlayerContext) -> list[Use]:
    cards = now.state.cards
    names = sorted({cards[piece.ref].name for piece in now.me.in_play if cards[piece.ref].has_power})
    return [action for name in names if not use_refusal(now, action := Use(now.seat, name))]


def use(move: EventBuilder, now: PlayerContext, action: Use) -> None:
    found = _usable(now, action.card)
    assert found
    piece, card = found
    move.tally(f"use:{piece.id}")
    spent = triggered(card, "spend", now.seat)
    move.say(
        f"{NAME[now.seat]} {'discards' if spent else 'uses'} {card.name}{' for its effect' * bool(spent)}.", "triggers"
    )
    if spent:
        leave(move, piece.id)
    move.agenda += spent + triggered(card, "use", now.seat, piece.id)


def _usable(now: PlayerContext, name: str) -> tuple[Piece, Card] | None:
    return next(((p, card) for p, card in working(now.state, now.seat) if card.name == name and card.has_power), None)


def _phase(now: PlayerContext, card: Card) -> Phase:
    return now.phase_for("attack" if "in-place" in card.traits else "defense")


def _in_place_refusal(now: PlayerContext, card: Card) -> Refusal | None:
    if "in-place" in card.traits:
        if refusal := opportunity_refusal(now) or now.restriction(FACE_TAGS["attack"], ""):
            return refusal
        if not now.primary:
            return Refusal("losing-an-attack", f"{card.name} takes the place of your Primary Attack, which is gone.")
    return exertion_refusal(now) if card.does("exert-attacks") or card.does("exert-all-attacks") else None


def _copy_refusal(now: PlayerContext, card: Card) -> Refusal | None:
    if card.tags.isdisjoint(("unique", "plot", "ally")) or "cumulative" in card.traits:
        return None
    for piece in now.me.in_play:
        other = now.state.cards[piece.ref]
        same_title = "unique" in card.traits and (other.title or other.name) == (card.title or card.name)
        if piece.stays and (same_title or other.name == card.name):
            rule = "plots" if "plot" in card.tags else "allies" if "ally" in card.tags else "stacking"
            return Refusal(
                rule, f"You may have only one {card.title if same_title and card.title else card.name} in play."
            )
    return None
