"""What every card played has in common: its source, its cost, and the cards played in conjunction."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import Literal

from msgspec.structs import replace

from bot.engine.actions import Refusal
from bot.engine.mechanics.card_text import triggered
from bot.engine.mechanics.conditions import describe_condition, holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import enter
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import by_rule
from bot.engine.model.events import Place
from bot.engine.model.kinds import KINDS, SPECIALS, a_card
from bot.engine.model.lasting import timing
from bot.engine.model.state import OTHER, Clause, Ref, Seat, ref_of
from bot.text import fold

# Any number of cards in conjunction is accepted. Menus offer one, or two out of this many: more would swamp them.
_PAIRED_UP_TO = 8

_COST = "the cost"
_ICONS = {
    "attack": "normal-attack",
    "special attack": "special-attack",
    "ranged attack": "special-attack",
    "guard": "block",
}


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


def needs_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    for condition in card.needs:
        if not holds(player.state, player.seat, condition):
            rule = "plots" if card.is_a("plot") else "special-cards"
            return Refusal(rule, f"A player can play {card.name} only if {describe_condition(condition)}.")
    return None


def needs_weapon(card: Card, face: Face | None) -> bool:
    """Attacks and blocks do, unless they say otherwise, and so does any card with Blade in its title."""
    if card.tags & {"dirty-trick", "martial-arts", "unarmed"}:
        return False
    return (face is not None and face.kind != "dodge") or "blade" in fold(card.title or card.name).split()


def weapon_refusal(player: PlayerContext, card: Card, face: Face | None) -> Refusal | None:
    if player.own.status.weapon == "ready" or player.may("unarmed") or not needs_weapon(card, face):
        return None
    return Refusal("disarm", f"{card.name} needs a weapon, and yours is {player.own.status.weapon}.")


def costs(player: PlayerContext, card: Card, face: Face | None, from_hand: bool) -> list[str]:
    """The kinds of card that playing this one costs."""
    source = "hand" if from_hand else "exertion"
    due = (clause.effect for clause in player.found("extra costs") if clause.effect.zone in ("", source))
    kinds = [cost.what for cost in due if player.covers(cost.what, card.tags, card)]
    if player.own.status.prone and from_hand and card.kind != "wound":
        kinds.append(_ICONS.get(face.kind, face.kind) if face else card.kind)
    return kinds


def cost_refusal(
    player: PlayerContext,
    ref: Ref,
    face: Face | None,
    exerted: bool = False,
    as_if: bool = False,
    others: tuple[str, ...] = (),
) -> Refusal | None:
    if not (player.own.status.prone or player.found("extra costs")):
        return None
    cards = player.state.cards
    partners = [partner for name in others if (partner := held(player, name))]
    kinds = costs(player, cards[ref], face, not (exerted or as_if))
    kinds += [kind for partner in partners for kind in costs(player, cards[partner], None, True)]
    spare = list(player.own.hand)
    for played in ([] if exerted else [ref]) + partners:
        if spare:
            spare.remove(played if played in spare else spare[0])
    # While one Exertion yields several attacks, the costs of those already played wait to be paid.
    owed = [c.effect.what for c in player.state.agenda if c.seat == player.seat and c.name == _COST]
    if not kinds or can_pay(player, spare, owed + kinds):
        return None
    price = " and ".join(map(a_card, kinds))
    reason = f"Playing {cards[ref].name} costs {price} from your hand, which you cannot spare."
    return Refusal("prone" if player.own.status.prone else "costs", reason)


def can_pay(player: PlayerContext, spare: list[Ref], kinds: list[str]) -> bool:
    """Whether each cost has a card of its own. Of the cards that fit one, that which fits fewest others goes."""
    if player.state.rules.table:
        return len(spare) >= len(kinds)
    cards = [player.state.cards[ref] for ref in spare]
    for kind in sorted(kinds, key=lambda kind: sum(card.is_a(kind) for card in cards)):
        if not (fitting := [card for card in cards if card.is_a(kind)]):
            return False
        cards.remove(min(fitting, key=lambda card: sum(map(card.is_a, kinds))))
    return True


def special_refusal(player: PlayerContext, count: int = 1) -> Refusal | None:
    if player.turn.specials + count > 1 + player.total("special card limit"):
        return Refusal("golden-rules", "You may play only one Special Card a turn.")
    return None


def goes_with(card: Card, role: str) -> bool:
    """Where the bot does not know an Event's or an Edge's text, it takes the player's word."""
    if "before-attack" in card.traits:
        return role == "attack"
    if "with-attack" in card.traits or "with-defense" in card.traits:
        return f"with-{role}" in card.traits
    return card.kind in ("edge", "event") and card.automation != "automatic"


