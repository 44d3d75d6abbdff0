"""Which card text applies to whom. Lasting effects are looked up here, never patched into the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.model.cards import Card
from bot.engine.model.effect import COUNTS, POWERS, Effect, Trigger, ends_its_card
from bot.engine.model.state import OTHER, SEATS, Clause, Piece, Seat, State, ref_of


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
            if piece.sealed or piece.nullified or piece.lost or piece.ref in seen:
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
        if not (piece.sealed or piece.nullified or piece.lost)
        for clause in triggered(state.cards[piece.ref], trigger, seat, piece.id)
        if piece.id in counting or ends_its_card(clause.effect)
    ]


def counted(state: State, clause: Clause) -> Clause:
    """With `per` worked out. What an earlier effect should have counted, and did not, is 0."""
    per, own = clause.effect.per, state.player(clause.by)
    if not per:
        return clause
    if per == "attack-played":
        return multiplied(clause, len(own.chain))
    if per == "card-held":
        return multiplied(clause, len(state.player(clause.seat).hand))
    if per == "early-draw":
        return multiplied(clause, state.player(OTHER[clause.seat]).status.drew)
    return multiplied(clause, sum(state.cards[p.ref].is_a(per) for p in own.in_play if not (p.sealed or p.lost)))


def multiplied(clause: Clause, count: int) -> Clause:
    """For one of the `COUNTS`, a maximum caps the product, whichever its sign."""
    effect = clause.effect
    amount, high = effect.amount * count, effect.high
    if effect.per in COUNTS and high is not None and effect.on not in POWERS:
        amount, high = max(-high, min(high, amount)), None
    return replace(clause, effect=replace(effect, amount=amount, per="", high=high))


def ignored_by(state: State, seat: Seat) -> set[int]:
    """The pieces whose text does not reach that player."""
    return {clause.target for clause in state.lasting if clause.target and clause.seat == seat}


def card_of(state: State, clause: Clause) -> Card | None:
    """The card whose text it is, if that is one of its player's."""
    return state.cards.get(ref_of(clause.by, clause.name))


def lasting_on(state: State, seat: Seat) -> list[Clause]:
    """Timed effects, the text of cards in play, and what the last defense carries into the Attack Phase."""
    found, ignored = [], None
    for clause in state.lasting:
        if clause.seat == seat:
            found.append(counted(state, clause) if clause.effect.per else clause)
            if clause.target:
                ignored = ignored_by(state, seat)
    for owner in SEATS:
        elsewhere = ("opponent",) if owner == seat else ("me", "either")
        for piece, card in working(state, owner, "while"):
            for effect in card.by_trigger["while"]:
                if effect.who not in elsewhere:
                    clause = Clause(effect, seat, owner, card.name, piece.id, effect.span)
                    found.append(counted(state, clause) if effect.per else clause)
    last = state.turn.last_defense
    if last and state.turn.seat == seat and (card := state.cards[last.ref]).text and not last.blank:
        attacked = bool(state.player(seat).chain)
        found += [c for c in triggered(card, "last", seat) if not (attacked and c.effect.unit == "attack")]
    return [clause for clause in found if clause.source not in ignored] if ignored else found
