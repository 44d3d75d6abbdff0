"""What rests on one player's word can be contested, until the other player plays on past it.

An effect by hand or a declared card takes effect at once, so an honest player waits for nobody. The duel keeps the
position before it and the actions since. To contest is to go back there and make those actions again without it, up
to the first that its player might now choose differently.
"""

from collections.abc import Callable, Iterator
from functools import reduce

import msgspec
from msgspec.structs import replace

from bot.engine import actions as a
from bot.engine.actions import Action, Refusal
from bot.engine.effects.by_hand import INTERRUPTIONS, applied_text, needs_consent
from bot.engine.effects.declaring import declared_text
from bot.engine.effects.pre_game import starts_in_play, without_text
from bot.engine.mechanics.ability import settle_modifiers
from bot.engine.mechanics.card_text import lasting_on
from bot.engine.mechanics.endurance import shuffle
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.gem_checks import is_count
from bot.engine.mechanics.in_play import turn_up
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.effect import POWERS
from bot.engine.model.events import (
    Checkpointed,
    ClaimsChanged,
    Defined,
    Ended,
    Entered,
    Event,
    Moved,
    Place,
    Restored,
    Rolled,
    Said,
    StrikeChanged,
    evolve,
)
from bot.engine.model.state import OTHER, Choice, Claim, Ref, Seat, State, Unconfirmed, ref_of
from bot.engine.model.wording import NAME

MOST_UNCONFIRMED = 300
MOST_CONTESTS = 8  # in one turn, after which its player goes on with real cards or calls a judge

# How a player meets an attack, and how they leave a phase. Neither is decided for them in a changed position.
_DEFENSIVE = (a.Take, a.Reveal, a.Defend, a.Carry)
_FINAL = (a.End, a.Advance)
_NO_ANSWER = (a.Decline, a.Apply, a.CallTime)

Decide = Callable[[State, Action], tuple[Event, ...] | Refusal]


def contestable(state: State, by: Seat) -> list[Claim]:
    """That player's open claims, less those that still lie face down."""
    record = _record(state, by)
    return [claim for claim in record.claims if not _face_down(state, claim)] if record else []


def limit_refusal(state: State, action: Action, decide: Decide) -> Refusal | None:
    """The limits on making claims, and on what may be done on the strength of one."""
    record, contests = _record(state, action.seat), state.turn.done.count("contested")
    if state.rules.analysis or not (record or contests):
        return None
    by_word = isinstance(action, a.Declare) or (isinstance(action, a.Apply) and not action.judge)
    if by_word and record and len(record.moves) >= MOST_UNCONFIRMED:
        return Refusal("golden-rules", "Too much waits for your opponent to see.", "Finish your turn first.")
    refs = [ref for name in _cards_played(action) if (ref := ref_of(action.seat, name)) in state.cards]
    if (
        contests >= MOST_CONTESTS
        and state.turn.seat == action.seat
        and (by_word or any(_is_declared(state, r) for r in refs))
    ):
        reason = "Your opponent has refused your effects and declared cards too often this turn."
        return Refusal("golden-rules", reason, "Go on with other cards, or call a judge.")
    if contestable(state, action.seat) and _reaches_a_secret(state, action):
        # A secret cannot be taken back, so the card must be one that they could play without their claims.
        trial = EventBuilder(state)
        _replay(trial, action.seat, decide, whole=True)
        if isinstance(decide(trial.state, action), Refusal):
            reason = "That card reaches a secret, and you can play it only by something that may yet be refused."
            return Refusal("golden-rules", reason, "Apply its text by hand, which asks them, or play it next turn.")
    return None


