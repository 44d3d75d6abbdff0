"""Starting a duel, listing its legal actions and playing one. Listing and playing go through the same check."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.engine import actions as a
from bot.engine import choices, claims
from bot.engine.actions import Action, Refusal
from bot.engine.agenda import carry_out
from bot.engine.combat import attack_chain, attack_checks, defense, defense_checks, exertion_search
from bot.engine.combat.attack import attack
from bot.engine.effects import by_hand, declaring
from bot.engine.effects.phrases import check_card
from bot.engine.effects.pre_game import without_text
from bot.engine.labels import suggestion
from bot.engine.mechanics import guards
from bot.engine.mechanics.ability import follow_immediate_modifiers, settle_modifiers
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.hand import distinct_cards
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.cards import Card
from bot.engine.model.events import Event, TimeCalled
from bot.engine.model.formats import Rules
from bot.engine.model.state import OTHER, SEATS, Seat, State
from bot.engine.model.wording import NAME
from bot.engine.phases import may_do, must_do, powers, specials, turn
from bot.engine.phases.opening import Deck, open_duel, seated

# Listing every move of a hand with more different cards than this, as a position can have, is slow.
_SUGGESTS_FROM = 30
_ANY_TIME = frozenset((a.Apply, a.Declare, a.Contest, a.Uphold, a.CallTime, a.Concede, a.Finish))
_MAY_DOS = frozenset((a.Use, a.Recover, a.Play))
_ANSWERS = frozenset((a.Choose, a.GoOn, a.Decline))


class Played(NamedTuple):
    state: State
    events: tuple[Event, ...]


def start(rules: Rules, decks: tuple[Deck, Deck], seed: str, first: Seat | None = None) -> Played:
    """A new duel. Gems decide who goes first where both decks have them, otherwise a die, unless `first` says.

    Raises `UserError` for a card whose text has a word that is not in the vocabulary.
    """
    for card in {card for deck in decks for card in deck.cards + deck.pregame}:
        check_card(card)
    events = open_duel(seated(rules, (_before_claims(decks[0]), _before_claims(decks[1])), seed), first)
    carry_out(events)
    opening = Played(events.state, tuple(events.recorded))
    for seat, deck in zip(SEATS, decks, strict=True):
        for card in filter(_is_claimed, deck.pregame):
            if isinstance(played := play(opening.state, a.Declare(seat, card)), Played):
                opening = Played(played.state, opening.events + played.events)
    return opening


def _is_claimed(card: Card) -> bool:
    return "declared" in card.traits and bool(card.text or card.weapon)


def _before_claims(deck: Deck) -> Deck:
    """A Pre-Game card on its player's word starts with no text, and is then declared, so that it can be refused."""
    return replace(deck, pregame=tuple(without_text(card) if _is_claimed(card) else card for card in deck.pregame))


def play(state: State, action: Action) -> Played | Refusal:
    """`decide` and `evolve` in one step."""
    player = PlayerContext(state, action.seat)
    if (
        isinstance(action, a.Decline)
        and state.choice
        and (state.choice.kind, state.choice.seat) == ("result", action.seat)
    ):
        action = a.Contest(action.seat)
    check, do = _RULES[type(action)]
    if refusal := _out_of_order(player, action) or check(player, action) or claims.limit_refusal(state, action, decide):
        return Refusal(refusal.rule, refusal.reason, refusal.instead or _instead(player))
    events = EventBuilder(state)
    settle_modifiers(events)
    if events.recorded:
        player = PlayerContext(events.state, action.seat)
    if state.choice and type(action) in _MAY_DOS:
        # The open question is asked again once the May Do has run its course.
        must_do.put_off(events, state.choice)
        later, events.agenda = events.agenda, []
        do(events, player, action)
        events.agenda += later
    else:
        do(events, player, action)
    carry_out(events)
    if not isinstance(action, a.Contest):
        follow_immediate_modifiers(events, state)
        claims.track(events, state, action)
    return Played(events.state, tuple(events.recorded))


def decide(state: State, action: Action) -> tuple[Event, ...] | Refusal:
    result = play(state, action)
    return result if isinstance(result, Refusal) else result.events


def legal_actions(state: State, seat: Seat) -> list[Action]:
    """Every move of the game. Those that can be made at any time, such as `Apply` and `Concede`, are not listed."""
    if state.to_move != seat:
        return []
    player = PlayerContext(state, seat)
    found = choices.answers(player, state.choice) if state.choice else _moves(player)
    if state.unconfirmed or "contested" in state.turn.done:
        return [action for action in found if not claims.limit_refusal(state, action, decide)]
    return found


def _moves(player: PlayerContext) -> list[Action]:
    state, seat = player.state, player.seat
    found: list[Action] = []
    if state.turn.phase != "draw":
        if state.turn.awaited and (plays := specials.awaited(player)):
            return list(plays)
        hand = distinct_cards(player)
        if player.pending:
            found += defense_checks.defend_options(player, hand)
            found += defense_checks.carry_options(player)
            found += [a.Take(seat)] if defense_checks.reveal_refusal(player) else [a.Take(seat), a.Reveal(seat)]
        else:
            found += attack_checks.attack_options(player, hand)
            found += guards.guard_options(player, hand)
            found += [] if attack_chain.skip_refusal(player) else [a.Skip(seat)]
            found += [] if attack_chain.advance_refusal(player) else [a.Advance(seat)]
            found += may_do.shed_options(player, hand)
        found += specials.play_options(player, hand)
        found += powers.use_options(player)
        found += guards.drop_options(player)
        found += may_do.recover_options(player)
        found += exertion_search.exert_options(player)
    return found + list(turn.end_options(player))


