"""Using the power of a card in play."""

from bot.engine.actions import Refusal, Use
from bot.engine.combat.defense_checks import improper_lock
from bot.engine.effects.modes import open_modes
from bot.engine.effects.obstacles import BARRED_VERBS, barred, prevented
from bot.engine.effects.table import verb_name
from bot.engine.mechanics.card_text import triggered, working
from bot.engine.mechanics.conditions import CONDITIONS, describe_condition, holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.in_play import leave
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card
from bot.engine.model.effect import POWERS, USES, Trigger
from bot.engine.model.lasting import changes
from bot.engine.model.state import Clause, Piece
from bot.engine.model.wording import NAME

_IN_ORDER: tuple[Trigger, ...] = ("spend", "give-up", *USES)


def use_refusal(player: PlayerContext, action: Use) -> Refusal | None:
    found = _usable(player, action.card)
    if found is None:
        return Refusal("triggers", f"You have no {action.card} in play with a power to use now.")
    piece, card = found
    text = _power(player, piece, card)
    power = text[0].effect
    if power.on not in USES and piece.turn == player.turn.number:
        return Refusal("triggers", f"{card.name} cannot be discarded to use on the turn that it came into play.")
    if _is_used_up(player, piece, card):
        return Refusal("minimum-maximum-effects", f"You have used {card.name} as often as you may this turn.")
    if power.on == "may-do" and player.turn.phase != "may-do":
        return Refusal("may-do-must-do", f"{card.name} is used in your May Do/Must Do Phase, which is over.")
    if refusal := _condition_refusal(player, card, text):
        return refusal
    if power.on in USES and any(c.source == piece.id for c in player.found("base exertion size")):
        return Refusal("hard-exertions", f"{card.name} has already set the size of your next Exertion.")
    if power.on not in USES and all(prevented(player.state, clause) for clause in text):
        return Refusal("prevention-vs-restriction", f"What {card.name} does is prevented, so it is not given up.")
    if (refusal := improper_lock(player)) and not is_part_of_an_exertion(player, card, POWERS):
        return refusal
    return futility(player, card, POWERS)


def _condition_refusal(player: PlayerContext, card: Card, text: list[Clause]) -> Refusal | None:
    """A power needs the condition of its first effect. A Pre-Game card is never played, so its needs count too."""
    first = text[0]
    asked = [(player.seat, need) for need in card.needs if card.kind in ("persona", "pregame")]
    if first.effect.mode and not open_modes(player.state, text):
        return Refusal("triggers", f"None of the choices on {card.name} can apply now.")
    condition = None if first.effect.mode else first.effect.condition
    if condition and (first.seat == player.seat or not CONDITIONS[condition.test].secret):
        asked.append((first.seat, condition))
    for seat, needed in asked:
        if not holds(player.state, seat, needed):
            whom = "" if seat == player.seat else ", for the opponent,"
            return Refusal("triggers", f"A player can use {card.name} only if{whom} {describe_condition(needed)}.")
    return None


def use_options(player: PlayerContext) -> list[Use]:
    cards = player.state.cards
    names = sorted({cards[piece.ref].name for piece in player.own.in_play if cards[piece.ref].has_power})
    return [action for name in names if not use_refusal(player, action := Use(player.seat, name))]


def use(events: EventBuilder, player: PlayerContext, action: Use) -> None:
    found = _usable(player, action.card)
    assert found
    piece, card = found
    events.tally(f"use:{piece.id}")
    text = _power(player, piece, card)
    triggers = {clause.effect.on for clause in text}
    if "give-up" in triggers:
        events.say(f"{NAME[player.seat]} removes {card.name} from the game for its effect.", "triggers")
        leave(events, piece.id, "removed")
    elif "spend" in triggers:
        events.say(f"{NAME[player.seat]} discards {card.name} for its effect.", "triggers")
        leave(events, piece.id)
    else:
        events.say(f"{NAME[player.seat]} uses {card.name}.", "triggers")
    events.agenda += text


def _power(player: PlayerContext, piece: Piece, card: Card) -> list[Clause]:
    """A counter is no part of it: that waits for the card that it answers. A card that is given up is no source."""
    return [
        clause
        for trigger in _IN_ORDER
        for clause in triggered(card, trigger, player.seat, piece.id if trigger in USES else 0)
        if verb_name(clause.effect) != "counter"
    ]


def _is_used_up(player: PlayerContext, piece: Piece, card: Card) -> bool:
    power = next(effect for effect in card.text if effect.on in POWERS)
    return player.turn.done.count(f"use:{piece.id}") >= (power.high or 1)


def _usable(player: PlayerContext, name: str) -> tuple[Piece, Card] | None:
    """Of cumulative copies, the first that has a use left."""
    copies = [
        (piece, card) for piece, card in working(player.state, player.seat) if card.name == name and card.has_power
    ]
    return min(copies, key=lambda copy: _is_used_up(player, *copy), default=None)


def is_part_of_an_exertion(player: PlayerContext, card: Card, triggers: tuple[Trigger, ...]) -> bool:
    """Whether all that it does is to set the size of an Exertion, or to supply one."""
    text = [effect for effect in card.text if effect.on in triggers]
    sizes = [e for e in text if changes(e, "base exertion size") or changes(e, "exertion size")]
    supplies = [effect for effect in text if changes(effect, "exertion limit")]
    only_that = len(sizes) + len(supplies) == len(text) and all(effect.who == "me" for effect in text)
    return only_that and bool(sizes or (supplies and exertion_refusal(player)))


def futility(player: PlayerContext, card: Card, triggers: tuple[Trigger, ...]) -> Refusal | None:
    """A card is refused where all that it would try is something that the rules do not let anyone try."""
    if card.verbs.isdisjoint(BARRED_VERBS):
        return None
    text = [clause for trigger in triggers for clause in triggered(card, trigger, player.seat)]
    refusals = [barred(player.state, clause) for clause in text]
    return refusals[0] if refusals and all(refusals) and len(text) == len(card.text) else None