def track(events: EventBuilder, before: State, action: Action) -> None:
    """After an accepted action: opens its claims, closes those that it plays on past, and holds back a result."""
    seat, record = action.seat, _record(before, action.seat)
    made = tuple(_claims_made(events, before, action, len(record.moves) if record else 0))
    if not made and not before.unconfirmed:
        return
    if made and not record:
        events.recorded.insert(0, checkpoint := Checkpointed(seat))
        events.state = replace(events.state, unconfirmed=checkpoint.after(before).unconfirmed)
    claims = {r.by: r.claims for r in before.unconfirmed}
    if _plays_on(before, action):
        claims[OTHER[seat]] = tuple(claim for claim in claims.get(OTHER[seat], ()) if _face_down(before, claim))
    claims[seat] = () if isinstance(action, a.Uphold) else claims.get(seat, ()) + made
    move = msgspec.json.encode(action).decode(), before.chances
    events.emit(ClaimsChanged(move, claims, seat if any(_peeks(event, seat) for event in events.recorded) else None))
    _hold_result(events, before)


def contest_refusal(player: PlayerContext, _: a.Contest) -> Refusal | None:
    if contestable(player.state, OTHER[player.seat]):
        return None
    reason = "There is nothing to refuse: no effect by hand or declared card of your opponent's since your last move."
    return Refusal("golden-rules", reason)


def contest(events: EventBuilder, seat: Seat, decide: Decide) -> None:
    """What was seen stays seen: dice fall as they did, and a Hidden Attack that was turned up is not hidden again."""
    state, foe = events.state, OTHER[seat]
    record, refused = _record(state, foe), contestable(state, foe)
    assert record
    events.say(f"{NAME[seat]} refuses: {' '.join(claim.says for claim in refused)}")
    events.say("The duel goes back to before that. Any moves that follow here are the ones that still stand.")
    dropped = _replay(events, foe, decide)
    _skip_chances(events, state.chances)
    still_hidden = {strike.piece for strike in state.player(seat).chain if strike.hidden}
    guesses = tuple(ref_of(foe, move.card) for move in dropped.values() if isinstance(move, a.Defend))
    for strike in events.state.player(seat).chain:
        if strike.hidden and strike.piece not in still_hidden:
            events.emit(StrikeChanged(seat, replace(turn_up(events, seat, strike), hand_closed=True, retry=guesses)))
    if any(index <= record.peeked for index in dropped) and not (state.rules.table or events.state.choice):
        shuffle(events, foe)
        events.say(f"{NAME[foe]}'s Endurance is shuffled.")
    # What has been refused still counts towards the limits on interrupting.
    done, again = events.state.turn.done, state.turn.done if events.state.turn.number == state.turn.number else ()
    events.tally("contested", *(mark for mark in INTERRUPTIONS for _ in range(again.count(mark) - done.count(mark))))


def _replay(events: EventBuilder, by: Seat, decide: Decide, whole: bool = False) -> dict[int, Action]:
    """Goes back, and makes the later moves again without that player's open claims. Returns those left out.

    Unless it is `whole`, it stops where that player must choose again, and then makes only what cannot be taken
    back: a judge's correction, a call of time, and a card that reached a secret. It never ends the duel.
    """
    record, refused = _record(events.state, by), contestable(events.state, by)
    assert record
    moves = {index: msgspec.json.decode(text, type=Action) for index, (text, _) in enumerate(record.moves)}
    pre_game = {i: move for i, move in moves.items() if isinstance(move, a.Declare) and starts_in_play(move.card)}
    answers = [i for i, move in moves.items() if move.seat != by and not isinstance(move, _NO_ANSWER)]
    answers = [i for i in answers if i not in pre_game]
    # The answer that turned a refused card up goes with it. Earlier answers stand, and so the turn before them does.
    stop = answers.pop() if answers and any(claim.sealed for claim in refused) else len(moves)
    if not (whole or answers) and (own := [claim.move for claim in refused if claim.own]):
        choices = (i for i, move in moves.items() if i > own[0] and isinstance(move, _DEFENSIVE + _FINAL))
        stop = min(stop, next(choices, stop))
    events.emit(Restored(by))
    # A card keeps its definition through a refusal, but one that starts in play must not keep its text in force.
    for declared in pre_game.values():
        events.emit(Defined(ref_of(declared.seat, declared.card.name), without_text(declared.card)))
    dropped = {}
    for index, move in moves.items():
        lasts = index in pre_game or _is_official(move)
        wanted = index < stop or lasts or (isinstance(move, a.Play | a.Use) and _reaches_a_secret(events.state, move))
        if wanted and all(claim.move != index for claim in refused):
            _skip_chances(events, record.moves[index][1])
            again = decide(events.state, move)
            if not isinstance(again, Refusal) and not any(isinstance(event, Ended) for event in again):
                for event in again:
                    events.emit(event)
                continue
            if not (whole or isinstance(move, a.Apply | a.Declare)):
                stop = min(stop, index)
        dropped[index] = move
    events.agenda, events.must_do = list(events.state.agenda), list(events.state.must_do)
    return dropped


