"""Cards that say "choose one". The effects of every mode wait on the agenda until one is chosen."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.effects.obstacles import prevented
from bot.engine.effects.table import describe
from bot.engine.mechanics.conditions import CONDITIONS, holds
from bot.engine.mechanics.event_builder import EventBuilder
from bot.engine.mechanics.results import same_card
from bot.engine.model.cards import safe_name
from bot.engine.model.state import Choice, Clause, State


def open_modes(state: State, text: Iterable[Clause]) -> dict[str, int]:
    """The modes whose first effect can apply, by their labels. No secret is asked, so the question tells none."""
    firsts = {clause.effect.mode: clause for clause in reversed(list(text)) if clause.effect.mode}
    return {_label(clause): mode for mode, clause in sorted(firsts.items()) if _applies(state, clause)}


def _applies(state: State, clause: Clause) -> bool:
    condition = clause.effect.condition
    public = condition is not None and not CONDITIONS[condition.test].secret
    return not prevented(state, clause) and not (condition and public and not holds(state, clause.seat, condition))


def _label(clause: Clause) -> str:
    subject = "Own side:" if clause.seat == clause.by else "The opponent"
    return safe_name(f"{clause.effect.mode}. {describe(replace(clause.effect, condition=None), subject)}")


def begin(events: EventBuilder, clause: Clause) -> None:
    events.at_once([clause])
    modes = list(open_modes(events.state, _waiting(events.agenda, clause)).values())
    if len(modes) > 1:
        events.ask(Choice("mode", clause.by, clause))
    else:
        _keep(events, clause, modes[0] if modes else 0)


def options(state: State, choice: Choice) -> dict[str, int]:
    return open_modes(state, _waiting(state.agenda, choice.cause))


def pick(events: EventBuilder, choice: Choice, option: str | None) -> None:
    mode = options(events.state, choice)[option] if option else 0
    events.ask(None)
    _keep(events, choice.cause, mode)


def meant(state: State, choice: Choice, word: str) -> list[str]:
    """The options that a number, or the verb of a mode's first effect, stands for."""
    verbs = {clause.effect.mode: clause.effect.verb for clause in reversed(_waiting(state.agenda, choice.cause))}
    return [label for label, mode in options(state, choice).items() if word in (str(mode), verbs[mode])]


def _waiting(agenda: Iterable[Clause], cause: Clause) -> list[Clause]:
    return [clause for clause in agenda if clause.effect.mode and same_card(clause, cause)]


def _keep(events: EventBuilder, cause: Clause, mode: int) -> None:
    modal = _waiting(events.agenda, cause)
    events.agenda = [
        replace(clause, effect=replace(clause.effect, mode=0)) if clause in modal else clause
        for clause in events.agenda
        if clause not in modal or clause.effect.mode == mode
    ]
