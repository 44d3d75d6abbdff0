"""Catalog cards as the engine plays them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, cast, get_args

import msgspec
from msgspec.structs import replace

from bot.catalog.cards import ATTACKS, SECOND_EDITION, SERIES_EDITION, CardRecord, Kind
from bot.catalog.catalog import Catalog, load_catalog
from bot.engine.effects.phrases import parse_condition, parse_effect
from bot.engine.model import cards as engine
from bot.engine.model import grid
from bot.engine.model.kinds import CardType, FaceKind
from bot.errors import UserError
from bot.text import fold

# The rulebook's figures for an attack that prints none.
_DAMAGE, _POWER_DAMAGE = 2, 4
_GRIDDED = get_args(FaceKind)
_LASTS: dict[str, Literal["turn", "defense"]] = {"turn": "turn", "defense": "defense"}


@lru_cache(maxsize=2048)
def engine_card(card: CardRecord, persona: str = "") -> engine.Card:
    """The card in this Persona's deck, where their own cards and generic ones go by their short names."""
    at_home = card.kind == "persona" or persona in card.owners or not card.owners
    name = engine.safe_name(card.name if at_home else f"{card.name} ({' / '.join(card.owners)})")
    faces = tuple(
        _face(card, kind, squares)
        for kind, squares in ((card.kind, card.grid), (card.hybrid, card.hybrid_grid))
        if kind and kind in _GRIDDED and squares
    )
    flags = {"basic": card.basic, "plot": card.plot, "signature": card.signature}
    flags["swept"] = card.plot and card.kind == "event"
    traits = (*card.traits, *(trait for trait, holds in flags.items() if holds))
    count, _, unit = (card.lasts or "0 turns").partition(" ")
    title = engine.safe_name(card.title)
    return engine.Card(
        name=name,
        kind=_kind(card, faces),
        faces=faces,
        title="" if title == name else title,
        traits=msgspec.convert(traits, tuple[engine.Trait, ...]),
        owners=card.owners,
        text=tuple(map(parse_effect, card.effects)),
        needs=tuple(map(parse_condition, card.needs)),
        lasts=int(count),
        lasts_unit=_LASTS[unit.removesuffix("s")],
        icons=card.icons,
        gems=card.gems,
        weapon=card.weapon,
        hands=card.hands,
        for_weapon=engine.safe_name(card.for_weapon),
        gridless=_face(card, card.kind, "") if card.lacks_grid and not (card.hybrid or card.pre_game) else None,
        automation=card.label,
        printed_text=card.printed_text,
        summary=" ".join(filter(None, (card.summary, card.by_hand if card.label == "partial" else ""))),
    )


def engine_cards(cards: Iterable[CardRecord], persona: str = "") -> dict[str, engine.Card]:
    """A deck's cards by catalog id. Different cards never share a name: later ones are told apart by their set."""
    by_id: dict[str, engine.Card] = {}
    taken: set[str] = set()
    # Built-in cards keep their short names, which other cards' effects use.
    for card in sorted(set(cards), key=lambda card: (card.set != SERIES_EDITION, card.id)):
        played = engine_card(card, persona)
        name = played.name
        if name.casefold() in taken:
            name = engine.safe_name(card.full_name)
        if name.casefold() in taken:
            name = f"{played.name[: engine.LONGEST_NAME - 8]} [{len(taken)}]"
        taken.add(name.casefold())
        by_id[card.id] = (
            played if name == played.name else replace(played, name=name, title=played.title or played.name)
        )
    return by_id


class CatalogLibrary:
    """For the duel notation: the card that a name means to a player of a Persona, or of none."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def __call__(self, name: str, persona: str) -> engine.Card | None:
        if not name:
            known = self._catalog.persona(persona)
            return engine.Card(known.name, "persona", attributes=known.attributes or ()) if known else None
        versions = self._catalog.versions(name, persona)
        # A 2nd Edition Persona's power is for Type 2 alone.
        return _one([card for card in versions if (card.kind, card.set) != ("persona", SECOND_EDITION)], name, persona)

    def in_type_two(self, name: str, persona: str, weapons: tuple[str, ...]) -> engine.Card | None:
        versions = self._catalog.versions(name, persona, type_two=True, weapons=weapons)
        titled = any(fold(card.title) == fold(name) for card in versions)
        return (None if titled else self._named_weapon(name)) or _one(versions, name, persona)

    def _named_weapon(self, name: str) -> engine.Card | None:
        """A Weapon of Choice that is known only from the cards that ask for it."""
        named = (weapon for card in self._catalog for weapon in (card.for_weapon, card.deck_weapon) if weapon)
        weapon = next((weapon for weapon in named if fold(weapon) == fold(name)), None)
        return (
            engine.Card(engine.safe_name(weapon), "pregame", weapon="primary", automation="manual") if weapon else None
        )


def library(data_folder: Path | None = None) -> Callable[[str, str], engine.Card | None]:
    """For the duel notation: the card that a name means to a player of a Persona, or of none."""
    return CatalogLibrary(load_catalog(data_folder))


def _one(versions: Sequence[CardRecord], name: str, persona: str) -> engine.Card | None:
    if len(versions) < 2:
        return _as_named(versions[0], name, persona) if versions else None
    first = _as_named(versions[0], name, persona)
    if len({card.reprint_of or card.id for card in versions}) > 1:
        choices = " or ".join(engine.safe_name(card.full_name) for card in versions[:8])
        raise UserError(f"Several different cards have that name. Write {choices}.")
    # Reprints play alike, but may cost differently.
    return first if len({card.icons for card in versions}) == 1 else replace(first, icons=None)


def _as_named(card: CardRecord, name: str, persona: str) -> engine.Card:
    """A card called by its bare name keeps it, even outside its Persona's deck."""
    return engine_card(card, card.owners[0] if card.owners and fold(name) == fold(card.name) else persona)


def _kind(card: CardRecord, faces: tuple[engine.Face, ...]) -> CardType:
    if card.pre_game:
        return "persona" if card.kind == "persona" else "pregame"
    if card.kind in _GRIDDED:
        return "gridded" if faces else "unknown"
    # A card that is printed as a Situation or an Event as well as a Plot is a Plot and nothing else.
    return "plot" if card.plot else cast(CardType, card.kind)


def _face(card: CardRecord, kind: Kind, squares: str) -> engine.Face:
    face = engine.Face(cast(FaceKind, kind), grid.of(squares.split()))
    if kind not in ATTACKS:
        return face
    if card.damage is not None:
        return replace(face, damage=card.damage, power=None if kind == "ranged attack" else card.power_damage)
    if "dirty-trick" in card.traits:
        return face
    return replace(face, damage=_DAMAGE, power=_POWER_DAMAGE if kind == "attack" else None)
