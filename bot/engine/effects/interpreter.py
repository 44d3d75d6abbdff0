"""Carrying out one effect: its timing, its condition and its limits, and then what its verb does."""

from msgspec.structs import replace

from bot.engine.effects.instant import EffectRun, Instant
from bot.engine.effects.picking import Picking
from bot.engine.effects.table import barred, is_must_do, sentence, verb_of
from bot.engine.effects.targeting import Targeting
from bot.engine.mechanics.card_text import counted
from bot.engine.mechanics.conditions import met
from bot.engine.mechanics.damage import reduce_pending
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.lasting import Lasting, timing
from bot.engine.model.state import Clause
from bot.engine.model.wording import NAME, because


def perform(events: EventBuilder, clause: Clause) -> None:
    verb, off_turn = verb_of(clause.effect), clause.seat != events.state.turn.seat
    if off_turn and is_must_do(clause.effect):
        events.must_do.append(clause)
        events.say(f"As their next turn begins, {sentence(clause)}", "may-do-must-do")
    elif refusal := barred(events.state, clause):
        events.say(f"{NAME[clause.seat]} is not affected{because(clause)}. {refusal.reason}", refusal.rule)
    elif ready := _ready(events, clause):
        if isinstance(verb, Lasting):
            _begin_lasting(events, verb, ready)
        else:
            _do(events, verb, ready)


def _ready(events: EventBuilder, clause: Clause) -> Clause | None:
    """The clause with its condition met and its amount worked out, or None where it does nothing."""
    effect, condition = clause.effect, clause.effect.condition
    if effect.on == "turn" and not events.state.piece(clause.source):
        return None
    if condition and condition.test != "die" and timing(effect) in ("player", "attack") and effect.on != "use":
        # Its condition is asked each time that it matters.
        return counted(events.state, clause)
    if not met(events, clause):
        return None
    clause = counted(events.state, replace(clause, effect=replace(effect, condition=None)))
    if not verb_of(effect).counted:
        return clause
    if effect.low is not None and clause.effect.amount < effect.low:
        clause = replace(clause, effect=replace(clause.effect, amount=effect.low))
    if effect.high is None or effect.on == "use":
        return clause
    # A maximum caps this card's effect alone, and starts afresh each turn.
    key = f"{clause.seat}:{clause.source or clause.name}:{effect.verb}"
    amount = max(0, min(clause.effect.amount, effect.high - events.state.turn.done.count(key)))
    if amount < clause.effect.amount:
        events.say(f"The maximum of {effect.high} a turn leaves {amount}{because(clause)}.", "minimum-maximum-effects")
    events.tally(*[key] * amount)
    return replace(clause, effect=replace(clause.effect, amount=amount, high=None)) if amount else None


def _begin_lasting(events: EventBuilder, verb: Lasting, clause: Clause) -> None:
    events.lasting([*events.state.lasting, clause])
    effect = clause.effect
    waits = (
        clause.seat != events.state.turn.seat and verb.timing == "player" and (effect.unit, effect.span) == ("turn", 1)
    )
    when = "In their next turn, " if waits else ""
    events.say(when + sentence(clause), "pending-attack-damage" if verb.timing == "damage" else "")
    if verb.timing == "damage":
        reduce_pending(events, clause.seat)


def _do(events: EventBuilder, verb: Instant, clause: Clause) -> None:
    player, does = PlayerContext(events.state, clause.seat), verb.does
    if verb.stopped_by and player.prevention(verb.stopped_by):
        events.say(f"{NAME[clause.seat]} is prevented from drawing.", "prevention-vs-restriction")
    elif isinstance(does, Picking) and does.from_play and clause.effect.zone == "play":
        does.from_play.begin(events, clause)
    elif isinstance(does, Picking | Targeting):
        does.begin(events, clause)
    else:
        does(EffectRun(events, player, clause, sentence(clause)))
