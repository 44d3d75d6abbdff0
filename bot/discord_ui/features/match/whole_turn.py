"""The menu in which the rest of a turn is picked at once."""

from collections.abc import Sequence
from typing import Any

from discord.ui import Select

from bot.discord_ui.kit.controls import menu, option
from bot.engine import Action
from bot.engine import actions as a
from bot.engine.labels import label
from bot.engine.model.state import ref_of
from bot.service.decision import damage
from bot.service.decision.steps import ATTACKS, END, SPECIALS, Step, steps
from bot.service.decision.whole_turn import MOST_PICKED
from bot.service.match_cards.wording import in_brief
from bot.service.matches.match_view import MatchView
from bot.text import one_line

_MOST_NAMES = 3
_UNNAMED: dict[type, str] = {a.Take: "the hit", a.Carry: "the defense in play"}


def whole_turn_menu(match_view: MatchView) -> list[Select[Any]]:
    """The menu, or none where it would save no tap."""
    known, seat, match = match_view.known, match_view.view.seat, match_view.match
    found = steps(known, seat, match_view.legal) if known and seat else []
    if not found:
        return []
    several = len({step.against for step in found} - {0}) > 1
    if found[0].against or found[-1].stage == END:
        hint = "Or tick a whole turn, in order…"
    else:
        hint = "Or attack and end the turn…"
    specials = any(step.stage == SPECIALS for step in found)
    options = [option(_label(step, several=several), step.key, _about(step, specials=specials)) for step in found]
    return [menu(f"match:turn:{match.id}:{match.version}", hint, options, MOST_PICKED)]


def _label(step: Step, *, several: bool) -> str:
    """`several` is whether there is more than one attack to answer."""
    if step.stage == END:
        return "Then end the turn and draw"
    text = label(step.action, says="both") + " (turned over)" * getattr(step.action, "exerted", False)
    if isinstance(step.action, a.Decline):
        text = "Play none of the cards turned over"
    if step.ends_turn:
        return text + " again" * (step.copy > 1) + ", and end"
    if step.against and several and not isinstance(step.action, a.Play | a.Use):
        return f"Attack {step.against}: {_lower(text)}"
    return f"{'Then' if step.after else 'First'} {_lower(text)}"


def _about(step: Step, *, specials: bool) -> str:
    """A figure holds for one way of getting to the step, so it says which."""
    figure, state = damage.in_words(step.before, step.action), step.before.state
    if figure and step.against and step.after:
        figure += f", after {_names(step.after)}"
    elif figure.startswith("Deals") and (specials or step.after):
        figure += " by itself"
    elif isinstance(step.action, a.Play | a.Use):
        card = state.cards.get(ref_of(step.action.seat, step.action.card))
        figure = one_line(in_brief(card)).rstrip(".") if card else ""
    barred = f"Not after {_names(step.ruled_out_by)}" if step.ruled_out_by else ""
    # A card's text may be cut short, so it goes last.
    return ". ".join(filter(None, [figure, barred] if step.stage == ATTACKS else [barred, figure]))


def _names(answers: Sequence[Action]) -> str:
    names = list(dict.fromkeys(map(_name, answers)))
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _name(answer: Action) -> str:
    return getattr(answer, "card", "") or _UNNAMED.get(type(answer), "playing none")


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]
