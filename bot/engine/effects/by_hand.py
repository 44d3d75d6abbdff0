"""Applying a card's text by hand, with the opponent's consent where it needs that."""

from msgspec.structs import replace

from bot.engine.actions import Apply, Refusal
from bot.engine.combat.attack_chain import closed_squares, squares_refusal
from bot.engine.effects.interpreter import perform
from bot.engine.effects.obstacles import barred
from bot.engine.effects.phrases import check_effect
from bot.engine.effects.picking import Picking
from bot.engine.effects.table import describe, instant, on_attack, verb_of, waits_for_a_hit
from bot.engine.mechanics.ability import ability
from bot.engine.mechanics.card_text import clauses, counted
from bot.engine.mechanics.conditions import CONDITIONS, met
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.marks import open_marks, with_mark
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.results import awaits_result
from bot.engine.model.cards import safe_name
from bot.engine.model.effect import Effect
from bot.engine.model.events import StrikeChanged
from bot.engine.model.lasting import changes, timing
from bot.engine.model.state import OTHER, Choice, Clause, Seat, State, Strike
from bot.engine.model.wording import NAME, because
from bot.errors import UserError

MOST_EFFECTS = 100
MOST_TALLIED = 300
# What one turn can hold of each, so that neither player can keep the other from moving, or keep them waiting.
INTERRUPTIONS = {"off-turn effect": 6, "consent refused": 8}


def apply_refusal(player: PlayerContext, action: Apply) -> Refusal | None:
    state, effect = player.state, action.effect
    try:
        check_effect(effect)
    except UserError as error:
        return Refusal("golden-rules", str(error), "Correct the effect.")
    if player.turn.seat != player.seat and not (action.trigger or action.judge):
        return Refusal("golden-rules", "It is not your turn. Only an exception, such as a Trigger, acts now.")
    if effect.on != "play" or timing(effect) == "defense" or (effect.who == "this") != (action.attack is not None):
        return Refusal(
            "golden-rules", "By hand, an effect applies now, to a player or to an attack in the Combat Area."
        )
    if effect.mode or awaits_result(effect):
        reason = "By hand, each effect stands alone: it has no modes, and no result from the one before."
        return Refusal("golden-rules", reason, "Apply it with the figure that it comes to.")
    if not action.judge and (refusal := _excess_refusal(player, action)):
        return refusal
    verb = instant(effect)
    waits = verb and not verb.interrupts
    if state.choice and (
        waits
        or needs_consent(state, action)
        or (state.choice.kind in ("gem", "consent", "result") and not action.judge)
    ):
        return Refusal("golden-rules", "A choice is open, and must be answered first.")
    if verb and verb.needs_card and not _source(player, action):
        return Refusal("capture-exchange", "Name a card of yours in play for this effect.")
    if action.trigger and not action.judge and _too_soon(player, action):
        return Refusal(
            "triggers", "A new card's Trigger waits until the opponent has played a card in their next turn."
        )
    if verb and (refusal := verb.refusal(player, action)):
        return refusal
    if action.attack:
        return _attack_refusal(player, action)
    refusals = [barred(state, clause) for clause in clauses([effect], player.seat, "")]
    return refusals[0] if all(refusals) else None


def _excess_refusal(player: PlayerContext, action: Apply) -> Refusal | None:
    state, done = player.state, player.turn.done
    marks = sum(len(open_marks(state, strike)) for strike in state.a.chain + state.b.chain)
    if len(state.lasting) + len(state.must_do) + len(state.delayed) + marks >= MOST_EFFECTS:
        return Refusal("stacking", f"At most {MOST_EFFECTS} effects can be waiting at once.")
    if len(done) >= MOST_TALLIED and action.effect.high is not None:
        return Refusal("minimum-maximum-effects", "Too many effects with a maximum have been applied this turn.")
    if _interrupts(state, action) and done.count("off-turn effect") >= (most := INTERRUPTIONS["off-turn effect"]):
        reason = f"You can apply at most {most} effects in a turn while it is not your move."
        return Refusal("golden-rules", reason, "Apply the rest in your own turn, or call a judge.")
    if needs_consent(state, action) and done.count("consent refused") >= INTERRUPTIONS["consent refused"]:
        reason = "Your opponent has refused too many of your requests this turn to be asked again."
        return Refusal("golden-rules", reason, "Go on with your turn, or call a judge.")
    return None


def _interrupts(state: State, action: Apply) -> bool:
    return not (action.judge or state.rules.analysis or state.to_move == state.turn.seat == action.seat)


def needs_consent(state: State, action: Apply) -> bool:
    """Whether it would show or take a secret of the opponent's, or settle the duel over their head."""
    effect = action.effect
    if action.judge or state.rules.analysis:
        return False
    if action.attack and (on_attack(effect) or effect.only):
        strike = _strike(state, action)
        return action.attack[0] != action.seat and strike is not None and strike.hidden
    theirs = action.attack[0] == action.seat if action.attack else effect.who not in ("me", "either")
    if effect.what == "see-hidden" or (theirs and effect.condition and CONDITIONS[effect.condition.test].secret):
        return True
    match verb_of(effect).consent:
        case "never":
            return False
        case "always":
            return True
        case "on opponent":
            return theirs
        case "if negative":
            return theirs and effect.amount < 0
        case "if lethal":
            return theirs and effect.amount >= ability(state, OTHER[action.seat])
        case "if hidden":
            return any(strike.hidden for strike in state.player(OTHER[action.seat]).chain)


