"""Applying a card's text by hand, with the opponent's consent where it needs that."""

from msgspec.structs import replace

from bot.engine.actions import Apply, Refusal
from bot.engine.combat.attack import reshaped
from bot.engine.combat.attack_chain import closed_squares, squares_refusal
from bot.engine.combat.defense import avoid
from bot.engine.combat.defense_checks import improper_lock
from bot.engine.effects import targeting
from bot.engine.effects.interpreter import PICKED, perform
from bot.engine.mechanics.ability import ability
from bot.engine.mechanics.card_text import clauses, counted
from bot.engine.mechanics.conditions import met
from bot.engine.mechanics.damage import open_marks
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.in_play import turn_up
from bot.engine.mechanics.player_context import PlayerContext, because
from bot.engine.model.cards import safe_name
from bot.engine.model.effect import VERBS
from bot.engine.model.events import StrikeChanged
from bot.engine.model.state import OTHER, Choice, Clause, Seat, State, Strike
from bot.engine.model.wording import NAME, describe

MOST_EFFECTS = 100
MOST_TALLIED = 300

_TAKES_ATTACK = ("remove", "banish", "capture", "counter")
_ON_ATTACK_AT_ONCE = (*_TAKES_ATTACK, "reveal", "avoid")
_ENDS_DUEL = ("win", "forfeit", "take-all", "end-game", "set-ability")


def apply_refusal(player: PlayerContext, action: Apply) -> Refusal | None:
    state, effect = player.state, action.effect
    if player.turn.seat != player.seat and not (action.trigger or action.judge):
        return Refusal("golden-rules", "It is not your turn. Only an exception, such as a Trigger, acts now.")
    timing = VERBS[effect.verb].timing
    if effect.on != "play" or timing == "defense" or (effect.who == "this") != (action.attack is not None):
        return Refusal(
            "golden-rules", "By hand, an effect applies now, to a player or to an attack in the Combat Area."
        )
    marks = sum(len(open_marks(state, strike)) for strike in state.a.chain + state.b.chain)
    if len(state.lasting) + len(state.must_do) + marks >= MOST_EFFECTS:
        return Refusal("stacking", f"At most {MOST_EFFECTS} effects can be waiting at once.")
    if len(player.turn.done) >= MOST_TALLIED and effect.high is not None:
        return Refusal("minimum-maximum-effects", "Too many effects with a maximum have been applied this turn.")
    waits = timing == "now" and effect.verb not in ("satisfy", "die", "set-ability", "reduce-pending")
    if state.choice and (state.choice.kind in ("gem", "consent") or waits or needs_consent(state, action)):
        return Refusal("golden-rules", "A choice is open, and must be answered first.")
    if effect.verb in ("capture", "marker", "leave") and not _source(player, action):
        return Refusal("capture-exchange", "Name a card of yours in play for this effect.")
    if action.trigger and not action.judge and _too_soon(player, action):
        return Refusal(
            "triggers", "A new card's Trigger waits until the opponent has played a card in their next turn."
        )
    if effect.verb == "avoid" and not action.judge and (refusal := improper_lock(player)):
        return refusal
    return _attack_refusal(player, action) if action.attack else None


def needs_consent(state: State, action: Apply) -> bool:
    """Whether it would show or take a secret of the opponent's, or settle the duel over their head."""
    effect = action.effect
    if action.judge or state.rules.analysis:
        return False
    if action.attack and effect.verb in _ON_ATTACK_AT_ONCE:
        strike = _strike(state, action)
        return action.attack[0] != action.seat and strike is not None and strike.hidden
    if effect.what == "see-hidden" or effect.verb in ("exchange", *_ENDS_DUEL):
        return True
    if effect.verb == "avoid" and any(strike.hidden for strike in state.player(OTHER[action.seat]).chain):
        return True
    theirs = action.attack[0] == action.seat if action.attack else effect.who not in ("me", "either")
    probes_hand = effect.condition is not None and effect.condition.test == "holding"
    return theirs and (VERBS[effect.verb].secret or probes_hand or _crushing(state, action))


def _crushing(state: State, action: Apply) -> bool:
    """Whether it shrinks the opponent's Ability or hand outright, or takes all the Ability that they have."""
    effect = action.effect
    if effect.verb in ("ability", "hand-size"):
        return effect.amount < 0
    return effect.verb in ("damage", "lose") and effect.amount >= ability(state, OTHER[action.seat])


def apply(events: EventBuilder, player: PlayerContext, action: Apply) -> None:
    name = safe_name(action.card)
    text = clauses([action.effect], player.seat, name, _source(player, action))
    who = "A judge" if action.judge else NAME[player.seat]
    events.say(f"{who} applies {name or 'card text'} by hand{', as a Trigger' * action.trigger}.")
    if needs_consent(player.state, action):
        # The clause's seat says whose attack is meant, where one is.
        clause = replace(text[0], seat=action.attack[0]) if action.attack else text[0]
        choice = Choice("consent", OTHER[player.seat], clause, strike=action.attack[1] if action.attack else 0)
        events.ask(choice)
        events.say(f"{NAME[choice.seat]} is asked to agree: {request(choice)}")
        return
    if action.effect.verb in PICKED and not action.attack:
        # Its cards are picked later, or in private, so nothing else would tell the opponent what was applied.
        events.say(_on_player(text[0]))
    _carry_out(events, text, action.attack)


