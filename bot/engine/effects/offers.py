"""What the referee offers a player unasked: to counter a card, and to play an Illusion."""

from bot.engine.effects.picking import Picking
from bot.engine.effects.table import verb_name
from bot.engine.mechanics.card_text import ignored_by, working
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import counter, leave
from bot.engine.model.cards import Card
from bot.engine.model.effect import Effect
from bot.engine.model.state import Choice, Clause, Ref, State, owner_of, unknown
from bot.engine.model.wording import NAME


def counters(state: State, clause: Clause) -> dict[str, int]:
    """The opponent's cards in play that may be discarded to counter the card just played."""
    played = state.piece(clause.source)
    if played is None:
        return {}
    target = state.cards[played[1].ref]
    return {
        card.name: piece.id
        for piece, card in working(state, clause.seat)
        if piece.turn < state.turn.number and any(_counters(effect, target) for effect in card.text)
        if piece.id not in ignored_by(state, played[0])
    }


def _counters(effect: Effect, card: Card) -> bool:
    """Only a counter that names Illusions reaches one."""
    if effect.on != "spend" or verb_name(effect) != "counter":
        return False
    return card.is_a(effect.what) and (card.kind != "illusion" or effect.what not in ("", "card"))


def offer_counter(events: EventBuilder, clause: Clause) -> None:
    if counters(events.state, clause):
        events.ask(Choice("counter", clause.seat, clause))


def spend_counter(events: EventBuilder, clause: Clause, name: str) -> None:
    piece_id = counters(events.state, clause)[name]
    events.ask(None)
    events.say(f"{NAME[clause.seat]} discards {name} for its effect.", "triggers")
    leave(events, piece_id)
    counter(events, clause.source)


class _IllusionPicking(Picking):
    """The effect's `what` lists the Illusions that an Exertion has just discarded."""

    def _pile(self, state: State, choice: Choice) -> tuple[Ref, ...]:
        there = super()._pile(state, choice)
        if state.rules.table and unknown(choice.seat) in there:
            return tuple(ref for ref in state.cards if owner_of(ref) == choice.seat)
        return there

    def _fits(self, state: State, clause: Clause, ref: Ref) -> bool:
        return state.cards[ref].kind == "illusion" and state.cards[ref].name in clause.effect.what.split(";")


ILLUSIONS = _IllusionPicking("discard", "play", "You may play an Illusion", optional=True, always_asks=True)
