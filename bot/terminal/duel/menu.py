"""The legal moves as a numbered menu. The ways to play one card are a menu of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Action
from bot.engine import actions as a
from bot.engine.labels import label


class Item(NamedTuple):
    title: str
    actions: list[Action]


def menu(legal: Sequence[Action]) -> list[Item]:
    groups: dict[str, list[Action]] = {}
    # An Exertion for nothing only burns cards, so it is never the number that a hasty player types again.
    for action in sorted(legal, key=lambda action: isinstance(action, a.Exert) and action.purpose == "nothing"):
        groups.setdefault(_group(action) or _title(action), []).append(action)
    return [Item(f"{title}…" if len(some) > 1 else _title(some[0]), some) for title, some in groups.items()]


def ways(item: Item) -> list[Item]:
    return [Item(_title(action), [action]) for action in item.actions]


def menu_lines(items: Sequence[Item]) -> list[str]:
    return [f"{number:>3}. {item.title}" for number, item in enumerate(items, 1)]


def _title(action: Action) -> str:
    if isinstance(action, a.Attack | a.Defend):
        return f"{type(action).__name__} with {label(action)}"
    return "End turn, draw nothing" if action == a.End(action.seat, 0) else label(action)


def _group(action: Action) -> str:
    match action:
        case a.Attack() | a.Defend():
            return f"{type(action).__name__} with {action.card}"
        case a.Shed():
            return "Discard a defense"
        case a.Recover():
            return f"Regain your {action.what}"
        case a.End() if action.draw is not None:
            return "End turn and draw fewer"
    return ""
