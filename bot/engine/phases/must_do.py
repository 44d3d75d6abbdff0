"""The order of a turn's Must Dos and May Dos, which is the player's. They are asked only where it can matter."""

from itertools import takewhile

from bot.engine.actions import First, Refusal
from bot.engine.effects.picking import Picking
from bot.engine.effects.table import instant
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model.effect import by_rule
from bot.engine.model.state import Choice, Clause, Seat, State
from bot.engine.phases.powers import use_options

_NEXT = by_rule("next-must-do")


def next_must_do(events: EventBuilder, seat: Seat) -> None:
    """Begins the first Must Do that waits. One that opens with a discard needs no question about the order."""
    waiting = _by_card(events.must_do, seat)
    if not waiting:
        return
    name, clauses = next(iter(waiting.items()))
    others = len(waiting) > 1 or use_options(PlayerContext(events.state, seat))
    if others and not _asks_for_a_discard(events.state, clauses[0]):
        events.ask(Choice("must-do", seat))
    else:
        _begin(events, seat, name)


def is_forced_discard(state: State, choice: Choice) -> bool:
    """Whether it is a discard in its player's May Do/Must Do Phase."""
    own_phase = state.turn.phase == "may-do" and state.turn.seat == choice.seat
    return own_phase and choice.kind == "cards" and _discarding(choice.cause) is not None


def may_wait(state: State, choice: Choice) -> bool:
    """Whether it is a Must Do that has not begun, so that a May Do or another Must Do can go first."""
    return choice.kind == "must-do" or (is_forced_discard(state, choice) and not choice.picked)


def put_off(events: EventBuilder, choice: Choice) -> None:
    """Closes the question. It comes again after what is on the agenda so far."""
    events.ask(None)
    events.at_once([choice.clause or Clause(_NEXT, choice.seat, choice.seat)])


def first_options(player: PlayerContext) -> list[First]:
    choice = player.state.choice
    if not (choice and may_wait(player.state, choice)):
        return []
    return [First(player.seat, name) for name in _by_card(list(player.state.must_do), player.seat)]


def first_refusal(player: PlayerContext, action: First) -> Refusal | None:
    if action in first_options(player):
        return None
    return Refusal("may-do-must-do", f"No Must Do from {action.card} is waiting to be put first.")


def first(events: EventBuilder, player: PlayerContext, action: First) -> None:
    choice = player.state.choice
    assert choice
    events.ask(None)
    if choice.clause:
        # The Must Do that was being asked about goes back, with the rest of its card's.
        rest = list(takewhile(lambda clause: clause.effect != _NEXT, events.agenda))
        events.must_do[:0] = [choice.clause, *rest]
        del events.agenda[: len(rest) + 1]
    _begin(events, player.seat, action.card)


def _begin(events: EventBuilder, seat: Seat, name: str) -> None:
    chosen = _by_card(events.must_do, seat)[name]
    events.must_do = [clause for clause in events.must_do if not any(clause is one for one in chosen)]
    events.at_once([*chosen, Clause(_NEXT, seat, seat)])


def _by_card(must_do: list[Clause], seat: Seat) -> dict[str, list[Clause]]:
    """One card's effects keep their order."""
    found: dict[str, list[Clause]] = {}
    for clause in must_do:
        if clause.seat == seat:
            found.setdefault(clause.name or "the effect", []).append(clause)
    return found


def _discarding(clause: Clause) -> Picking | None:
    verb = instant(clause.effect)
    return verb.does if verb and isinstance(verb.does, Picking) and verb.does.discards else None


def _asks_for_a_discard(state: State, clause: Clause) -> bool:
    return (picking := _discarding(clause)) is not None and picking.asks(state, clause)
