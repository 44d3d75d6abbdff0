"""The kinds that card text calls cards by: what each is called, and which cards it means."""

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
]  # fmt: skip

SPECIALS: tuple[CardType, ...] = ("event", "situation", "object", "location", "plot")


class CardKind(NamedTuple):
    """It means each card with a type or a trait of its own name, and those with one of these faces or types."""

    noun: str
    faces: tuple[FaceKind, ...] = ()
    types: tuple[CardType, ...] = ()
    group: bool = False  # it also means each card with this word in its title or subtitle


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


def noun(what: str) -> str:
    """What to call a kind. A "Title" stays as it is."""
    return KINDS[what].noun if what in KINDS else what or "card"


def a_card(what: str) -> str:
    if what.startswith('"'):
        return what.strip('"')
    return f"{'an' if noun(what)[0].lower() in 'aeiou' else 'a'} {noun(what)}"


def some_cards(amount: int, what: str) -> str:
    kind = noun(what).strip('"')
    if amount == 1:
        return a_card(what)
    if amount == ALL:
        return f"every {kind}"
    return f"{amount} × {kind}" if what.startswith('"') else f"{amount} {plural(kind)}"


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return (head[:-1] + "ies" if head.endswith("y") else head + "s") + of + rest
