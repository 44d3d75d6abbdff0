"""What rests on one player's word can be contested, until the other player plays on past it.

An effect by hand or a declared card takes effect at once, so an honest player waits for nobody. The duel keeps the
position before it and the actions since. To contest is to go back there and make those actions again without it.
"""

from collections.abc import Callable, Iterator
from functools import reduce

import msgspec
from msgspec.structs import replace

from bot.engine import actions as a
from bot.engine.actions import Action, Refusal
from bot.engine.effects.by_hand import INTERRUPTIONS, applied_text
from bot.engine.effects.declaring import declared_text
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.events import Checkpointed, ClaimsChanged, Ended, Entered, Event, Restored, evolve
from bot.engine.model.state import OTHER, Choice, Claim, Seat, State, Unconfirmed
from bot.engine.model.wording import NAME

MOST_UNCONFIRMED = 300


def contestable(state: State, by: Seat) -> list[Claim]:
    """That player's open claims, less those that still lie face down."""
    record = _record(state, by)
    return [claim for claim in record.claims if not _face_down(state, claim)] if record else []


def overload_refusal(state: State, action: Action) -> Refusal | None:
    full = any(len(record.moves) >= MOST_UNCONFIRMED for record in state.unconfirmed)
    free_form = isinstance(action, a.Declare) or (isinstance(action, a.Apply) and not action.judge)
    if full and free_form and not state.rules.analysis:
        return Refusal("golden-rules", "Too much waits for your opponent to see. Finish your turn first.")
    return None


def track(events: EventBuilder, before: State, action: Action) -> None:
    """After an accepted action: opens its claims, closes those that it plays on past, and holds back a result."""
    seat, record = action.seat, _record(before, action.seat)
    made = tuple(_claims_made(events, action, len(record.moves) if record else 0))
    if not made and not before.unconfirmed:
        return
    if made and not record:
        events.recorded.insert(0, checkpoint := Checkpointed(seat))
        events.state = replace(events.state, unconfirmed=checkpoint.after(before).unconfirmed)
    claims = {r.by: r.claims for r in before.unconfirmed if len(r.moves) < 2 * MOST_UNCONFIRMED}
    if _plays_on(before, action):
        claims[OTHER[seat]] = tuple(claim for claim in claims.get(OTHER[seat], ()) if _face_down(before, claim))
    claims[seat] = () if isinstance(action, a.Uphold) else claims.get(seat, ()) + made
    events.emit(ClaimsChanged(msgspec.json.encode(action).decode(), claims))
    _hold_result(events, before)


def contest_refusal(player: PlayerContext, _: a.Contest) -> Refusal | None:
    if contestable(player.state, OTHER[player.seat]):
        return None
    reason = "There is nothing to refuse: no effect by hand or declared card of your opponent's since your last move."
    return Refusal("golden-rules", reason)


def contest(events: EventBuilder, seat: Seat, decide: Callable[[State, Action], tuple[Event, ...] | Refusal]) -> None:
    """Later moves stand where they are still legal. After a declared card, its player has the move again."""
    state, foe = events.state, OTHER[seat]
    record, refused = _record(state, foe), contestable(state, foe)
    assert record
    events.say(f"{NAME[seat]} refuses, and the duel goes on without: {' '.join(claim.says for claim in refused)}")
    events.emit(Restored(foe))
    stop = min((claim.move for claim in refused if claim.card), default=len(record.moves))
    for index, move in enumerate(record.moves[:stop]):
        if all(claim.move != index for claim in refused):
            again = decide(events.state, msgspec.json.decode(move, type=Action))
            for event in () if isinstance(again, Refusal) else again:
                events.emit(event)
    events.agenda, events.must_do = list(events.state.agenda), list(events.state.must_do)
    if events.state.turn.number == state.turn.number:
        # What has been refused still counts towards the limits on interrupting.
        done = events.state.turn.done
        events.tally(*(mark for mark in INTERRUPTIONS for _ in range(state.turn.done.count(mark) - done.count(mark))))


def uphold_refusal(player: PlayerContext, _: a.Uphold) -> Refusal | None:
    if contestable(player.state, player.seat):
        return None
    return Refusal("golden-rules", "That player has no effect by hand or declared card that can still be refused.")


def uphold(events: EventBuilder, player: PlayerContext, _: a.Uphold) -> None:
    events.say(f"A judge upholds: {' '.join(claim.says for claim in contestable(player.state, player.seat))}")
    if (choice := player.state.choice) and choice.kind == "result" and choice.seat != player.seat:
        accept_result(events, choice)


def accept_result(events: EventBuilder, choice: Choice) -> None:
    events.end(OTHER[choice.seat], choice.picked[0], f"The result stands. {NAME[OTHER[choice.seat]]} wins.")


def _record(state: State, by: Seat) -> Unconfirmed | None:
    return next((record for record in state.unconfirmed if record.by == by), None)


def _face_down(state: State, claim: Claim) -> bool:
    return bool(claim.sealed and (found := state.piece(claim.sealed)) and found[1].sealed)


def _plays_on(state: State, action: Action) -> bool:
    """Saying no to a question accepts nothing, and nor does what a judge does."""
    neutral = isinstance(action, a.Decline | a.Declare | a.Uphold) or (isinstance(action, a.Apply) and action.judge)
    return state.to_move == action.seat and not neutral


def _claims_made(events: EventBuilder, action: Action, move: int) -> Iterator[Claim]:
    state = events.state
    if isinstance(action, a.Apply) and not action.judge and not (state.choice and state.choice.kind == "consent"):
        yield Claim(move, applied_text(action))
    if isinstance(action, a.Declare) and action.instead_of and not state.rules.table:
        yield Claim(move, f"A card in {NAME[action.seat]}'s hand stands in for a declared one.")
    for event in events.recorded:
        if isinstance(event, Entered) and event.seat == action.seat:
            piece, card = event.piece, state.cards[event.piece.ref]
            if piece.ref in state.declared or "declared" in card.traits:
                yield Claim(move, declared_text(card, action.seat), True, piece.id if piece.sealed else 0)
                if piece.sealed and "play" in card.by_trigger:
                    yield Claim(move, f"What {NAME[action.seat]}'s Hidden Attack does as it is played.", True)


def _hold_result(events: EventBuilder, before: State) -> None:
    """A duel that a claim may have decided ends only if the loser agrees."""
    outcome = events.state.outcome
    if (
        before.rules.analysis
        or not outcome
        or not outcome.winner
        or outcome.how not in ("head-shot", "ability", "card")
    ):
        return
    if contestable(events.state, outcome.winner):
        events.recorded = [event for event in events.recorded if not isinstance(event, Ended)]
        events.state = reduce(evolve, events.recorded, before)
        loser = OTHER[outcome.winner]
        events.say(f"That rests on {NAME[outcome.winner]}'s word, so it stands only if {NAME[loser]} agrees.")
        events.ask(Choice("result", loser, picked=(outcome.how,)))
