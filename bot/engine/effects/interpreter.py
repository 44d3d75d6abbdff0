"""Carrying out one effect: its timing, its condition and its limits, and then what its verb does."""

from msgspec.structs import replace

from bot.engine.effects import modes
from bot.engine.effects.deciding import Deciding
from bot.engine.effects.instant import EffectRun, Instant
from bot.engine.effects.obstacles import barred, is_ignored, prevented
from bot.engine.effects.picking import Picking
from bot.engine.effects.table import is_must_do, sentence, verb_of
from bot.engine.effects.targeting import Targeting
from bot.engine.mechanics.ability import ability, hand_limit
from bot.engine.mechanics.card_text import counted, lasting_on, multiplied
from bot.engine.mechanics.conditions import holds, met
from bot.engine.mechanics.damage import reduce_pending
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.marks import add_mark
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.results import awaits_result, same_card
from bot.engine.model.effect import COUNTS, USES
from bot.engine.model.events import Delayed
from bot.engine.model.lasting import Lasting, timing
from bot.engine.model.state import OTHER, Clause, State
from bot.engine.model.wording import NAME, because


def perform(events: EventBuilder, clause: Clause) -> None:
    state, effect = events.state, clause.effect
    verb, off_turn = verb_of(effect), clause.seat != state.turn.seat
    if effect.mode:
        modes.begin(events, clause)
    elif is_ignored(state, clause):
        events.say(f"{NAME[clause.seat]} ignores {clause.name or 'the effect'}.", "ignoring-and-nullifying")
    elif awaits_result(effect):
        # It follows an effect that waits for that player's turn, or else one that never happened.
        if off_turn and any(same_card(clause, waiting) for waiting in events.must_do):
            _put_off(events, clause)
    elif effect.when == "sweep":
        if met(events, clause):
            later = replace(clause, effect=replace(effect, when="now", condition=None))
            events.emit(Delayed((*state.delayed, later)))
            events.say(sentence(replace(clause, effect=replace(effect, condition=None))), "sweep-phase")
    elif off_turn and is_must_do(effect):
        _put_off(events, clause)
    elif refusal := barred(state, clause):
        if effect.condition is None or holds(state, clause.seat, effect.condition):
            events.say(f"{NAME[clause.seat]} is not affected{because(clause)}. {refusal.reason}", refusal.rule)
    elif ready := _ready(events, clause):
        if isinstance(verb, Lasting):
            _begin_lasting(events, verb, ready)
        else:
            _do(events, verb, ready)


def _put_off(events: EventBuilder, clause: Clause) -> None:
    events.must_do.append(clause)
    events.say(f"As their next turn begins, {sentence(clause)}", "may-do-must-do")


def _counted(state: State, clause: Clause) -> Clause:
    effect = clause.effect
    if effect.per == "attack-played" and timing(effect) == "player":
        return clause  # it is counted each time that it matters, since more attacks may follow
    if effect.per == "card-over":
        foe = OTHER[clause.seat]
        over = len(state.player(clause.seat).hand) - hand_limit(ability(state, foe), lasting_on(state, foe))
        return multiplied(clause, max(0, over))
    return counted(state, clause)


def _ready(events: EventBuilder, clause: Clause) -> Clause | None:
    """The clause with its condition met and its amount worked out, or None where it does nothing."""
    effect, condition = clause.effect, clause.effect.condition
    if effect.on == "turn" and not events.state.piece(clause.source):
        return None
    if condition and condition.test != "die" and timing(effect) in ("player", "attack") and effect.on not in USES:
        # Its condition is asked each time that it matters.
        return _counted(events.state, clause)
    if not met(events, clause):
        return None
    clause = _counted(events.state, replace(clause, effect=replace(effect, condition=None)))
    if not verb_of(effect).counted or clause.effect.per:
        return clause
    if effect.low is not None and clause.effect.amount < effect.low:
        clause = replace(clause, effect=replace(clause.effect, amount=effect.low))
    if effect.high is None or effect.on in USES or effect.per in COUNTS:
        return clause
    # A maximum caps this card's effect alone, and starts afresh each turn.
    key = f"{clause.seat}:{clause.source or clause.name}:{effect.verb}"
    amount = max(0, min(clause.effect.amount, effect.high - events.state.turn.done.count(key)))
    if amount < clause.effect.amount:
        events.say(f"The maximum of {effect.high} a turn leaves {amount}{because(clause)}.", "minimum-maximum-effects")
    events.tally(*[key] * amount)
    return replace(clause, effect=replace(clause.effect, amount=amount, high=None)) if amount else None


def _begin_lasting(events: EventBuilder, verb: Lasting, clause: Clause) -> None:
    effect = clause.effect
    if verb.timing == "attack":
        after_a_hit = effect.on == "hit"
        clause = replace(clause, effect=replace(effect, on="play")) if after_a_hit else clause
        if _marks_the_chain(events, clause, after_a_hit):
            return
    events.lasting([*events.state.lasting, replace(clause, tied=True) if effect.unit == "in-play" else clause])
    waits = (
        clause.seat != events.state.turn.seat and verb.timing == "player" and (effect.unit, effect.span) == ("turn", 1)
    )
    when = "In their next turn, " if waits else ""
    events.say(when + sentence(clause), "pending-attack-damage" if verb.timing == "damage" else "")
    if verb.timing == "damage":
        reduce_pending(events, clause.seat)


def _marks_the_chain(events: EventBuilder, clause: Clause, after_a_hit: bool) -> bool:
    """Marks the attacks already played that the effect is for. Returns whether that is all that it does."""
    effect, state = clause.effect, events.state
    pending = state.pending_against(OTHER[clause.seat])
    applies = effect.condition is None or holds(state, clause.seat, effect.condition)
    if effect.unit == "chain" and applies:
        for strike in pending:
            add_mark(events, strike, clause)
    # An attack hits in its defender's turn, when the attacks after it are already down.
    follows = effect.unit == "next" or (after_a_hit and (effect.unit, effect.span) == ("attack", 1))
    if not follows or clause.seat == state.turn.seat:
        return False
    if pending and applies:
        add_mark(events, pending[0], clause)
        events.say(sentence(clause))
    return bool(pending) or effect.unit == "next"


def _do(events: EventBuilder, verb: Instant, clause: Clause) -> None:
    player, does = PlayerContext(events.state, clause.seat), verb.does
    if reason := prevented(events.state, clause):
        events.say(reason, "prevention-vs-restriction")
    elif isinstance(does, Picking) and does.from_play and clause.effect.zone == "play":
        does.from_play.begin(events, clause)
    elif isinstance(does, Picking | Targeting | Deciding):
        does.begin(events, clause)
    else:
        does(EffectRun(events, player, clause, sentence(clause)))
