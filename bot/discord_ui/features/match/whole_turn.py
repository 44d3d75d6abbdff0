"""The menu in which the rest of a turn is picked at once."""

from typing import Any

from discord import SelectOption
from discord.ui import Select

from bot.discord_ui.kit.controls import menu, option
from bot.engine import Action
from bot.engine import actions as a
from bot.engine.labels import label
from bot.service.decision import damage
from bot.service.decision.steps import END, SPECIALS, Step, steps
from bot.service.decision.whole_turn import MOST_PICKED
from bot.service.matches.match_view import MatchView


def whole_turn_menu(match_view: MatchView) -> list[Select[Any]]:
    """The menu, or none where it would save no tap."""
    known, seat, match = match_view.known, match_view.view.seat, match_view.match
    found = steps(known, seat, match_view.legal) if known and seat else []
    if not found:
        return []
    several = len({step.against for step in found} - {0}) > 1
    if found[0].against:
        hint = "Or pick your whole turn…"
    else:
        hint = "Or play and end the turn…" if found[-1].stage == END else "Or attack and end the turn…"
    options = [_option(step, match_view, several=several) for step in found]
    return [menu(f"match:turn:{match.id}:{match.version}", hint, options, MOST_PICKED)]


def _option(step: Step, match_view: MatchView, *, several: bool) -> SelectOption:
    text = label(step.action, says="both")
    if step.stage == END:
        text = "Then end the turn and draw"
    elif isinstance(step.action, a.Decline):
        text = "Play none of the cards turned over"
    elif step.stage == SPECIALS:
        text = f"{'Then' if match_view.view.choice or step.before is not match_view.known else 'First'} {_lower(text)}"
    if step.against:
        text = f"Attack {step.against}: {_lower(text)}" if several else f"First {_lower(text)}"
    elif step.ends_turn and step.stage != END:
        text += " again" * (step.copy > 1) + ", and end"
    about = [damage.in_words(step.before, step.action)]
    if step.ruled_out_by:
        about.append(f"Not after {', '.join(dict.fromkeys(map(_name, step.ruled_out_by)))}")
    return option(text, step.key, ". ".join(filter(None, about)))


def _name(answer: Action) -> str:
    return getattr(answer, "card", "") or f"“{label(answer)}”"


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]