def request(choice: Choice) -> str:
    clause = choice.clause
    assert clause
    return _on_attack(clause, clause.seat, choice.strike) if choice.strike else _on_player(clause)


def _on_player(clause: Clause) -> str:
    subject = "Each player" if clause.effect.who == "both" else NAME[clause.seat]
    return f"{describe(clause.effect, subject)}{because(clause)}."


def consent(events: EventBuilder, choice: Choice, agreed: bool) -> None:
    clause = choice.clause
    assert clause
    events.ask(None)
    events.say(f"{NAME[choice.seat]} {'agrees' if agreed else 'does not agree'}.")
    if agreed:
        text = clauses([clause.effect], clause.by, clause.name, clause.source)
        _carry_out(events, text, (clause.seat, choice.strike) if choice.strike else None)


def _source(player: PlayerContext, action: Apply) -> int:
    what = f'"{action.card}"'
    mine = [p for p in player.own.in_play if action.card and not p.sealed and player.state.cards[p.ref].is_a(what)]
    return mine[-1].id if mine else 0


def _too_soon(player: PlayerContext, action: Apply) -> bool:
    found = player.state.piece(_source(player, action))
    if found is None or not found[1].stays or not found[1].turn or player.turn.seat == player.seat:
        return False
    played = player.turn.acted or any(
        p.turn == player.turn.number for p in player.state.player(player.turn.seat).in_play
    )
    return found[1].turn >= player.turn.number - 1 and not played


def _strike(state: State, action: Apply) -> Strike | None:
    assert action.attack
    seat, number = action.attack
    return next((strike for strike in state.player(seat).chain if strike.number == number and not strike.gone), None)


def _attack_refusal(player: PlayerContext, action: Apply) -> Refusal | None:
    assert action.attack
    strike, verb = _strike(player.state, action), action.effect.verb
    if strike is None:
        return Refusal("combat-area", "There is no such attack in the Combat Area.")
    if verb == "add-square":
        if strike.hidden:
            return Refusal("adding-grids", "No square can be added to an attack while it is Hidden.")
        if action.attack[0] == player.seat == player.turn.seat:
            return squares_refusal(closed_squares(player, strike.primary), action.effect.squares)
    if verb == "remove-square" and (strike.hidden or strike.status == "successful"):
        return Refusal(
            "removing-grids", "No square can be removed from an attack that is Hidden or already successful."
        )
    if verb in _TAKES_ATTACK and strike.guess and not action.judge:
        return Refusal(
            "hidden-attacks", "Once a defense is played against a Hidden Attack, no effect removes or Captures it."
        )
    if verb == "avoid" and strike.status != "pending":
        return Refusal("attack-resolution", "That attack has already resolved.")
    return None


def _on_attack(clause: Clause, seat: Seat, number: int) -> str:
    effect, subject = clause.effect, f"{NAME[seat]}'s attack {number}"
    if effect.verb in _ON_ATTACK_AT_ONCE:
        return f"{effect.verb} {subject}{because(clause)}."
    if VERBS[effect.verb].timing == "attack" or effect.verb == "add-square":
        return f"{describe(effect, subject)}{because(clause)}."
    return f"If {subject} succeeds, {describe(replace(effect, who='me'), NAME[OTHER[seat]])}{because(clause)}."


def _carry_out(events: EventBuilder, text: list[Clause], attack: tuple[Seat, int] | None) -> None:
    if attack is None:
        told = len(events.recorded)
        perform(events, text[0])
        if len(events.recorded) == told and len(text) == 1:
            events.say("Nothing fits, or its condition does not hold, so nothing happens.")
        events.at_once(text[1:])
        return
    (seat, number), clause = attack, text[0]
    strike, verb = events.state.player(seat).chain[number - 1], clause.effect.verb
    on_hit = VERBS[verb].timing != "attack" and verb not in (*_ON_ATTACK_AT_ONCE, "add-square")
    if not on_hit and not met(events, clause):
        events.say("Its condition does not hold, so nothing happens.")
    elif verb in _TAKES_ATTACK:
        turn_up(events, seat, strike)
        targeting.hit(events, clause, strike.piece)
    elif verb == "reveal":
        turn_up(events, seat, strike)
    elif verb == "avoid":
        avoid(events, seat, strike)
    else:
        events.say(_on_attack(clause, seat, number))
        clause = counted(events.state, clause)
        if on_hit:
            clause = replace(clause, seat=OTHER[seat], effect=replace(clause.effect, who="opponent", on="hit"))
        if strike.status == "pending":
            events.emit(
                StrikeChanged(seat, replace(strike, face=reshaped(strike.face, clause), marks=(*strike.marks, clause)))
            )
        else:
            events.say("That attack has already resolved, so nothing changes.", "pending-attack-damage")