def _skip_chances(events: EventBuilder, chances: int) -> None:
    for _ in range(chances - events.state.chances):
        events.emit(Rolled(0, 0))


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


def _is_declared(state: State, ref: Ref) -> bool:
    return ref in state.declared or "declared" in state.cards[ref].traits


def _cards_played(action: Action) -> tuple[str, ...]:
    if isinstance(action, a.Attack | a.Defend):
        return (action.card, *action.with_cards)
    return (action.card,) if isinstance(action, a.Play | a.Use | a.Guard) else ()


def _face_down(state: State, claim: Claim) -> bool:
    return bool(claim.sealed and (found := state.piece(claim.sealed)) and found[1].sealed)


def _is_official(action: Action) -> bool:
    return isinstance(action, a.Uphold | a.CallTime) or (isinstance(action, a.Apply) and action.judge)


def _plays_on(state: State, action: Action) -> bool:
    """Saying no to a question accepts nothing, and nor does what a judge does."""
    neutral = isinstance(action, a.Decline | a.Declare) or _is_official(action)
    return state.to_move == action.seat and not neutral


def _reaches_a_secret(state: State, action: Action) -> bool:
    cards = (card for name in _cards_played(action) if (card := state.cards.get(ref_of(action.seat, name))))
    at_once = (effect for card in cards for effect in card.text if effect.on in ("play", *POWERS))
    return any(needs_consent(state, a.Apply(action.seat, effect)) for effect in at_once)


def _peeks(event: Event, seat: Seat) -> bool:
    if isinstance(event, Said):
        return event.shows and event.audience == seat
    return isinstance(event, Moved) and event.source == Place(seat, "endurance")


def _own_position(state: State, seat: Seat) -> object:
    """All that bears on a player's own choices, less the attacks that they have already made."""
    foe = state.player(OTHER[seat])
    return replace(state.player(seat), chain=()), lasting_on(state, seat), foe.chain, foe.in_play, state.choice


def _claims_made(events: EventBuilder, before: State, action: Action, move: int) -> Iterator[Claim]:
    state, seat = events.state, action.seat
    if isinstance(action, a.Apply) and not action.judge and not (state.choice and state.choice.kind == "consent"):
        settled = EventBuilder(before)
        settle_modifiers(settled)
        yield Claim(move, applied_text(action), _own_position(settled.state, seat) != _own_position(state, seat))
    if isinstance(action, a.Choose) and before.choice and is_count(before.choice) and action.option != "0":
        yield Claim(move, f"{NAME[seat]} counts {action.option} gems that the bot does not know.", True)
    if isinstance(action, a.Declare) and starts_in_play(action.card):
        yield Claim(move, declared_text(state.cards[ref_of(seat, action.card.name)], seat), True)
        return
    if isinstance(action, a.Declare) and action.instead_of and not state.rules.table:
        yield Claim(move, f"A card in {NAME[seat]}'s hand stands in for a declared one.")
    for event in events.recorded:
        if isinstance(event, Entered) and event.seat == seat and _is_declared(state, event.piece.ref):
            piece, card = event.piece, state.cards[event.piece.ref]
            yield Claim(move, declared_text(card, seat), True, piece.id if piece.sealed else 0)
            if piece.sealed and "play" in card.by_trigger:
                yield Claim(move, f"What {NAME[seat]}'s Hidden Attack does as it is played.", True)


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
