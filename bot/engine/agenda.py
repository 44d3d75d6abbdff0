"""Working through the effects and the referee's own steps that a move has set off."""

from typing import assert_never, cast, get_args

from bot.engine.combat.defense import meet_attack
from bot.engine.effects.interpreter import perform
from bot.engine.effects.offers import ILLUSIONS, offer_counter
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.held_states import follow_held_states
from bot.engine.model.effect import ControlVerb, by_rule
from bot.engine.model.events import Queued
from bot.engine.model.state import Clause
from bot.engine.phases.must_do import next_must_do
from bot.engine.phases.turn import pass_turn

_CONTROL_VERBS = get_args(ControlVerb)
# Cards that trigger each other without end stop here rather than hang the bot.
_LONGEST_CASCADE = 500


def carry_out(events: EventBuilder) -> None:
    """Works through the agenda until it is empty or somebody must choose."""
    for _ in range(_LONGEST_CASCADE):
        if not (events.agenda or events.state.choice or events.state.outcome):
            follow_held_states(events)
        if not events.agenda or events.state.choice or events.state.outcome:
            break
        clause = events.agenda.pop(0)
        if clause.effect.verb in _CONTROL_VERBS:
            _control(events, cast(ControlVerb, clause.effect.verb), clause)
        else:
            perform(events, clause)
    else:
        events.say("These effects trigger each other without end, so they stop here.")
        last, events.agenda = [clause for clause in events.agenda if clause.effect == by_rule("pass-turn")], []
        for clause in last:
            pass_turn(events, clause.seat)
    queued = Queued(tuple(events.agenda), tuple(events.must_do))
    if (queued.agenda, queued.must_do) != (events.state.agenda, events.state.must_do):
        events.emit(queued)


def _control(events: EventBuilder, verb: ControlVerb, clause: Clause) -> None:
    match verb:
        case "pass-turn":
            pass_turn(events, clause.seat)
        case "offer-counter":
            offer_counter(events, clause)
        case "meet-attack":
            meet_attack(events, clause)
        case "offer-illusion":
            ILLUSIONS.begin(events, clause)
        case "next-must-do":
            next_must_do(events, clause.seat)
        case _:
            assert_never(verb)
