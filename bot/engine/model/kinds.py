"""The kinds that card text calls cards by: what each is called, and which cards it means."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from bot.engine.model.effect import ALL

FaceKind = Literal["attack", "special attack", "ranged attack", "block", "guard", "dodge"]
CardType = Literal[
    "gridded", "event", "situation", "object", "location", "plot", "edge", "illusion", "wound",
    "persona", "pregame", "unknown",
]  # fmt: skip
KindName = Literal[
    "card", "attack", "melee", "special-attack", "ranged", "defense", "block", "dodge", "guard", "standing",
    "special", "event", "situation", "object", "location", "plot", "edge", "illusion", "ally", "wound",
    "normal-attack", "basic", "pregame", "foreign", "damaging", "watcher", "hunter",
    "master", "martial-arts", "dirty-trick", "bystander", "pedestrian", "reporter", "hilt", "weapon", "weapon-specific",
    "persona", "can-power", "power-blow", "picked", "master-gem", "agility-gem", "strength-gem", "toughness-gem",
    "empathy-gem", "reason-gem",
]  # fmt: skip

SPECIALS: tuple[CardType, ...] = ("event", "situation", "object", "location", "plot")


class CardKind(NamedTuple):
    """It means each card with a type or a trait of its own name, and those with one of these faces or types."""

    noun: str
    faces: tuple[FaceKind, ...] = ()
    types: tuple[CardType, ...] = ()
    group: bool = False  # it also means each card with this word in its title or subtitle


class Term(NamedTuple):
    """One part of a kind: a name from `KINDS`, a `"Title"`, or `~"Words"` that a title must have."""

    name: str
    negated: bool


def _kind(name: KindName) -> CardKind:
    match name:
        case "card":
            return CardKind("card", get_args(FaceKind), get_args(CardType))
        case "attack":
            return CardKind("attack", ("attack", "special attack", "ranged attack"))
        case "melee":
            return CardKind("non-Ranged attack", ("attack", "special attack"))
        case "normal-attack":
            return CardKind("non-Special Attack", ("attack",))
        case "special-attack":
            return CardKind("Special Attack", ("special attack", "ranged attack"))
        case "ranged":
            return CardKind("Ranged Attack", ("ranged attack",))
        case "defense":
            return CardKind("defense", ("block", "guard", "dodge"))
        case "block":
            return CardKind("block", ("block", "guard"))
        case "dodge":
            return CardKind("dodge", ("dodge",))
        case "guard":
            return CardKind("Guard", ("guard",))
        case "standing":
            return CardKind("Standing Defense", ("guard",))
        case "special":
            return CardKind("Special Card", types=SPECIALS)
        case "situation":
            return CardKind("Situation", types=("wound",))
        case "event" | "object" | "location" | "plot" | "edge" | "illusion" | "ally" | "wound":
            return CardKind(name.title())
        case "watcher" | "hunter":
            return CardKind(f"{name.title()} card", group=True)
        case "bystander" | "pedestrian" | "reporter" | "hilt":
            return CardKind(name.title(), group=True)
        case "master":
            return CardKind("Master card", group=True)
        case "martial-arts":
            return CardKind("Martial Arts card")
        case "dirty-trick":
            return CardKind("Dirty Trick")
        case "weapon":
            return CardKind("Weapon of Choice")
        case "weapon-specific":
            return CardKind("Weapon Specific card")
        case "persona":
            return CardKind("Persona")
        case "can-power":
            return CardKind("card with a Power Blow")
        case "power-blow":  # depends on how it was played: see `marks.fits`
            return CardKind("Power Blow")
        case "picked":  # depends on the effect before: see `results.give_result`
            return CardKind("card just picked")
        case "master-gem" | "agility-gem" | "strength-gem" | "toughness-gem" | "empathy-gem" | "reason-gem":
            return CardKind(f"card with the {name.removesuffix('-gem').title()} gem")
        case "basic":
            return CardKind("basic card")
        case "pregame":
            return CardKind("Pre-Game card")
        case "foreign":  # depends on who plays it: see `PlayerContext.covers`
            return CardKind("card of another Persona")
        case "damaging":  # depends on the duel: see `targeting.damaging`
            return CardKind("damaging Event")


KINDS: dict[str, CardKind] = {name: _kind(name) for name in get_args(KindName)}
FACE_TAGS: dict[FaceKind, frozenset[str]] = {
    face: frozenset(name for name, kind in KINDS.items() if face in kind.faces) for face in get_args(FaceKind)
}

_TERM = re.compile(r"""(non-)?(~?"[^"]*"|[^/+"]+)(/?)""")


@lru_cache(maxsize=1024)
def alternatives(what: str) -> tuple[tuple[Term, ...], ...]:
    """A kind such as `basic+attack/non-event`: a card must fit every term of any one alternative."""
    found: list[list[Term]] = [[]]
    for negated, name, ends in _TERM.findall(what):
        found[-1].append(Term(name, bool(negated)))
        if ends:
            found.append([])
    return tuple(tuple(terms) for terms in found if terms)


def is_title(what: str) -> bool:
    return what.startswith('"') and what.endswith('"') and what.count('"') == 2


def noun(what: str) -> str:
    """What to call a kind. A "Title" stays as it is."""
    if what in KINDS:
        return KINDS[what].noun
    if not what or is_title(what) or (alternatives(what) == ((Term(what, False),),) and what[0] != "~"):
        return what or "card"
    return " or ".join(map(_all_of, alternatives(what)))


def _all_of(terms: tuple[Term, ...]) -> str:
    """`basic attack`, or `attack other than a Power Blow`."""
    words = [term.name for term in terms if term.name.startswith("~") and not term.negated]
    nouns = [noun(term.name).strip('"') for term in terms if not term.negated and term.name not in words] or ["card"]
    text = " ".join([*(name.removesuffix(" card") for name in nouns[:-1]), nouns[-1]])
    text += "".join(f" with {word[1:]} in its title" for word in words)
    lacks = [a_card(term.name) for term in terms if term.negated]
    return f"{text} other than {' or '.join(lacks)}" if lacks else text


def a_card(what: str) -> str:
    if is_title(what):
        return what.strip('"')
    return f"{'an' if noun(what)[0].lower() in 'aeiou' else 'a'} {noun(what)}"


def some_cards(amount: int, what: str) -> str:
    kind = what.strip('"') if is_title(what) else noun(what)
    if amount == 1:
        return a_card(what)
    if amount == ALL:
        return f"every {kind}"
    return f"{amount} × {kind}" if is_title(what) else f"{amount} {plural(kind)}"


def plural(noun: str) -> str:
    head, *rest = re.split("( of | with | other | just | or )", noun, maxsplit=1)
    if rest and rest[0] == " or ":
        rest[1] = plural(rest[1])
    return "".join([head[:-1] + "ies" if head.endswith("y") else head + "s", *rest])
