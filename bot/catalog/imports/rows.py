"""One row of a card list as a card."""

import re
from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from bot.catalog.cards import ATTACKS, DEFENSES, SECOND_EDITION, SETS, CardRecord, Kind, make_id
from bot.catalog.imports import cells, taught
from bot.catalog.imports.exact import read_exact
from bot.catalog.imports.merge import TEXT_BY_HAND
from bot.catalog.imports.row_cells import MAX_NAME, RowCells
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.catalog.shipped import shipped_cards, shipped_personas
from bot.errors import UserError
from bot.text import fold
from bot.vocabulary import ATTRIBUTES, GEMS

MAX_OWNERS = 4

_SET_NAMES = {
    fold(name): card_set
    for card_set, names in zip(
        (*SETS, SECOND_EDITION),
        (
            ("Series Edition", "Series", "The Series", "SE", "TS"),
            ("The Watcher Chronicles", "Watcher Chronicles", "The Watcher's Chronicles", "Watcher's Chronicles", "WC"),
            ("Arms and Tactics", "Arms & Tactics", "A&T"),
            (SECOND_EDITION,),
        ),
        strict=True,
    )
    for name in names
}
_DAMAGE_IN_TEXT = re.compile(r"^[\w :-]{0,30}?ATTACK ?: ?([0-9]{1,2}(?: ?/ ?[0-9]{1,2})?)(?!\d)", re.IGNORECASE)


def read_card(fields: Mapping[str, str], default_set: str) -> CardRecord:
    """The card, or a UserError that names the cell at fault."""
    row = RowCells(fields)
    if row.exact:
        return read_exact(row, default_set)
    title, part, owners = _names(row)
    card_set = row.name("set") or default_set
    card_set = _SET_NAMES.get(fold(card_set), card_set)
    kind, hybrid = _kinds(row)
    described = cells.card_type(f"{row['type']} {row['subtype']}")
    if kind == "persona":
        title = _persona_names().get(fold(title), title)
        owners = (title,)
    symbols = row.read("restriction", cells.restriction)
    grid, hybrid_grid = row.read("grid", grids) if kind in (*ATTACKS, *DEFENSES, "unknown") else ("", "")
    damage, power_damage = _damage(row) if kind in ATTACKS or hybrid in ATTACKS else (None, None)
    gems, icons = _gems_and_icons(row)
    number = row.name("number")
    card = CardRecord(
        id=make_id(card_set, owners, f"{title} {part} {number}"),
        title=title,
        part=part,
        set=card_set,
        number=number,
        kind=kind,
        origin="imported",
        owners=owners,
        limit=symbols.limit,
        reserved=symbols.reserved or row.read("reserved", cells.flag),
        signature=symbols.signature or row.read("signature", cells.flag),
        pre_game=kind in ("persona", "pre-game") or row.read("pre-game", cells.flag),
        plot=described.plot,
        traits=described.traits,
        gems=gems,
        icons=icons,
        grid=grid,
        hybrid=hybrid,
        hybrid_grid=hybrid_grid if hybrid else "",
        damage=damage,
        power_damage=power_damage,
        printed_text=row.text("text"),
    )
    return _as_basic(_with_weapon(_with_play(card, row), row))


def _with_play(card: CardRecord, row: RowCells) -> CardRecord:
    """The card with what the referee is to do with it. A blank Effects cell leaves its text to the players."""
    card = replace(
        card,
        effects=row.read_long("effects", taught.effects),
        needs=row.read_long("needs", taught.needs),
        traits=tuple(dict.fromkeys((*card.traits, *row.read_long("traits", taught.traits)))),
        lasts=row.read("lasts", taught.lasts),
        hands=row.read("hand icons", taught.hands),
        summary=row.text("summary"),
        by_hand="" if cells.is_none(row["by hand"]) else row.text("by hand"),
    )
    # The engine's traits for what a card's type and symbols say.
    flags = {name: True for name in ("basic", "plot", "signature") if name in card.traits}
    card = replace(card, traits=tuple(trait for trait in card.traits if trait not in flags), **flags)
    if row["effects"] and card.kind == "unknown" and not card.pre_game and not taught.weapon_named(row["weapon"]):
        if card.effects:
            raise UserError("it has effects but no type that we know; give one, such as Event or Attack")
        return card
    if not fold(row["effects"]):
        return replace(card, label="partial", by_hand=card.by_hand or TEXT_BY_HAND) if card.needs else card
    return replace(card, label="partial" if card.by_hand else "automatic")


def _with_weapon(card: CardRecord, row: RowCells) -> CardRecord:
    """The Weapon column says what sort of weapon a Weapon of Choice is, and which weapon any other card is for."""
    described = f" {fold(row['type'])} {fold(row['subtype'])} "
    is_weapon = card.kind == "pre-game" and " weapon " in described
    weapon = row.read("weapon", taught.weapon) if is_weapon else taught.weapon_named(row["weapon"])
    if weapon is None:
        return replace(card, for_weapon=row.name("for weapon") or row.name("weapon"))
    if weapon and card.kind not in ("pre-game", "unknown"):
        raise UserError("only a Pre-Game card is a Weapon of Choice; in the Weapon column, name the weapon it is for")
    if is_weapon and not weapon:
        if " off hand " in described or taught.weapon_named(row["hand icons"]) == "off-hand":
            weapon = "off-hand"
        elif " primary " in described or card.hands:
            weapon = "primary"
    card = replace(card, weapon=weapon, for_weapon=row.name("for weapon"))
    return replace(card, kind="pre-game", pre_game=True) if weapon else card


