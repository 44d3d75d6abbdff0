"""Ending a turn, and beginning the next."""

from msgspec.structs import replace

from bot.engine.actions import End, Refusal
from bot.engine.combat.attack_chain import advance, unresolved
from bot.engine.combat.attack_checks import attack_options
from bot.engine.effects.interpreter import perform
from bot.engine.effects.table import is_must_do, is_question
from bot.engine.mechanics.ability import ability, adjust, adjusted, hand_limit
from bot.engine.mechanics.card_text import fired
from bot.engine.mechanics.endurance import draw
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal, owes_an_exertion
from bot.engine.mechanics.hand import distinct_cards, partners
from bot.engine.mechanics.held_states import follow_held_states
from bot.engine.mechanics.in_play import age, sweep
from bot.engine.mechanics.marks import has_power_blow
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.durations import shortened_by_a_turn
from bot.engine.model.effect import by_rule
from bot.engine.model.events import Delayed, TurnChanged
from bot.engine.model.kinds import SPECIALS
from bot.engine.model.lasting import timing
from bot.engine.model.state import OTHER, SEATS, Clause, Seat, Turn
from bot.engine.model.wording import NAME, because
from bot.engine.phases.specials import play_options


def room(player: PlayerContext) -> int:
    """How far the hand will be below its limit once Ability is adjusted; negative if over."""
    after = player.ability if player.turn.phase == "draw" else adjusted(player.state, player.seat, player.lasting)
    return hand_limit(after, player.lasting) - len(player.own.hand)


def draw_allowed(player: PlayerContext) -> int:
    return 0 if _loses(player) or player.prevention("refill") else max(0, room(player))


def end_refusal(player: PlayerContext, action: End) -> Refusal | None:
    if refusal := _duty(player):
        return refusal
    if action.draw == 0 or _loses(player):
        return None
    space = max(0, room(player))
    if (space or action.draw) and (refusal := player.prevention("refill")):
        return refusal
    if action.draw is not None and not 0 <= action.draw <= space:
        return Refusal("draw-discard-phase", f"Your hand limit leaves room to draw {space}.")
    return None


def end_options(player: PlayerContext) -> list[End]:
    if _duty(player):
        return []
    space = draw_allowed(player)
    if not space:
        return [End(player.seat, 0)]
    return [End(player.seat), *[End(player.seat, count) for count in range(space)]]


def end(events: EventBuilder, player: PlayerContext, action: End) -> None:
    seat, space = player.seat, room(player)
    if _loses(player):
        advance(events, player)
        return
    if player.turn.phase != "draw":
        adjust(events, seat, player.lasting)
        events.turn(phase="draw")
    if player.found("skips attack phase") and not ability(events.state, seat):
        events.end(
            OTHER[seat],
            "ability",
            f"{NAME[seat]} skipped the Attack Phase and is at Ability 0. {NAME[OTHER[seat]]} wins.",
        )
        return
    if space < 0:
        events.agenda.append(Clause(by_rule("discard", amount=-space), seat, seat, "the hand limit"))
    events.agenda.append(Clause(by_rule("pass-turn"), seat, seat))
    draw(events, seat, max(0, space) if action.draw is None else action.draw)


def pass_turn(events: EventBuilder, seat: Seat) -> None:
    state, waiting = events.state, OTHER[seat]
    side = state.player(seat)
    may_hide = has_power_blow(side.chain) and not PlayerContext(state, seat).may("safe-power-blow")
    if state.lasting:
        aged = [_after_a_turn(clause) if clause.seat == seat else clause for clause in state.lasting]
        events.lasting([clause for clause in aged if clause.left > 0])
    if side.status.removals or side.status.played != state.turn.played:
        events.status(seat, removals=(), lost_cards=(), played=state.turn.played)
    age(events, waiting, "turn")
    begin_turn(events, Turn(state.turn.number + 1, waiting, may_hide=may_hide))


def begin_turn(events: EventBuilder, turn: Turn) -> None:
    events.emit(TurnChanged(turn))
    events.say(f"Turn {turn.number}: {NAME[turn.seat]}.", "turn-sequence", routine=True)
    _carry_out_delayed(events, turn.seat)
    sweep(events, turn.seat)
    follow_held_states(events)
    due = [clause for seat in SEATS for clause in fired(events.state, seat, "turn") if clause.seat == turn.seat]
    events.must_do += [clause for clause in due if is_must_do(clause.effect)]
    if events.must_do:
        events.agenda.append(Clause(by_rule("next-must-do"), turn.seat, turn.seat))
    events.agenda += [clause for clause in due if not is_must_do(clause.effect)]


def _carry_out_delayed(events: EventBuilder, seat: Seat) -> None:
    """They come before the cards are swept, but for any that picks cards, which the Sweep could take away."""
    if due := [clause for clause in events.state.delayed if clause.seat == seat]:
        events.emit(Delayed(tuple(clause for clause in events.state.delayed if clause.seat != seat)))
        for clause in due:
            if events.state.choice or events.state.outcome or is_question(clause.effect):
                events.agenda.append(clause)
            else:
                perform(events, clause)


def _after_a_turn(clause: Clause) -> Clause:
    effect = clause.effect
    shortened = timing(effect) != "adjustment" and shortened_by_a_turn(effect.unit, effect.span)
    return replace(clause, left=clause.left - 1) if shortened else clause


def _loses(player: PlayerContext) -> bool:
    """Ending the turn passes through the Attack Phase."""
    return player.turn.phase in ("may-do", "defense") and not player.ability and not player.found("skips attack phase")


def _duty(player: PlayerContext) -> Refusal | None:
    """What must still be done before the turn can end."""
    turn = player.turn
    if turn.phase == "draw":
        return None
    if refusal := unresolved(player):
        return refusal
    if _loses(player):
        return None
    if (forced := owes_an_exertion(player)) and not exertion_refusal(player):
        return Refusal("may-do-must-do", f"You must make an Exertion this turn{because(forced)}.")
    if not turn.acted and _can_act(player):
        return Refusal(
            "golden-rules", "Before your turn ends, you must play a card that is not an Edge, or make a Hard Exertion."
        )
    return None


def _can_act(player: PlayerContext) -> bool:
    if not exertion_refusal(player):
        return True
    if player.state.rules.table:
        return False
    hand = distinct_cards(player)
    playable = partners(player, tuple(action.card for action in play_options(player, hand)))
    return any(card.kind in SPECIALS for card in playable) or bool(attack_options(player, hand))
