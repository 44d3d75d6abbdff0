"""Ending a turn, and beginning the next."""

from msgspec.structs import replace

from bot.engine.actions import End, Refusal
from bot.engine.combat.attack_chain import advance, unresolved
from bot.engine.combat.attack_checks import attack_options
from bot.engine.mechanics.ability import ability, adjust, adjusted, hand_limit
from bot.engine.mechanics.card_text import fired
from bot.engine.mechanics.damage import is_power_blow
from bot.engine.mechanics.endurance import draw
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.exertion import exertion_refusal
from bot.engine.mechanics.in_play import age, sweep
from bot.engine.mechanics.player_context import PlayerContext, because
from bot.engine.mechanics.playing import holdings, partners
from bot.engine.model.cards import SPECIALS
from bot.engine.model.effect import VERBS, Effect
from bot.engine.model.events import TurnChanged
from bot.engine.model.state import OTHER, SEATS, Clause, Seat, Turn
from bot.engine.phases.specials import play_options
from bot.engine.text.wording import NAME


def room(now: PlayerContext) -> int:
    """How far the hand will be below its limit once Ability is adjusted; negative if over."""
    after = now.ability if now.turn.phase == "draw" else adjusted(now.state, now.seat, now.lasting)
    return hand_limit(after, now.lasting) - len(now.me.hand)


def end_refusal(now: PlayerContext, action: End) -> Refusal | None:
    if refusal := _duty(now):
        return refusal
    if action.draw == 0 or _loses(now):
        return None
    space = max(0, room(now))
    if (space or action.draw) and (refusal := now.prevention("draw")):
        return refusal
    if action.draw is not None and not 0 <= action.draw <= space:
        return Refusal("draw-discard-phase", f"Your hand limit leaves room to draw {space}.")
    return None


def end_options(now: PlayerContext) -> list[End]:
    if _duty(now):
        return []
    space = 0 if _loses(now) or now.prevention("draw") else room(now)
    if space <= 0:
        return [End(now.seat, 0)]
    return [End(now.seat), *[End(now.seat, count) for count in range(space)]]


def end(move: EventBuilder, now: PlayerContext, action: End) -> None:
    seat, space = now.seat, room(now)
    if _loses(now):
        advance(move, now)
        return
    if now.turn.phase != "draw":
        adjust(move, seat, now.lasting)
        move.turn(phase="draw")
    if now.has("skip-attack-phase") and not ability(move.state, seat):
        move.end(
            OTHER[seat],
            "ability",
            f"{NAME[seat]} skipped the Attack Phase and is at Ability 0. {NAME[OTHER[seat]]} wins.",
        )
        return
    if space < 0:
        move.agenda.append(Clause(Effect("discard", amount=-space), seat, seat, "the hand limit"))
    move.agenda.append(Clause(Effect("pass-turn"), seat, seat))
    draw(move, seat, max(0, space) if action.draw is None else action.draw)


def pass_turn(move: EventBuilder, seat: Seat) -> None:
    state, waiting = move.state, OTHER[seat]
    player = state.player(seat)
    exposed = any(is_power_blow(strike) or strike.primal is not None for strike in player.chain)
    may_hide = exposed and not PlayerContext(state, seat).has("allow", "safe-power-blow")
    if state.lasting:
        aged = [_after_a_turn(clause) if clause.seat == seat else clause for clause in state.lasting]
        move.lasting([clause for clause in aged if clause.left > 0])
    if player.status.removals:
        move.status(seat, removals=())
    age(move, waiting, "turn")
    begin_turn(move, Turn(state.turn.number + 1, waiting, may_hide=may_hide))


def begin_turn(move: EventBuilder, turn: Turn) -> None:
    move.emit(TurnChanged(turn))
    move.say(f"Turn {turn.number}: {NAME[turn.seat]}.", "turn-sequence")
    sweep(move, turn.seat)
    move.agenda += move.must_do
    move.must_do = []
    move.agenda += [clause for seat in SEATS for clause in fired(move.state, seat, "turn") if clause.seat == turn.seat]


def _after_a_turn(clause: Clause) -> Clause:
    """An effect for the next attack or Exertion is for this turn's; one for several waits for them."""
    effect = clause.effect
    if (
        VERBS[effect.verb].timing == "adjustment"
        or effect.unit == "match"
        or (effect.unit != "turn" and effect.span > 1)
    ):
        return clause
    return replace(clause, left=clause.left - 1)


def _loses(now: PlayerContext) -> bool:
    """Ending the turn passes through the Attack Phase."""
    return now.turn.phase in ("may-do", "defense") and not now.ability and not now.has("skip-attack-phase")


def _duty(now: PlayerContext) -> Refusal | None:
    """What must still be done before the turn can end."""
    turn = now.turn
    if turn.phase == "draw":
        return None
    if refusal := unresolved(now):
        return refusal
    if _loses(now):
        return None
    forced = now.has("must-exert")
    if forced and not turn.exertions and "satisfied:exertion" not in turn.done and not exertion_refusal(now):
        return Refusal("may-do-must-do", f"You must make an Exertion this turn{because(forced)}.")
    if not turn.acted and _can_act(now):
        return Refusal(
            "golden-rules", "Before your turn ends, you must play a card that is not an Edge, or make a Hard Exertion."
        )
    return None


def _can_act(now: PlayerContext) -> bool:
    if not exertion_refusal(now):
        return True
    if now.state.rules.table:
        return False
    hand = holdings(now)
    playable = partners(now, tuple(action.card for action in play_options(now, hand)))
    return any(card.kind in SPECIALS for card in playable) or bool(attack_options(now, hand))
