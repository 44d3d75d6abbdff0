"""Special Cards, Edges and Wounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.actions import Action, Play, Refusal
from bot.engine.combat.attack_chain import opportunity_refusal
from bot.engine.combat.defense_checks import improper_lock, takes_a_power_block
from bot.engine.effects.table import instant
from bot.engine.mechanics.conjunction import just_played, only_with
from bot.engine.mechanics.costs import cost_refusal
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.hand import distinct_cards, held, no_grid, not_held
from bot.engine.mechanics.limits import has_special_left, needs_refusal, special_refusal, weapon_refusal
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.playing import note_automation, play_card
from bot.engine.model.cards import Card
from bot.engine.model.events import PieceChanged
from bot.engine.model.kinds import FACE_TAGS, SPECIALS, a_card
from bot.engine.model.state import Defense, Phase, Ref
from bot.engine.model.wording import NAME
from bot.engine.phases.powers import futility, is_part_of_an_exertion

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
    if card.kind in _NOT_PLAYED and not card.gridless:
        rule, reason = _NOT_PLAYED[card.kind]
        return Refusal(rule, f"{card.name} {reason}.")
    if card.gridless:
        return no_grid(card)
    for_a_block = _block_for(player, card)
    if not for_a_block and ("with-attack" in card.traits or "with-defense" in card.traits):
        rule = "head-shot" if "is a head shot" in card.changes else "special-cards"
        return Refusal(rule, f"{card.name} is played only in conjunction with another card.")
    if card.partner_kind and not (for_a_block or just_played(player, card.partner_kind) or _followers(player, card)):
        return only_with(card)
    if refusal := player.phases_over():
        return refusal
    if (refusal := improper_lock(player)) and not (for_a_block or is_part_of_an_exertion(player, card, ("play",))):
        return refusal
    if player.turn.exerted_in == _phase(player, card):
        reason = "For the rest of a phase with a Hard Exertion, you may play only gridded cards, each with one other."
        return Refusal("hard-exertions", reason)
    if card.kind == "wound" and not player.own.status.hits:
        return Refusal("wounds", "Each Wound needs a successful attack of its own from your last turn.")
    return (
        player.restriction(card.tags, "hand", card)
        or (special_refusal(player, [card]) if card.kind in SPECIALS else None)
        or _in_place_refusal(player, card)
        or weapon_refusal(player, card, None)
        or _copy_refusal(player, card)
        or futility(player, card, ("play",))
        or needs_refusal(player, card)
        or cost_refusal(player, ref, None)
    )


def play_options(player: PlayerContext, hand: list[Ref]) -> Iterator[Play]:
    cards = player.state.cards
    special_left = has_special_left(player)
    for ref in hand:
        card = cards[ref]
        if card.faces or (not special_left and card.kind in SPECIALS):
            continue
        if not play_refusal(player, action := Play(player.seat, card.name)):
            yield action


def edge_options(player: PlayerContext) -> list[Play]:
    """An Edge may be played against a Must Do. Only its player can say whether text that the bot lacks does that."""
    cards = player.state.cards
    edges = [ref for ref in distinct_cards(player) if cards[ref].kind == "edge"]
    fitting = [ref for ref in edges if cards[ref].automation != "automatic" or _is_a_may_do(cards[ref])]
    return list(play_options(player, fitting))


def _followers(player: PlayerContext, card: Card, played: bool = False) -> list[Play]:
    """The cards that could come next, for one that is played just before the card that it goes with."""
    found = []
    for ref in distinct_cards(player):
        other = player.state.cards[ref]
        if other.faces or other.partner_kind or not other.is_a(card.partner_kind):
            continue
        specials = [one for one in (card, other) if one.kind in SPECIALS]
        fits = played or len(specials) < 2 or not special_refusal(player, specials)
        if fits and not play_refusal(player, action := Play(player.seat, other.name)):
            found.append(action)
    return found


def awaited(player: PlayerContext) -> list[Play]:
    """After such a card, one of these must be played, unless none can be any more."""
    found = player.state.piece(player.turn.awaited)
    return _followers(player, player.state.cards[found[1].ref], played=True) if found else []


def awaited_refusal(player: PlayerContext, action: Action) -> Refusal | None:
    plays, found = awaited(player), player.state.piece(player.turn.awaited)
    if not (plays and found) or action in plays:
        return None
    card = player.state.cards[found[1].ref]
    return Refusal(only_with(card).rule, f"{card.name} goes with {a_card(card.partner_kind)}, so play that next.")


def _is_a_may_do(card: Card) -> bool:
    return any(need.test == "may-do-phase" and not (need.negated or need.about) for need in card.needs)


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
    before = just_played(player, card.partner_kind) if card.partner_kind and not block else None
    piece = play_card(events, player, ref, partner=block.piece if block else before.id if before else 0)
    if waiting := player.state.piece(turn.awaited):
        if card.is_a(player.state.cards[waiting[1].ref].partner_kind):
            events.emit(PieceChanged(player.seat, replace(waiting[1], partner=piece)))
        events.turn(awaited=0)
    if card.partner_kind and not (block or before):
        events.turn(awaited=piece)


def _block_for(player: PlayerContext, card: Card) -> Defense | None:
    """The block already in play that this card would make a Power Block."""
    fits = "with-defense" in card.traits and "is a power block" in card.changes
    return takes_a_power_block(player) if fits else None


def _phase(player: PlayerContext, card: Card) -> Phase:
    if player.state.choice or _is_a_may_do(card):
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