def _instead(player: PlayerContext) -> str:
    if len(distinct_cards(player)) > _SUGGESTS_FROM:
        return "Choose another card, or another move."
    return suggestion(legal_actions(player.state, player.seat), locked=player.turn.exerted_in == player.turn.phase)


def _out_of_order(player: PlayerContext, action: Action) -> Refusal | None:
    state, choice = player.state, player.state.choice
    if state.outcome:
        return Refusal("winning", "The duel is over.", "Start a new one.")
    if type(action) in _ANY_TIME:
        return None
    if state.to_move != player.seat:
        reason = "It is not your turn." if player.turn.seat != player.seat else "Your opponent has a choice to make."
        wait = "Apply a Trigger as an effect." if isinstance(action, a.Use) else "Wait for your opponent's move."
        return Refusal("golden-rules", reason, wait)
    if type(action) in _ANSWERS:
        return None
    picks = isinstance(action, (a.Attack, a.Defend)) and action.exerted
    if choice:
        if picks and choice.kind == ("attack" if isinstance(action, a.Attack) else "defense"):
            return None
        if isinstance(action, a.Shed) and (choice.kind == "must-do" or must_do.is_forced_discard(state, choice)):
            return None
        if isinstance(action, a.Use | a.Recover | a.First) and must_do.may_wait(state, choice):
            return None
        if isinstance(action, a.Play) and must_do.may_wait(state, choice) and action in specials.edge_options(player):
            return None
        if isinstance(action, a.Use) and action in choices.uses_first(player, choice):
            return None
        if isinstance(action, a.Use) and choice.kind == "exertion":
            return None
        if isinstance(action, a.Drop) and choice.kind == "defense":
            return None
        return Refusal(choices.rule_of(state, choice), f"Finish this first. {choices.prompt(choice)}")
    if picks:
        return Refusal("hard-exertions", "There is no Exertion to pick from.")
    if player.turn.phase == "draw" and not isinstance(action, a.End):
        return Refusal("exhaustion", "With no Endurance left, your turn has gone to the Draw/Discard Phase.")
    return specials.awaited_refusal(player, action) if player.turn.awaited and player.turn.phase != "draw" else None


def _call_time(events: EventBuilder, player: PlayerContext, _: a.CallTime) -> None:
    events.emit(TimeCalled(player.state.end_game or player.turn.number + 1))
    events.say(f"Time is called. End Game begins with turn {events.state.end_game}.", "tournament-play")


def _concede(events: EventBuilder, player: PlayerContext, _: a.Concede) -> None:
    events.end(OTHER[player.seat], "concession", f"{NAME[player.seat]} concedes. {NAME[OTHER[player.seat]]} wins.", "")


def _finish(events: EventBuilder, player: PlayerContext, action: a.Finish) -> None:
    if action.how == "void":
        events.end(None, "void", "The duel is void.", "")
        return
    result = "It is a draw" if action.draw else f"{NAME[player.seat]} wins"
    cause = "on time" if action.how == "time" else "by a judge's decision"
    events.end(None if action.draw else player.seat, action.how, f"{result} {cause}.", "")


def _always(player: PlayerContext, action: Action) -> None:
    return None


_RULES: dict[
    type, tuple[Callable[[PlayerContext, Any], Refusal | None], Callable[[EventBuilder, PlayerContext, Any], None]]
] = {
    a.Attack: (attack_checks.attack_refusal, attack),
    a.Defend: (defense_checks.defend_refusal, defense.defend),
    a.Carry: (defense_checks.carry_refusal, defense.carry),
    a.Take: (defense_checks.nothing_pending, defense.take),
    a.Reveal: (defense_checks.reveal_refusal, defense.reveal),
    a.Skip: (attack_chain.skip_refusal, attack_chain.skip),
    a.Advance: (attack_chain.advance_refusal, attack_chain.advance),
    a.Guard: (guards.guard_refusal, guards.put_up),
    a.Drop: (guards.drop_refusal, guards.drop),
    a.Exert: (exertion_search.exert_refusal, exertion_search.exert_for),
    a.Play: (specials.play_refusal, specials.play),
    a.Use: (powers.use_refusal, powers.use),
    a.Shed: (may_do.shed_refusal, may_do.shed),
    a.First: (must_do.first_refusal, must_do.first),
    a.Recover: (may_do.recover_refusal, may_do.recover),
    a.End: (turn.end_refusal, turn.end),
    a.Choose: (choices.answer_refusal, choices.answer),
    a.GoOn: (choices.answer_refusal, choices.answer),
    a.Decline: (choices.answer_refusal, choices.answer),
    a.Apply: (by_hand.apply_refusal, by_hand.apply),
    a.Declare: (declaring.declare_refusal, declaring.declare),
    a.Contest: (claims.contest_refusal, lambda events, player, _: claims.contest(events, player.seat, decide)),
    a.Uphold: (claims.uphold_refusal, claims.uphold),
    a.CallTime: (_always, _call_time),
    a.Concede: (_always, _concede),
    a.Finish: (_always, _finish),
}
