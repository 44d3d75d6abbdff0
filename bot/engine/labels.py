"""Actions in a player's words, for menus and for what a refusal suggests instead."""

from functools import lru_cache

from bot.engine import actions as a
from bot.engine.actions import Action
from bot.engine.model.wording import chosen

_PLAIN: dict[type, str] = {
    a.Take: "Take the hit",
    a.Reveal: "See the attack, with no defense from the hand",
    a.Skip: "Skip the Primary Attack",
    a.Advance: "Go to the Attack Phase",
    a.Decline: "None / stop",
    a.Concede: "Concede",
}
_SUGGESTED: dict[type, str] = {
    a.Attack: "attack with", a.Defend: "defend with", a.Play: "play", a.Guard: "put up", a.Use: "use",
    a.Choose: "choose",
}  # fmt: skip
_INSTEAD: dict[type, str] = {a.End: "end your turn", a.Decline: "play none, or stop"}
_PURPOSES = {"attack": "an attack", "defense": "a defense", "nothing": "nothing"}
_MOST_NAMES = 4


@lru_cache(maxsize=4096)
def manner(action: Action) -> tuple[str, ...]:
    """How an attack or a defense is played, beyond which card it is."""
    if not isinstance(action, a.Attack | a.Defend | a.Carry):
        return ()
    blow = isinstance(action, a.Attack)
    ways = {"Power Blow" if blow else "Power Block": action.power, "Primal": bool(action.primal)}
    if isinstance(action, a.Attack):
        ways |= {"Hidden": action.hidden, "Martial": action.martial}
    if isinstance(action, a.Carry):
        return tuple(chosen(ways))
    ways |= {"as if from an Exertion": action.as_if, f"grid {action.face}": bool(action.face)}
    return (*chosen(ways), *(f"with {name}" for name in action.with_cards))


@lru_cache(maxsize=4096)
def label(action: Action) -> str:
    ways = f" ({', '.join(how)})" if (how := manner(action)) else ""
    match action:
        case a.Attack() | a.Defend():
            return action.card + ways
        case a.Carry():
            return "Use the defense in play" + ways
        case a.Guard():
            return f"Put up {action.card}"
        case a.Drop():
            return f"Drop {action.card or 'the Guard'}"
        case a.Exert():
            return f"Exert for {_PURPOSES[action.purpose]}"
        case a.Play() | a.Use():
            return f"{type(action).__name__} {action.card}"
        case a.Shed():
            return f"Discard {action.card}"
        case a.Recover():
            return f"Regain {action.what}: {'Hard' if action.hard else 'Soft'} Exertion for {action.gem.title()}"
        case a.End(draw=None):
            return "End turn and draw"
        case a.End():
            return f"End turn, draw {action.draw}" if action.draw else "End turn"
        case a.Choose():
            return f"{action.option} (on top of the Endurance)" if action.to_top else action.option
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