def apply(events: EventBuilder, player: PlayerContext, action: Apply) -> None:
    name = safe_name(action.card)
    text = _clauses(player.state, action.effect, player.seat, name, _source(player, action) or _theirs(player, action))
    if _interrupts(player.state, action):
        events.tally("off-turn effect")
    who = "A judge" if action.judge else NAME[player.seat]
    events.say(f"{who} applies {name or 'card text'} by hand{', as a Trigger' if action.trigger else ''}.")
    if needs_consent(player.state, action):
        # The clause's seat says whose attack is meant, where one is.
        clause = replace(text[0], seat=action.attack[0]) if action.attack else text[0]
        choice = Choice("consent", OTHER[player.seat], clause, strike=action.attack[1] if action.attack else 0)
        events.ask(choice)
        events.say(f"{NAME[choice.seat]} is asked to agree: {request(choice)}")
        return
    if (verb := instant(action.effect)) and isinstance(verb.does, Picking) and not action.attack:
        # Its cards are picked later, or in private, so nothing else would tell the opponent what was applied.
        events.say(_on_player(text[0]))
    _carry_out(events, text, action.attack)


def applied_text(action: Apply) -> str:
    clause = clauses([action.effect], action.seat, safe_name(action.card))[0]
    return _on_attack(clause, *action.attack) if action.attack else _on_player(clause)


def _clauses(state: State, effect: Effect, by: Seat, name: str, source: int) -> list[Clause]:
    found = state.piece(source)
    tied = found is not None and found[1].stays and timing(effect) in ("player", "attack")
    return [replace(clause, tied=tied) for clause in clauses([effect], by, name, source)]


def request(choice: Choice) -> str:
    clause = choice.cause
    return _on_attack(clause, clause.seat, choice.strike) if choice.strike else _on_player(clause)


def _on_player(clause: Clause) -> str:
    subject = "Each player" if clause.effect.who == "both" else NAME[clause.seat]
    return f"{describe(clause.effect, subject)}{because(clause)}."


def consent(events: EventBuilder, choice: Choice, agreed: bool) -> None:
    clause = choice.cause
    events.ask(None)
    events.say(f"{NAME[choice.seat]} {'agrees' if agreed else 'does not agree'}.")
    if agreed:
        text = _clauses(events.state, clause.effect, clause.by, clause.name, clause.source)
        _carry_out(events, text, (clause.seat, choice.strike) if choice.strike else None)
    else:
        events.tally("consent refused")


def _source(player: PlayerContext, action: Apply) -> int:
    what = f'"{action.card}"'
    mine = [p for p in player.own.in_play if action.card and not p.sealed and player.state.cards[p.ref].is_a(what)]
    return mine[-1].id if mine else 0


def _theirs(player: PlayerContext, action: Apply) -> int:
    """Either player may apply the lasting text of a card that stays in play."""
    foe = PlayerContext(player.state, OTHER[player.seat])
    found = player.state.piece(_source(foe, action))
    return found[1].id if found and found[1].stays and timing(action.effect) in ("player", "attack") else 0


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
    strike, effect = _strike(player.state, action), action.effect
    if strike is None:
        return Refusal("combat-area", "There is no such attack in the Combat Area.")
    if changes(effect, "added squares"):
        if strike.hidden:
            return Refusal("adding-grids", "No square can be added to an attack while it is Hidden.")
        if action.attack[0] == player.seat == player.turn.seat:
            return squares_refusal(closed_squares(player, strike.primary), effect.squares)
    if changes(effect, "removed squares") and (strike.hidden or strike.status == "successful"):
        return Refusal(
            "removing-grids", "No square can be removed from an attack that is Hidden or already successful."
        )
    return at_once.refusal(strike, action) if (at_once := on_attack(effect)) else None


def _on_attack(clause: Clause, seat: Seat, number: int) -> str:
    effect, subject = clause.effect, f"{NAME[seat]}'s attack {number}"
    if on_attack(effect):
        return f"{effect.verb} {subject}{because(clause)}."
    if not waits_for_a_hit(effect):
        return f"{describe(effect, subject)}{because(clause)}."
    return f"If {subject} succeeds, {describe(replace(effect, who='me'), NAME[OTHER[seat]])}{because(clause)}."


def _carry_out(events: EventBuilder, text: list[Clause], attack: tuple[Seat, int] | None) -> None:
    if attack is None:
        before = len(events.recorded)
        perform(events, text[0])
        if len(events.recorded) == before and len(text) == 1:
            events.say("Nothing fits, or its condition does not hold, so nothing happens.")
        events.at_once(text[1:])
        return
    (seat, number), clause = attack, text[0]
    strike, on_hit = events.state.player(seat).chain[number - 1], waits_for_a_hit(clause.effect)
    if not on_hit and not met(events, clause):
        events.say("Its condition does not hold, so nothing happens.")
    elif at_once := on_attack(clause.effect):
        at_once.does(events, clause, seat, strike)
    else:
        events.say(_on_attack(clause, seat, number))
        if not on_hit:
            clause = counted(events.state, clause)
        else:
            clause = replace(clause, seat=OTHER[seat], effect=replace(clause.effect, who="opponent", on="hit"))
        if strike.status == "pending":
            events.emit(StrikeChanged(seat, with_mark(events.state, strike, clause)))
        else:
            events.say("That attack has already resolved, so nothing changes.", "pending-attack-damage")
