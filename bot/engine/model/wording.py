"""Effects and conditions in plain words. `{A}` and `{B}` stand for the players."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.model import grid
from bot.engine.model.effect import ALL, CONDITIONS, PERMISSIONS, PREVENTIONS, VERBS, Condition, Effect
from bot.engine.model.state import Seat

NAME: dict[Seat, str] = {"A": "{A}", "B": "{B}"}

_ZONES = {
    "hand": "the hand", "endurance": "the Endurance", "discard": "the Discard Pile", "play": "play",
    "removed": "outside the game", "bottom": "the bottom of the Endurance", "exertion": "an Exertion", "": "play",
}  # fmt: skip
_KINDS = {
    **{kind: kind.title() for kind in ("event", "situation", "object", "location", "plot", "edge")},
    **{kind: kind.title() for kind in ("illusion", "ally", "wound", "guard")},
    "": "card", "melee": "non-Ranged attack", "special-attack": "Special Attack", "ranged": "Ranged Attack",
    "special": "Special Card", "standing": "Standing Defense", "basic": "basic card", "pregame": "Pre-Game card",
    "normal-attack": "non-Special Attack", "foreign": "card of another Persona", "damaging": "damaging Event",
}  # fmt: skip


def a_card(what: str) -> str:
    if what.startswith('"'):
        return what.strip('"')
    kind = _KINDS.get(what, what)
    return f"{'an' if kind[0].lower() in 'aeiou' else 'a'} {kind}"


def some_cards(amount: int, what: str) -> str:
    kind = _KINDS.get(what, what.strip('"'))
    if amount == 1:
        return a_card(what)
    return f"every {kind}" if amount == ALL else f"{amount} {'× ' + kind if what else 'cards'}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items()) or "nothing"


def describe_condition(condition: Condition) -> str:
    return CONDITIONS[condition.test].format(n=condition.amount, what=a_card(condition.what))


def describe(effect: Effect, subject: str) -> str:
    """One sentence, less its full stop. The subject is a player, or an attack where `who` is `this`."""
    verb = VERBS[effect.verb]
    if effect.who != "this" and verb.timing == "attack":
        subject = f"{subject}'s attack"
    elif effect.who != "this" and effect.verb == "add-square":
        subject = f"{subject}'s Guard"
    text = f"{subject} " + verb.says.format(
        n="all" if effect.amount == ALL else effect.amount,
        signed=f"{effect.amount:+}",
        what=a_card(effect.what),
        word=effect.what,
        cards=some_cards(effect.amount, effect.what) + (" at random" if effect.random else ""),
        zone=_ZONES[effect.zone],
        to=_ZONES[effect.to],
        source=f" from {_ZONES[effect.zone]}" if effect.zone else "",
        squares=grid.names(effect.squares),
        permission=PERMISSIONS.get(effect.what),
        prevention=PREVENTIONS.get(effect.what),
    )
    if effect.per:
        text += f" for each {_KINDS.get(effect.per, effect.per)} in play"
    text += "".join(
        f" ({word} {n})" for word, n in (("minimum", effect.low), ("maximum", effect.high)) if n is not None
    )
    if effect.unit == "additional" and effect.condition == Condition("second"):
        return f"{text} on the next additional attack that follows another"
    text += _duration(effect)
    return text + (f", if {describe_condition(effect.condition)}" if effect.condition else "")


def describe_mark(effect: Effect) -> str:
    """What an effect does to the attack that bears it."""
    return describe(replace(effect, who="this", condition=None, span=1, unit="turn"), "").strip()


def _duration(effect: Effect) -> str:
    if effect.unit == "match":
        return ", for the rest of the duel"
    if effect.unit == "additional":
        return " on the next additional attack"
    if effect.unit == "primary":
        return " on the Primary Attack"
    noun = "Exertion" if effect.unit == "exertion" else effect.unit
    if effect.span > 1:
        return f", for {effect.span} {noun}s"
    return "" if effect.unit == "turn" else f" on the next {noun}"
