"""What a question says and asks. Seat A is the asker, and B their opponent."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from bot.catalog.cards import CardRecord
from bot.catalog.personas import Persona

# The engine's own, written out so that a question with no position in it need not load the engine.
Seat = Literal["A", "B"]
SEATS: tuple[Seat, Seat] = ("A", "B")
OTHER: dict[Seat, Seat] = {"A": "B", "B": "A"}

Versions = tuple[CardRecord, ...]  # The cards that one name may mean.
Phase = Literal["", "defense", "attack"]
# `effect` is something that happens by no named card, such as "I took 4".
Action = Literal["attack", "defend", "guard", "drop", "skip", "exert", "play", "use", "effect", "end", "draw"]

DuelTopic = Literal[
    "legal", "stops", "works", "answers", "needs exertion", "needs discard", "must", "hurts", "beheads", "loses",
    "sees", "exhausts", "damage", "ability", "maximum", "draw", "drawn", "discard", "hand limit", "burn", "attacks",
    "exertion size",
]  # fmt: skip
DeckTopic = Literal[
    "deck", "copies", "master cards", "attribute", "points", "points left", "cost", "cards short", "pre-game cards",
]  # fmt: skip
CardTopic = Literal["card figure", "card kind"]
Topic = DuelTopic | DeckTopic | CardTopic


class NoVerdict(Exception):
    """The question cannot be decided. The text says why. With none, it is no question about a position."""


class Impossible(NoVerdict):
    """The rules do not allow a move that the question says was made."""


def gives_power(card: CardRecord) -> bool:
    return not {"this power-blow", "this power-block", "this head-shot"}.isdisjoint(card.effects)


def stays_in_play(card: CardRecord) -> bool:
    return card.kind in ("situation", "object", "location") or card.pre_game


@dataclass(eq=False)
class Move:
    who: Seat
    action: Action
    cards: Versions = ()
    kind: str = ""  # Of a card that is not named: `block`, `special attack`, `event`.
    squares: tuple[str, ...] = ()  # The square that a basic card is named for, or an attack's whole grid.
    area: tuple[str, ...] = ()  # The squares that its own is among, as in "an upper attack".
    text: str = ""  # An effect's phrase.
    amount: int | None = None  # Damage, or cards drawn.
    partners: Versions = ()  # Played in conjunction.
    asked: bool = False
    particular: bool = False  # The asker means one card, "my block", where "a block" would be any that works.
    stated: bool = False  # The asker gave its card or square, which is not one that the judge is trying.
    matching: bool = False  # The defense covers its attack.
    plain: bool = False
    power: bool = False
    exerts: bool | None = None  # Whether the question says that an Exertion is made for it.
    search: bool = False  # It comes from an Exertion.
    as_if: bool = False
    hidden: bool = False
    martial: bool = False
    primal: bool = False
    icons: int | None = None  # Those that its Test turns up.
    against: "Move | None" = None  # The attack that a defense meets.
    carried: bool = False  # The defense is in play already.
    again: bool = False  # It is the one that met the attack before.
    outcome: Literal["", "hit", "missed", "removed"] = ""  # `missed`: a wrong guess, or a search that finds nothing.
    implied: bool = False  # The question speaks only of its defense.
    further: bool = False  # The question says that it comes after another of its kind: "again", "a second".
    additional: bool = False  # It is not the Primary Attack.
    blocked_square: bool = False  # The attack goes where its player has just blocked.
    last_turn: bool = False
    off_turn: bool = False
    phase: Phase = ""

    @property
    def identified(self) -> bool:
        return bool(self.cards or self.squares)

    @property
    def boosted(self) -> bool:
        """Whether it is a Power Blow or a Power Block, by its player or by a card."""
        return self.power or any(map(gives_power, self.partners))


@dataclass
class Side:
    persona: Persona | None = None
    ability: int | None = None
    hand: int | None = None
    endurance: int | None = None
    hand_after: int = 0  # The number of moves that were told before the hand was counted.
    states: tuple[str, ...] = ()
    in_play: tuple[Versions, ...] = ()
    effects: tuple[str, ...] = ()  # In force on this player by no named card, as the engine's phrases.
    attacks: int | None = None  # The attack opportunities that the question gives them.
    attributes: dict[str, int] = field(default_factory=dict)
    lacks: tuple[str, ...] = ()  # What the question denies: a card's name, or a word such as `power-blow`.
    granted: tuple[str, ...] = ()  # The cards in play that the question only takes for granted.
    no_spare: bool = False  # The hand holds no card beyond those that the question names.


@dataclass
class Deck:
    entries: list[tuple[int, Versions]] = field(default_factory=list)
    size: int | None = None  # Of the Endurance.
    pre_game: int | None = None  # Counting the Persona.
    master_cards: int | None = None
    without: Versions = ()
    spread: bool = False  # The copies of a title may be of several versions.
    spent: int = 0  # Attribute Points, on cards that the question does not name.


@dataclass
class Ask:
    topic: Topic
    who: Seat = "A"
    what: str = ""  # An attribute, a kind of card, or what is owed.
    cards: Versions = ()  # The card that is asked about, or that another would answer.
    inverted: bool = False  # "Is it illegal?" is answered yes where "Is it legal?" is answered no.
    whole_turn: bool = False  # It asks about any moment of the turn, not about now.
    now: bool = False
    particular: bool = False  # It is about one attack that the asker has in mind, not about any.
    most: bool = False  # It asks for the greatest figure that a player may choose.
    keeps: bool = False  # A Guard is to stay up.
    phase: Phase = ""
    everywhere: bool = False  # It asks whether every square is open.

    @property
    def about_a_card(self) -> bool:
        return self.topic in get_args(CardTopic)

    @property
    def about_a_duel(self) -> bool:
        return self.topic in get_args(DuelTopic)


@dataclass
class Facts:
    ask: Ask
    format: str = ""
    options: tuple[str, ...] = ()
    sides: dict[Seat, Side] = field(default_factory=lambda: {seat: Side() for seat in SEATS})
    moves: list[Move] = field(default_factory=list)
    deck: Deck = field(default_factory=Deck)

    @property
    def asked(self) -> list[Move]:
        return [move for move in self.moves if move.asked]

    def attacks(self, seat: Seat | None = None) -> list[Move]:
        return [move for move in self.moves if move.action == "attack" and seat in (None, move.who)]

    def defenses(self, seat: Seat | None = None) -> list[Move]:
        return [move for move in self.moves if move.action == "defend" and seat in (None, move.who)]

    def defenses_against(self, attack: Move) -> list[Move]:
        return [move for move in self.moves if move.against is attack]

    def copy(self) -> "Facts":
        moves = {move: replace(move) for move in self.moves}
        for move in moves.values():
            move.against = move.against and moves[move.against]
        return replace(
            self,
            ask=replace(self.ask),
            sides={seat: replace(side, attributes=dict(side.attributes)) for seat, side in self.sides.items()},
            moves=list(moves.values()),
            deck=replace(self.deck, entries=list(self.deck.entries)),
        )
