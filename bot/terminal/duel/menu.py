"""The legal moves as a numbered menu. The ways to play one card are a menu of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Action, View
from bot.engine import actions as a
from bot.engine.labels import label


class MenuItem(NamedTuple):
    title: str
    actions: list[Action]


def menu(legal: Sequence[Action], view: View) -> list[MenuItem]:
    groups: dict[str, list[Action]] = {}
    # An Exertion for nothing only burns cards, so it is never the number that a hasty player types again.
    for action in sorted(legal, key=lambda action: isinstance(action, a.Exert) and action.purpose == "nothing"):
        groups.setdefault(_group(action) or label(action), []).append(action)
    return [MenuItem(f"{title}…", some) if len(some) > 1 else ways(some, view)[0] for title, some in groups.items()]


def ways(actions: Sequence[Action], view: View) -> list[MenuItem]:
    return [MenuItem(label(action, view, "both"), [action]) for action in actions]


def menu_lines(items: Sequence[MenuItem]) -> list[str]:
    return [f"{number:>3}. {item.title}" for number, item in enumerate(items, 1)]


def _group(action: Action) -> str:
    match action:
        case a.Attack() | a.Defend():
            return label(type(action)(action.seat, action.card), says="both")
        case a.Shed():
            return "Discard a defense"
        case a.Recover():
            return f"Regain your {action.what}"
        case a.End() if action.draw is not None:
            return "End turn and draw fewer"
    return ""
