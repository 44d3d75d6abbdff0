"""A card's kind, grid and damage, as a player taps them."""

from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from bot.catalog.cards import CardRecord, Kind, squares_of
from bot.catalog.playable import engine_card
from bot.engine.model import grid
from bot.errors import UserError
from bot.service.by_hand.shape import HYBRID_SORTS, SORTS, Part


class _Printed(NamedTuple):
    kind: Kind
    trait: str = ""


# `/declare`'s sorts, and the cards that start in play. Buttons carry the codes.
KINDS = SORTS | {"P": "Persona", "W": "weapon", "G": "Pre-Game"}
_PRINTED = {
    "t": _Printed("attack", "dirty-trick"), "m": _Printed("attack", "martial-arts"),
    "n": _Printed("block", "martial-arts"), "y": _Printed("situation", "ally"), "p": _Printed("situation"),
    "P": _Printed("persona"), "W": _Printed("pre-game"), "G": _Printed("pre-game"),
}  # fmt: skip
KIND_TRAITS = frozenset(printed.trait for printed in _PRINTED.values()) - {""}


def with_kind(card: CardRecord, code: str) -> CardRecord:
    """The card as one of this kind, with that kind's usual damage. Its grid stays, if the kind has one."""
    if code not in KINDS:
        raise UserError("Pick the kind from those that are offered.")
    kind, trait = _PRINTED.get(code) or _Printed(cast(Kind, KINDS[code]))
    card = replace(
        card,
        kind=kind,
        traits=(*(old for old in card.traits if old not in KIND_TRAITS), *filter(None, [trait])),
        owners=() if card.kind == "persona" and card.owners == (card.title,) else card.owners,
        # A Persona's gems are its ratings.
        gems=card.gems if (kind == "persona") == (card.kind == "persona") else None,
        plot=code == "p",
        pre_game=kind in ("persona", "pre-game"),
        weapon=(card.weapon or "primary") if code == "W" else "",
        hands=(card.hands or 1) if code == "W" else 0 if card.weapon else card.hands,
        hybrid=None,
        hybrid_grid="",
    )
    return _with_part(card, Part.usual(code, grid.of(card.squares)), second=False)


def part_of(card: CardRecord, *, second: bool = False) -> Part:
    """The card's grid and damage, or those of a hybrid's second half."""
    kind, squares = (card.hybrid, card.hybrid_grid) if second else (card.kind, card.grid)
    special = (code for code, printed in _PRINTED.items() if printed.kind == kind and printed.trait in card.traits)
    code = next(special, None) or next((code for code, name in SORTS.items() if name == kind), "e")
    part = Part(code, grid.of(squares_of(squares)))
    if not part.is_attack:
        return part
    # The engine has the figures of an attack that prints none.
    face = engine_card(replace(card, kind=cast(Kind, kind), grid="all", hybrid=None)).faces[0]
    return part._replace(damage=face.damage, power=face.power)


def tapped(card: CardRecord, step: str, *, second: bool = False) -> CardRecord:
    """The card after a tap on its grid's message: a square's number, `all`, `more`, `less` or `power`."""
    second = second and card.hybrid is not None
    part = part_of(card, second=second)
    if not part.is_gridded:
        return card
    if step == "all" or step.isdecimal():
        squares = grid.write(grid.FULL if step == "all" else part.toggled(int(step) % 9).grid)
        return replace(card, hybrid_grid=squares) if second else replace(card, grid=squares)
    if step == "power" and part.may_be_power:
        return _with_part(card, part.switched_power(), second=second)
    return _with_part(card, part.harder({"more": 1, "less": -1}.get(step, 0)), second=second)


def may_be_hybrid(card: CardRecord) -> bool:
    return part_of(card).sort in HYBRID_SORTS


def with_second_kind(card: CardRecord, code: str) -> CardRecord:
    """The card as a hybrid with this kind or, for any other code, as a card with one grid."""
    if len(code) != 1 or code not in HYBRID_SORTS or not may_be_hybrid(card):
        return _with_part(replace(card, hybrid=None, hybrid_grid=""), part_of(card), second=False)
    card = replace(card, hybrid=cast(Kind, SORTS[code]))
    return _with_part(card, part_of(card, second=True), second=True)


def _with_part(card: CardRecord, part: Part, *, second: bool) -> CardRecord:
    fields: dict[str, Any] = {"hybrid_grid" if second else "grid": grid.write(part.grid)}
    if part.is_attack:
        fields |= {"damage": part.damage, "power_damage": part.power}
    elif card.hybrid is None:
        fields |= {"damage": None, "power_damage": None}
    return replace(card, **fields)