def conjunction_refusal(
    player: PlayerContext, names: tuple[str, ...], role: Literal["attack", "defense"], exerted: bool
) -> Refusal | None:
    if not names:
        return None
    if len(names) > 1 and player.turn.exerted_in == role:
        return Refusal("hard-exertions", "After a Hard Exertion, only one card may go with each gridded card.")
    specials, needed = 0, len(names) + (not exerted)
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
        specials += count * (card.kind in SPECIALS)
    return special_refusal(player, specials) if specials else None


def conjunctions(player: PlayerContext, hand: list[Ref], role: str) -> list[tuple[str, ...]]:
    """The sets of cards that a menu tries with each gridded card."""
    cards = player.state.cards
    names = sorted({card.name for ref in hand if not (card := cards[ref]).faces and goes_with(card, role)})
    if not names:
        return [()]
    most = 2 if len(names) <= _PAIRED_UP_TO else 1
    return [combo for size in range(most + 1) for combo in combinations_with_replacement(names, size)]


def partners(player: PlayerContext, names: tuple[str, ...]) -> list[Card]:
    return [player.state.cards[ref] for name in names if (ref := held(player, name))]


def play_card(
    events: EventBuilder,
    player: PlayerContext,
    ref: Ref,
    face: Face | None = None,
    *,
    exerted: bool = False,
    as_if: bool = False,
    sealed: bool = False,
    partner: int = 0,
) -> int:
    """Play one card: into play, then its cost, a chance to counter it, and its text."""
    seat, card = player.seat, player.state.cards[ref]
    guard = face is not None and face.kind == "guard"
    source = Place(seat, "exerted" if exerted else "hand")
    piece = enter(events, seat, ref, source, guard=guard, sealed=sealed, partner=partner)
    if card.kind in SPECIALS:
        events.turn(specials=events.state.turn.specials + 1, played=(*events.state.turn.played, ref))
    events.agenda += [
        Clause(by_rule("discard", amount=1, what=kind), seat, seat, _COST)
        for kind in costs(player, card, face, not (exerted or as_if))
    ]
    if not sealed and may_be_countered(card, face):
        events.agenda.append(Clause(by_rule("offer-counter"), OTHER[seat], seat, card.name, piece))
    if card.text:
        text = [c for c in triggered(card, "play", seat, piece) if not (partner and marks_its_attack(card, c))]
        events.agenda += [replace(clause, name="the Hidden Attack") for clause in text] if sealed else text
    return piece


def may_be_countered(card: Card, face: Face | None) -> bool:
    """A defense is offered to a counter only if it belongs to a group, such as the Hunters, that one can name."""
    return face not in card.defenses or any(KINDS[tag].group for tag in card.tags if tag in KINDS)


def marks_its_attack(card: Card, clause: Clause) -> bool:
    """Whether this is text for the next attack, which goes straight onto an attack that the card is named with."""
    return "before-attack" in card.traits and clause.seat == clause.by and timing(clause.effect) == "attack"


def note_automation(events: EventBuilder, seat: Seat, card: Card, sealed: bool = False) -> None:
    if card.automation != "automatic" and not (card.faces and "declared" in card.traits):
        how = "apply its text" if card.automation == "manual" else "apply the rest of its text"
        events.say(f"{card.name} is {card.automation}: {how} by hand, as an effect.", to=seat if sealed else "all")
