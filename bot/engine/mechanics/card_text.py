"""Which card text applies to whom. Lasting effects are looked up here, never patched into the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.model.cards import Card
from bot.engine.model.effect import Effect, Trigger, ends_its_card
from bot.engine.model.state import OTHER, SEATS, Clause, Piece, Seat, State


def clauses(effects: Iterable[Effect], by: Seat, name: str, source: int = 0) -> list[Clause]:
    """Each effect, once for each player whom it lands on."""
    return [
        Clause(effect, seat, by, name, source, effect.span)
        for effect in effects
        for seat in ((by, OTHER[by]) if effect.who == "both" else (OTHER[by] if effect.who == "opponent" else by,))
    ]


def triggered(card: Card, trigger: Trigger, by: Seat, source: int = 0) -> list[Clause]:
    effects = card.by_trigger.get(trigger)
    return clauses(effects, by, card.name, source) if effects else []


def working(state: State, seat: Seat, trigger: Trigger | None = None) -> list[tuple[Piece, Card]]:
    """That player's cards in play whose text counts. Copies do not stack unless they are cumulative."""
    found, seen, cards = [], set(), state.cards
    for piece in state.player(seat).in_play:
        card = cards[piece.ref]
        if card.text and (trigger is None or trigger in card.by_trigger):
            if piece.sealed or piece.nullified or piece.ref in seen:
                continue
            if "cumulative" not in card.traits:
                seen.add(piece.ref)
            found.append((piece, card))
    return found


def fired(state: State, seat: Seat, trigger: Trigger) -> list[Clause]:
    """What that trigger sets off. A copy whose text does not stack still leaves play by its own text."""
    counting = {piece.id for piece, _ in working(state, seat, trigger)}
    return [
        clause
        for piece in (state.player(seat).in_play if counting else ())
        if not (piece.sealed or piece.nullified)
        for clause in triggered(state.cards[piece.ref], trigger, seat, piece.id)
        if piece.id in counting or ends_its_card(clause.effect)
    ]


def counted(state: State, clause: Clause) -> Clause:
    """With `per KIND` worked out."""
    effect = clause.effect
    if not effect.per:
        return clause
    count = sum(state.cards[p.ref].is_a(effect.per) for p in state.player(clause.by).in_play if not p.sealed)
    return replace(clause, effect=replace(effect, amount=effect.amount * count, per=""))


def lasting_on(state: State, seat: Seat) -> list[Clause]:
    """Timed effects, the text of cards in play, and what the last defense carries into the Attack Phase."""
    found = [clause for clause in state.lasting if clause.seat == seat] if state.lasting else []
    for owner in SEATS:
        elsewhere = ("opponent",) if owner == seat else ("me", "either")
        for piece, card in working(state, owner, "while"):
            for effect in card.by_trigger["while"]:
                if effect.who not in elsewhere:
                    clause = Clause(effect, seat, owner, card.name, piece.id, effect.span)
                    found.append(counted(state, clause) if effect.per else clause)
    last = state.turn.last_defense
    if last and state.turn.seat == seat and (card := state.cards[last.ref]).text:
        attacked = bool(state.player(seat).chain)
        found += [c for c in triggered(card, "last", seat) if not (attacked and c.effect.unit == "attack")]
    return found
