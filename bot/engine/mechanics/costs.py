"""What playing a card costs, and whether its player can pay."""

from bot.engine.actions import Refusal
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.hand import held
from bot.engine.mechanics.marks import open_marks
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect, by_rule
from bot.engine.model.kinds import FACE_TAGS, a_card
from bot.engine.model.lasting import changes
from bot.engine.model.state import Clause, Ref

_COST = "the cost"
_EXERTION = Effect("exert")
_ICONS = {
    "attack": "normal-attack",
    "special attack": "special-attack",
    "ranged attack": "special-attack",
    "guard": "block",
}


def _causes(player: PlayerContext, face: Face | None) -> list[Clause]:
    """A Hidden Attack's own price is not known, so it is not owed."""
    found = player.found("extra costs")
    if face and player.pending and player.pending[0].marks and "defense" in FACE_TAGS[face.kind]:
        found = found + [m for m in open_marks(player.state, player.pending[0]) if changes(m.effect, "defense costs")]
    return found


def costs(
    player: PlayerContext, card: Card, face: Face | None, from_hand: bool, text: tuple[Effect, ...] = ()
) -> list[tuple[Effect, Clause | None]]:
    """Each payment that playing this card takes, with the effect that asks for it."""
    causes, prone = _causes(player, face), player.own.status.prone and from_hand and card.kind != "wound"
    if not (causes or prone):
        return []
    tags = FACE_TAGS[face.kind] if face else card.tags
    due: list[tuple[Effect, Clause | None]] = [
        (_payment(cause.effect), cause)
        for cause in causes
        if cause.effect.zone in ("", "hand" if from_hand else "exertion")
        and player.covers(cause.effect.what, tags, card)
        and not _is_paid_up(player.turn.done, cause)
    ]
    if prone:
        kind = _ICONS.get(face.kind, face.kind) if face else card.kind
        due.append((by_rule("discard", amount=1, what=kind), None))
    # What can be paid in Ability comes last, so that it takes no card which another cost needs.
    due.sort(key=lambda cost: not _is_discard(cost[0]))
    return [(payment, cause) for payment, cause in due if not player.ignores("cost", cause, card, tags, text)]


def _payment(cost: Effect) -> Effect:
    if cost.pay == "exertion":
        return _EXERTION
    if cost.pay == "ability":
        return Effect("lose", amount=cost.amount or 1)
    if cost.amount:
        return Effect("discard-or-lose", amount=cost.amount, what=cost.pay or cost.what)
    return by_rule("discard", amount=1, what=cost.pay or cost.what)


def _is_discard(payment: Effect) -> bool:
    return payment == by_rule("discard", amount=1, what=payment.what)


def _tally(cause: Clause) -> str:
    return f"cost:{cause.source or cause.name}"


def _is_paid_up(done: tuple[str, ...], cause: Clause) -> bool:
    """A cost with a maximum is owed for only so many cards a turn."""
    return cause.effect.high is not None and done.count(_tally(cause)) >= cause.effect.high


def discards(due: list[tuple[Effect, Clause | None]]) -> list[str]:
    """The kind of each card that must be discarded."""
    return [payment.what for payment, _ in due if _is_discard(payment)]


def charge(events: EventBuilder, player: PlayerContext, due: list[tuple[Effect, Clause | None]]) -> None:
    for payment, cause in due:
        if cause and cause.effect.high is not None:
            if _is_paid_up(events.state.turn.done, cause):
                continue
            events.tally(_tally(cause))
        events.agenda.append(Clause(payment, player.seat, player.seat, _COST))


def cost_refusal(
    player: PlayerContext,
    ref: Ref,
    face: Face | None,
    exerted: bool = False,
    as_if: bool = False,
    others: tuple[str, ...] = (),
    exerts: bool = False,
) -> Refusal | None:
    """`exerts` is for a card that is played with a Hard Exertion of its own, as a Power Blow is."""
    if not (player.own.status.prone or _causes(player, face)):
        return None
    cards = player.state.cards
    partners = [partner for name in others if (partner := held(player, name))]
    text = tuple(effect for partner in partners for effect in cards[partner].own_text)
    due = costs(player, cards[ref], face, not (exerted or as_if), text)
    due += [cost for partner in partners for cost in costs(player, cards[partner], None, True)]
    exertions = sum(payment == _EXERTION for payment, _ in due)
    if exertions and (refusal := exertion_refusal(player, exertions + exerts)):
        return Refusal("costs", f"Playing {cards[ref].name} costs a Hard Exertion. {refusal.reason}")
    spare = list(player.own.hand)
    for played in ([] if exerted else [ref]) + partners:
        if spare:
            spare.remove(played if played in spare else spare[0])
    # While one Exertion yields several attacks, the costs of those already played wait to be paid.
    waiting = (c.effect for c in player.state.agenda if c.seat == player.seat and c.name == _COST)
    owed, kinds = [payment.what for payment in waiting if _is_discard(payment)], discards(due)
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