def _names(row: RowCells) -> tuple[str, str, tuple[str, ...]]:
    """Title, part and owners. Lackey needs unique names, so its lists put the last two into the first."""
    title, part = row.name("title"), row.name("part")
    owners = _owners(row.name("owners")) + _owners(row.name("second owner"))
    if tagged := re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", title):
        title, tag = tagged.groups()
        named = _owners(tag)
        if not owners and set(named) <= set(_persona_names().values()):
            owners = named
        elif named != owners:
            part = part or tag
    if not part and ": " in title:
        title, _, part = (text.strip() for text in title.partition(": "))
    if not fold(title):
        raise UserError("it has no title")
    if len(owners) > MAX_OWNERS:
        raise UserError(f"its subtitle has over {MAX_OWNERS} names")
    return title, part, tuple(dict.fromkeys(owners))


def _owners(cell: str) -> tuple[str, ...]:
    known = _persona_names()
    names = [cell] if fold(cell) in known else re.split(r"[/&,;+]|(?<![Cc]orda) and ", cell)
    return tuple(known.get(fold(name), name.strip()) for name in names if fold(name) not in ("", "generic", "none"))


def names_persona(cell: str) -> bool:
    """Whether a subtitle says Generic, or names a Persona that we know."""
    owners = _owners(cell[:MAX_NAME])
    return not owners or not set(owners).isdisjoint(_persona_names().values())


@cache
def _persona_names() -> dict[str, str]:
    """Full names and first names. A last name could be a weapon, as Katana is."""
    names = {fold(GENERIC_IMMORTAL): GENERIC_IMMORTAL}
    for persona in shipped_personas():
        words = fold(persona.name).removeprefix("the ").split()
        names |= dict.fromkeys((fold(persona.name), " ".join(words), words[0]), persona.name)
    return names | {"corda reno": "Corda and Reno"}


def _kinds(row: RowCells) -> tuple[Kind, Kind | None]:
    """The kind, and the second kind of a hybrid such as `Attack/Block`."""
    halves = [cells.card_type(half).kind for half in re.split(r"/|\bor\b", row.name("type"))]
    if len(halves) == 2 and halves[0] != halves[1] and set(halves) <= {*ATTACKS, *DEFENSES}:
        return halves[0], halves[1]
    kind = cells.card_type(row["type"]).kind
    refined = cells.card_type(f"{row['type']} {row.name('subtype')}").kind
    if kind == "unknown" or refined == "wound" or any({kind, refined} <= set(kinds) for kinds in (ATTACKS, DEFENSES)):
        kind = refined
    if kind == "pre-game" and refined == "persona":
        kind = refined
    return "guard" if kind == "block" and "guard" in fold(row["title"]).split() else kind, None


def grids(cell: str) -> tuple[str, str]:
    """A card's grid, and that of its other half if it is a hybrid."""
    first, _, second = cell.replace(" OR ", " or ").partition(" or ")
    return cells.grid(first), cells.grid(second or first)


def _damage(row: RowCells) -> tuple[int | None, int | None]:
    if row["damage"]:
        normal, power = row.read("damage", cells.damage)
    else:
        printed = _DAMAGE_IN_TEXT.match(row["type"]) or _DAMAGE_IN_TEXT.match(row["text"])
        normal, power = cells.damage(printed[1] if printed else "")
    return normal, row.read("power damage", cells.damage)[0] or power


def _gems_and_icons(row: RowCells) -> tuple[tuple[str, ...] | None, tuple[str, ...] | None]:
    """The gems and the icons, from a column that names them or from a column of counts for each."""

    def counted(names: tuple[str, ...]) -> tuple[str, ...] | None:
        if not any(row[name] for name in names):
            return None
        return tuple(name for name in names for _ in range(row.read(name, cells.count)))

    gems = row.read("gems", lambda cell: cells.symbols(cell, GEMS))
    icons = row.read("icons", lambda cell: cells.symbols(cell, ATTRIBUTES))
    if "intelligence" in row.fields or "spirit" in row.fields:
        return gems, counted(ATTRIBUTES) if icons is None else icons
    if gems is None:
        # A Master column alone says nothing of the other gems.
        gems = counted(GEMS) if any(name in row.fields for name in GEMS[1:]) else None
    elif "master" not in gems:
        gems = (counted(("master",)) or ()) + gems
    return gems, icons


def _as_basic(card: CardRecord) -> CardRecord:
    """The card with the shipped grid and damage filled in, if its title is that of a basic."""
    basic = _basics().get(fold(card.title))
    if basic is None or card.owners or card.kind not in (basic.kind, "unknown") or card.grid not in ("", basic.grid):
        return card
    return replace(
        card,
        title=basic.title,
        basic=True,
        kind=basic.kind,
        grid=basic.grid,
        damage=basic.damage if card.damage is None else card.damage,
        power_damage=card.power_damage or basic.power_damage,
    )


@cache
def _basics() -> dict[str, CardRecord]:
    return {fold(card.title): card for card in shipped_cards() if card.basic}
