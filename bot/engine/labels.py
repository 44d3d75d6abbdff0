"""Actions in a player's words, for menus and for what a refusal suggests instead."""

from functools import lru_cache
from typing import Literal

from bot.engine import actions as a
from bot.engine.actions import Action
from bot.engine.effects.deciding import AGREE
from bot.engine.model import grid
from bot.engine.model.state import SEATS, ChoiceKind
from bot.engine.model.wording import NAME, chosen
from bot.engine.views import View

_PLAIN: dict[type, str] = {
    a.Take: "Take the hit",
    a.Reveal: "See the attack, with no defense from the hand",
    a.Skip: "Skip the Primary Attack",
    a.Advance: "Go to the Attack Phase",
    a.Contest: "Refuse",
    a.Concede: "Concede",
}
_SUGGESTED: dict[type, str] = {
    a.Attack: "attack with", a.Defend: "defend with", a.Play: "play", a.Guard: "put up", a.Use: "use",
    a.Choose: "choose",
}  # fmt: skip
_INSTEAD: dict[type, str] = {a.End: "end your turn", a.Decline: "play none, or stop"}
_DECLINES: dict[ChoiceKind, str] = {
    "attack": "Play none", "defense": "Play none", "test": "Stop", "counter": "Let it pass", "consent": "Do not agree",
    "exertion": "Do not Exert", "result": "Do not agree", "option": "Decline", "gems": "Keep it",
}  # fmt: skip
_PURPOSES = {"attack": "an attack", "defense": "a defense", "nothing": "nothing"}
_ON_TOP = " (on top of the Endurance)"
_MOST_NAMES = 4


def manner(action: Action) -> tuple[str, ...]:
    """How an attack or a defense is played, beyond which card it is."""
    return _manner(action) if isinstance(action, a.Attack | a.Defend | a.Carry) else ()


@lru_cache(maxsize=1024)  # a panel asks several times for each of its moves
def _manner(action: a.Attack | a.Defend | a.Carry) -> tuple[str, ...]:
    blow = isinstance(action, a.Attack)
    ways = {"Power Blow" if blow else "Power Block": action.power, "Primal": bool(action.primal)}
    if isinstance(action, a.Attack):
        ways |= {"Hidden": action.hidden, "Martial": action.martial}
    if isinstance(action, a.Carry):
        return tuple(chosen(ways))
    ways |= {grid.names(action.square): bool(action.square)}
    ways |= {"as if from an Exertion": action.as_if, f"grid {action.face}": bool(action.face)}
    return (*chosen(ways), *(f"with {name}" for name in action.with_cards))


def label(action: Action, view: View | None = None, says: Literal["card", "move", "both"] = "card") -> str:
    """With the mover's view, it fits the position, and may have `{A}` or `{B}` for a player.

    `says` is for an attack or a defense: `Thrust (Hidden)`, `Attack, Hidden` or `Attack with Thrust (Hidden)`.
    """
    ways = f" ({', '.join(how)})" if (how := manner(action)) else ""
    own, asked = view and view.own, view.choice.kind if view and view.choice else None
    match action:
        case a.Attack() | a.Defend():
            move = "Attack" if isinstance(action, a.Attack) else "Defend"
            if says == "move":
                return ", ".join([move, *how])
            return f"{move} with {action.card}{ways}" if says == "both" else action.card + ways
        case a.Carry():
            return (f"Defend with {own.carried} in play" if own and own.carried else "Use the defense in play") + ways
        case a.Guard():
            return f"Put up {action.card}"
        case a.Drop():
            return f"Drop {action.card or 'the Guard'}"
        case a.Exert():
            return f"Exert for {_PURPOSES[action.purpose]}"
        case a.Play() | a.Use():
            return f"{type(action).__name__} {action.card}"
        case a.Shed() if asked:
            return f"Not attacked: also discard {action.card}{_ON_TOP if action.to_top else ''}"
        case a.Shed():
            return f"Discard {action.card}{_ON_TOP if action.to_top else ''}"
        case a.First():
            return f"Do {action.card}'s Must Do now"
        case a.Recover():
            return f"Regain {action.what}: {'Hard' if action.hard else 'Soft'} Exertion for {action.gem.title()}"
        case a.End(draw=None):
            return "End turn and draw"
        case a.End(draw=0):
            return "End turn, draw none" if own and own.may_draw else "End turn"
        case a.End():
            return f"End turn, draw {action.draw}"
        case a.Choose() if asked == "piece" and (owner := action.option[:1]) in SEATS:
            return f"{NAME[owner]}'s {action.option[2:]}"
        case a.Choose():
            option = (
                action.option.title()
                if asked in ("consent", "gem", "result") or action.option == AGREE
                else action.option
            )
            option = option + _ON_TOP if action.to_top else option
            return option if says == "card" else f"Choose {option}"
        case a.Decline():
            return _DECLINES.get(asked, "No more") if asked else "None / stop"
        case a.GoOn() if asked == "exertion":
            return "Exert for attacks"
        case a.GoOn():
            return f"Turn a card: {action.icons} found" if action.icons else "Turn a card"
    return _PLAIN.get(type(action), type(action).__name__)


def suggestion(legal: list[Action], locked: bool) -> str:
    """One sentence on what can be done. `locked` is for a hand that an Exertion limits until the next phase."""
    cards: dict[str, dict[str, None]] = {}
    for action in legal:
        if isinstance(action, a.Attack | a.Defend):
            if not action.as_if:
                cards.setdefault("pick" if action.exerted else _SUGGESTED[type(action)], {})[action.card] = None
        elif isinstance(action, a.Play | a.Guard | a.Use | a.Choose):
            name = action.option if isinstance(action, a.Choose) else action.card
            cards.setdefault(_SUGGESTED[type(action)], {})[name] = None
        elif not (
            isinstance(action, a.Shed | a.Recover) or manner(action) or (isinstance(action, a.Advance) and not locked)
        ):
            text = _INSTEAD.get(type(action)) or label(action)
            cards.setdefault(text[0].lower() + text[1:], {})
    ways = [
        " ".join(
            [verb, ", ".join(list(names)[:_MOST_NAMES]) + (" and more" if len(names) > _MOST_NAMES else "")]
        ).strip()
        for verb, names in cards.items()
    ]
    return f"You can: {'; '.join(ways)}." if ways else "Wait for your opponent's move."
