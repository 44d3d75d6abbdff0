"""What a question says and asks. Seat A is the asker, and B their opponent."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.personas import Persona
from bot.engine.model.state import SEATS, Seat

Versions = tuple[CardRecord, ...]  # The cards that one name may mean.
Phase = Literal["", "defense", "attack"]
# `suffer` is damage given only as a figure. `exhaust` is running out of Endurance.
Verb = Literal["attack", "defend", "guard", "drop", "skip", "exert", "play", "use", "suffer", "exhaust", "end", "draw"]

DuelTopic = Literal[
    "legal", "stops", "needs exertion", "needs discard", "must", "hurts", "beheads", "loses", "sees", "answers",
    "damage", "ability", "draw", "discard", "hand limit", "burn", "attacks", "exertion size",
]  # fmt: skip
DeckTopic = Literal["deck", "copies", "master cards", "points", "points left", "cost", "deck size", "pre-game cards"]
CatalogTopic = Literal["attribute", "card figure", "card kind", "card cost"]


class NoVerdict(Exception):  # noqa: N818  It is an answer, not a fault.
    """The question cannot be decided. The text says why."""


class Modifier(NamedTuple):
    amount: int
    low: int | None = None
    high: int | None = None


class Restriction(NamedTuple):
    kind: str
    source: Literal["", "hand", "exertion"] = ""


@dataclass(eq=False)
class Move:
    who: Seat
    verb: Verb
    cards: Versions = ()
    kind: str = ""  # Of a card that is not named: `block`, `special attack`, `event`.
    plain: bool = False  # It is a card of that kind with no text.
    particular: bool = False  # The asker means one card, "my block", where "a block" would be any that works.
    squares: tuple[str, ...] = ()  # The whole grid of a card that is not named.
    area: tuple[str, ...] = ()  # The squares that a Basic Attack is among, as in "an upper attack".
    same_as: int | None = None  # The attack whose square it goes to.
    amount: int | None = None  # Damage, or cards drawn.
    modifiers: tuple[Modifier, ...] = ()
    partners: Versions = ()  # Played in conjunction.
    power: bool = False
    exerts: bool | None = None  # Whether the question says that an Exertion is made for it.
    search: bool = False  # It comes from an Exertion.
    as_if: bool = False
    hidden: bool = False
    martial: bool = False
    primal: bool = False
    icons: int | None = None  # Those that its Test turns up.
    against: int | None = None  # The attack that a defense meets, by its place among the moves.
    carried: bool = False  # The defense is in play already.
    outcome: Literal["", "hit", "missed"] = ""  # `missed`: a wrong guess, or a search that finds nothing.
    implied: bool = False  # The question speaks only of its defense.
    granted: bool = False  # The question takes the attack opportunity for granted.
    last_turn: bool = False
    phase: Phase = ""


@dataclass
class Side:
    persona: Persona | None = None
    ability: int | None = None
    hand: int | None = None
    hand_after: int = 0  # The number of moves that were told before the hand was counted.
    states: tuple[str, ...] = ()
    in_play: tuple[Versions, ...] = ()
    restrictions: tuple[Restriction, ...] = ()
    extra_attacks: int = 0
    may_hide: bool = False
    no_spare: bool = False  # The hand holds no card beyond those that the question names.


@dataclass
class Deck:
    entries: list[tuple[int | None, Versions]] = field(default_factory=list)
    size: int | None = None  # Of the Endurance.
    pre_game: int | None = None  # Counting the Persona.
    without: Versions = ()
    attributes: dict[str, int] = field(default_factory=dict)  # A Generic Immortal's.
    mixed: bool = False  # The copies are of every version of a title.


@dataclass
class Ask:
    topic: DuelTopic | DeckTopic | CatalogTopic
    who: Seat = "A"
    move: int | None = None  # The move that is asked about.
    what: str = ""  # An attribute, a kind of card, or one of the engine's verbs.
    cards: Versions = ()
    inverted: bool = False  # "Is it illegal?" is answered yes where "Is it legal?" is answered no.
    any_phase: bool = False  # It asks about the rest of the turn.


@dataclass
class Facts:
    ask: Ask
    format: str = ""
    options: tuple[str, ...] = ()
    sides: dict[Seat, Side] = field(default_factory=lambda: {seat: Side() for seat in SEATS})
    moves: list[Move] = field(default_factory=list)
    deck: Deck = field(default_factory=Deck)

    @property
    def asked(self) -> Move | None:
        return None if self.ask.move is None else self.moves[self.ask.move]

    def copy(self) -> "Facts":
        return replace(
            self,
            ask=replace(self.ask),
            sides={seat: replace(side) for seat, side in self.sides.items()},
            moves=[replace(move) for move in self.moves],
            deck=replace(self.deck, entries=list(self.deck.entries)),
        )

    def defenses_against(self, attack: Move) -> list[Move]:
        return [move for move in self.moves if move.against is not None and self.moves[move.against] is attack]
