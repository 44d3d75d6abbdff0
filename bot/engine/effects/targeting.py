"""Effects on cards in play: removing, nullifying, countering and Capturing them."""

from msgspec.structs import replace

from bot.engine.mechanics.card_text import working
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import counter, leave, unmark
from bot.engine.model.cards import Card
from bot.engine.model.effect import ALL
from bot.engine.model.events import PieceChanged, Place, StrikeChanged
from bot.engine.model.state import OTHER, SEATS, Choice, Clause, Piece, Seat, State
from bot.engine.model.wording import NAME, some_cards


def begin(events: EventBuilder, clause: Clause) -> None:
    """Cards in play are public, so nobody is asked where there is nothing to decide."""
    choice = Choice("piece", clause.by, clause, clause.effect.amount)
    targets = candidates(events.state, choice)
    if clause.effect.amount == ALL or len(targets) <= clause.effect.amount:
        for piece_id in targets.values():
            hit(events, clause, piece_id)
    elif choice.left:
        events.ask(choice)


def candidates(state: State, choice: Choice) -> dict[str, int]:
    """By a label such as `B Carl`, with a number after it for further copies."""
    clause = choice.clause
    assert clause
    found: dict[str, int] = {}
    for seat in SEATS if clause.effect.who == "either" else (clause.seat,):
        for piece in state.player(seat).in_play:
            if _fits(state, clause, seat, piece):
                label = f"{seat} {state.cards[piece.ref].name}"
                labels = (label if n == 1 else f"{label} {n}" for n in range(1, len(found) + 2))
                found[next(free for free in labels if free not in found)] = piece.id
    return found


def prompt(choice: Choice) -> str:
    assert choice.clause
    effect = choice.clause.effect
    return f"Choose {some_cards(choice.left, effect.what)} in play, for {choice.clause.name or 'the effect'}."


def pick(events: EventBuilder, choice: Choice, piece_id: int) -> None:
    assert choice.clause
    events.ask(None)
    hit(events, choice.clause, piece_id)
    begin(events, replace(choice.clause, effect=replace(choice.clause.effect, amount=choice.left - 1)))


def hit(events: EventBuilder, clause: Clause, piece_id: int) -> None:
    found = events.state.piece(piece_id)
    if found is None:
        return
    (seat, piece), effect = found, clause.effect
    target = f"{NAME[seat]}'s {'Hidden Attack' if piece.sealed else events.state.cards[piece.ref].name}"
    if effect.verb == "counter":
        counter(events, piece_id)
    elif effect.verb == "nullify":
        events.emit(PieceChanged(seat, replace(piece, nullified=True)))
        events.lasting([c for c in events.state.lasting if c.source != piece_id])
        unmark(events, piece_id)
        for strike in events.state.pending_against(OTHER[seat]):
            if strike.piece == piece_id:
                events.emit(StrikeChanged(seat, replace(strike, status="unsuccessful")))
        events.say(f"{target} is nullified.", "ignoring-and-nullifying")
    elif effect.verb == "restore":
        events.emit(PieceChanged(seat, replace(piece, nullified=False)))
        events.say(f"{target} is no longer nullified.", "ignoring-and-nullifying")
    elif effect.verb == "capture":
        if clause.source != piece_id and events.state.piece(clause.source):
            events.say(f"{target} is Captured under {clause.name}.", "capture-exchange")
            leave(events, piece_id, to=Place(clause.by, "captured", clause.source))
    else:
        from_game = effect.verb == "banish" or effect.to == "removed"
        events.say(f"{target} is removed from {'the game' if from_game else 'play'}.", "removed-from-game-vs-play")
        if effect.to in ("hand", "endurance", "bottom"):
            leave(events, piece_id, "hand" if effect.to == "hand" else "endurance", bottom=effect.to == "bottom")
        else:
            leave(events, piece_id, "removed" if from_game else "discard")
        if seat != clause.by:
            removals = {*events.state.player(seat).status.removals, "game" if from_game else "play"}
            events.status(seat, removals=tuple(sorted(removals)))


def damaging(state: State, piece: Piece, victim: Seat) -> bool:
    """Whether it is an Event whose Direct Damage is still to land on that player."""
    harm = any(c.source == piece.id and c.seat == victim and c.effect.verb == "damage" for c in state.lasting)
    return harm and state.cards[piece.ref].kind == "event"


def counters(state: State, clause: Clause) -> dict[str, int]:
    """The opponent's cards in play that may be discarded to counter the card just played."""
    played = state.piece(clause.source)
    if played is None:
        return {}
    target = state.cards[played[1].ref]
    return {
        card.name: piece.id
        for piece, card in working(state, clause.seat)
        if piece.turn < state.turn.number
        and any(e.on == "spend" and e.verb == "counter" and _counters(e.what, target) for e in card.text)
    }


def _counters(what: str, card: Card) -> bool:
    """Only a counter that names Illusions reaches one."""
    return card.is_a(what) and (card.kind != "illusion" or what not in ("", "card"))


def offer_counter(events: EventBuilder, clause: Clause) -> None:
    if counters(events.state, clause):
        events.ask(Choice("counter", clause.seat, clause))


def spend_counter(events: EventBuilder, clause: Clause, name: str) -> None:
    piece_id = counters(events.state, clause)[name]
    events.ask(None)
    events.say(f"{NAME[clause.seat]} discards {name} for its effect.", "triggers")
    leave(events, piece_id)
    counter(events, clause.source)


def _fits(state: State, clause: Clause, seat: Seat, piece: Piece) -> bool:
    card, effect = state.cards[piece.ref], clause.effect
    guessed = any(strike.piece == piece.id and strike.guess for strike in state.player(seat).chain)
    if piece.sealed or guessed or (effect.verb == "capture" and piece.id == clause.source):
        return False
    if effect.verb in ("nullify", "restore") and piece.nullified == (effect.verb == "nullify"):
        return False
    if effect.what == "damaging":
        return damaging(state, piece, OTHER[seat])
    if card.kind in ("persona", "pregame"):
        return (
            effect.verb in ("banish", "nullify", "restore")
            and effect.what not in ("", "card")
            and card.is_a(effect.what)
        )
    lasting_kind = effect.what in ("standing", "guard") or (effect.what == "plot" and effect.verb != "counter")
    return card.is_a(effect.what) and (piece.stays or not lasting_kind)
