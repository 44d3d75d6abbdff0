"""A declared card as a library card."""

from typing import cast

from msgspec.structs import replace

from bot.catalog.cards import CardRecord, Kind
from bot.engine import Card
from bot.engine.effects.phrases import write_condition, write_effect
from bot.engine.model import grid

_KINDS = {"plot": "situation", "pregame": "pre-game"}
_FLAGS = ("declared", "basic", "plot", "signature")


def record_of(card: Card) -> CardRecord:
    """All that a match, or a player's memory, holds of the card. It has no set and no id yet."""
    faces = (card.gridless,) if card.gridless else card.faces
    first, second, *_ = (*faces, None, None)
    attack = next((face for face in faces if face.kind.endswith("attack")), None)
    return CardRecord(
        id="",
        title=card.name,
        set="",
        kind=cast(Kind, first.kind if first else _KINDS.get(card.kind, card.kind)),
        owners=card.owners,
        plot=card.kind == "plot" or "plot" in card.traits,
        signature="signature" in card.traits,
        grid=grid.write(first.grid) if first else "",
        hybrid=second.kind if second else None,
        hybrid_grid=grid.write(second.grid) if second else "",
        traits=tuple(trait for trait in card.traits if trait not in _FLAGS),
        damage=attack.damage if attack else None,
        power_damage=attack.power if attack else None,
        effects=tuple(map(write_effect, card.text)),
        needs=tuple(map(write_condition, card.needs)),
        lasts=f"{card.lasts} {card.lasts_unit}s" if card.lasts else "",
        label=card.automation,
        printed_text=card.printed_text,
        weapon=card.weapon,
        hands=card.hands,
        for_weapon=card.for_weapon,
    )


def with_shape(known: CardRecord, declared: CardRecord) -> CardRecord:
    """The known card, with the kind, grid and damage that it was declared with."""
    shape = {
        name: getattr(declared, name) for name in ("kind", "grid", "hybrid", "hybrid_grid", "damage", "power_damage")
    }
    return replace(known, plot=known.plot or declared.plot, traits=(*known.traits, *declared.traits), **shape)
