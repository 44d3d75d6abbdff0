"""What is known about one card."""

from typing import Literal

import msgspec

from bot.text import fold
from bot.vocabulary import SQUARES

SERIES_EDITION = "Series Edition"
SECOND_EDITION = "2nd Edition"  # The cards whose text the Type Two rulebook prints.
# The First Edition sets, earliest first. The 2nd Edition and imported sets come after these.
SETS = (SERIES_EDITION, "The Watcher Chronicles", "Arms and Tactics")

Kind = Literal[
    "attack",
    "special attack",
    "ranged attack",
    "block",
    "guard",
    "dodge",
    "event",
    "situation",
    "object",
    "location",
    "edge",
    "illusion",
    "wound",
    "persona",
    "pre-game",
    "unknown",
]
Label = Literal["automatic", "partial", "manual"]
# `costs`: known only from the Master Format's icon list, so its kind, limit and symbols are unknown.
Origin = Literal["shipped", "costs", "imported", "library"]
Weapon = Literal["", "primary", "off-hand"]
DeckFact = Literal["limit", "signature", "title"]

ATTACKS: tuple[Kind, ...] = ("attack", "special attack", "ranged attack")
DEFENSES: tuple[Kind, ...] = ("block", "guard", "dodge")


class CardRecord(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str  # Never changes: the number of a shipped card, else made of the set, the owners and the name.
    title: str
    set: str
    kind: Kind
    origin: Origin = "shipped"
    part: str = ""  # Tells apart cards of one title, set and owner.
    number: str = ""
    owners: tuple[str, ...] = ()  # The subtitle. None for a Generic card, several for a Dual Subtitled one.
    limit: int | None = None  # The Restriction Number.
    reserved: bool = False
    signature: bool = False
    pre_game: bool = False
    plot: bool = False
    basic: bool = False
    allowance: int = 0  # Cards of other Personas that each copy lets into the deck.
    gems: tuple[str, ...] | None = None  # One name for each gem. None: unknown.
    icons: tuple[str, ...] | None = None  # The Master Format cost, one attribute for each icon. None: unknown.
    grid: str = ""  # Squares with spaces between them, or `all`.
    hybrid: Kind | None = None  # The other gridded kind that it can be played as.
    hybrid_grid: str = ""
    traits: tuple[str, ...] = ()  # The engine's, such as `ally` or `with-attack`.
    damage: int | None = None
    power_damage: int | None = None
    erratum: str = ""  # What a Type One erratum changed on the printed card, with the rulebook's page.
    erratum_changes: tuple[DeckFact, ...] = ()  # The parts of that change which the deck rules go by.
    summary: str = ""
    reading: str = ""  # How we read an old text under today's turn rules.
    effects: tuple[str, ...] = ()  # In the engine's phrases, as are `needs`.
    needs: tuple[str, ...] = ()  # What must hold for it to be played.
    lasts: str = ""  # `2 turns` of the opponent's, or `3 defenses` of its player's.
    label: Label = "manual"
    by_hand: str = ""  # What the players must apply themselves.
    printed_text: str = ""  # Imported cards only.
    reprint_of: str = ""
    page: int | None = None  # Where the Type Two rulebook prints its whole text.
    aliases: tuple[str, ...] = ()  # Other spellings of its title, and the numbers of other printings.
    weapon: Weapon = ""  # For a Weapon of Choice, which is a Pre-Game card.
    hands: int = 0  # Its Hand Icons. An off-hand icon counts as one.
    for_weapon: str = ""  # The Weapon of Choice in its subtitle: it needs that weapon in the deck and in play.
    deck_weapon: str = ""  # A Weapon of Choice that its text asks of the deck, though not in play.
    deck_bars: tuple[str, ...] = ()  # Titles that a deck with this card cannot hold.

    @property
    def name(self) -> str:
        """The title, with the part if it has one: `Police: Counter`."""
        return f"{self.title}: {self.part}" if self.part else self.title

    @property
    def full_name(self) -> str:
        """A name that no other card has: `Back Away (Amanda)`, `Nemesis (The Watcher Chronicles)`."""
        tags = [] if self.kind == "persona" or not self.owners else [" / ".join(self.owners)]
        if self.set != SERIES_EDITION:
            tags.append(self.set)
        return f"{self.name} ({', '.join(tags)})" if tags else self.name

    @property
    def master(self) -> bool:
        """Whether it counts against a Persona's Master limit, as cards with the word in their title do."""
        return not self.pre_game and not {"master", "masters"}.isdisjoint(fold(self.title).split())

    @property
    def lacks_grid(self) -> bool:
        """Whether it is an attack or a defense whose grid a player has yet to supply."""
        return self.kind in (*ATTACKS, *DEFENSES) and not self.grid

    @property
    def squares(self) -> tuple[str, ...]:
        return squares_of(self.grid)


def squares_of(grid: str) -> tuple[str, ...]:
    return SQUARES if grid == "all" else tuple(grid.split())


def make_id(card_set: str, owners: tuple[str, ...], name: str) -> str:
    """The id of a card that has no number of ours."""
    return "/".join(fold(part).replace(" ", "-") for part in (card_set, " ".join(owners) or "generic", name))


def set_order(card: CardRecord) -> int:
    return SETS.index(card.set) if card.set in SETS else len(SETS)
