"""A duel at one moment. Nothing here is ever changed in place, so no cycle can form and `gc=False` is safe."""

from typing import Literal

from msgspec import Struct

from bot.engine.model.cards import UNKNOWN, Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.formats import Rules
from bot.engine.model.grid import Grid

Seat = Literal["A", "B"]
SEATS: tuple[Seat, Seat] = ("A", "B")
OTHER: dict[Seat, Seat] = {"A": "B", "B": "A"}

# A copy of a card: its owner and its name, as in "A:Thrust". Copies are alike, so nothing can track a hidden one.
Ref = str
Zone = Literal["hand", "endurance", "discard", "removed", "exerted", "captured"]

# The Sweep and Ability Adjustment Phases hold no decision, so a duel never rests in them.
Phase = Literal["may-do", "defense", "attack", "draw"]
PHASE_ORDER: dict[Phase, int] = {"may-do": 0, "defense": 1, "attack": 2, "draw": 3}
ChoiceKind = Literal[
    "attack", "defense", "test", "cards", "piece", "exchange", "counter", "consent", "gem", "must-do", "exertion",
    "result", "option", "mode", "gems",
]  # fmt: skip


def ref_of(seat: Seat, name: str) -> Ref:
    return f"{seat}:{name}"


def owner_of(ref: Ref) -> Seat:
    return "A" if ref[0] == "A" else "B"


def unknown(seat: Seat) -> Ref:
    return ref_of(seat, UNKNOWN.name)


class Clause(Struct, frozen=True, omit_defaults=True, gc=False):
    """An effect on its way: waiting to be carried out, lasting on a player, or marking an attack."""

    effect: Effect
    seat: Seat  # whom it lands on
    by: Seat
    name: str = ""  # the card whose text it is
    source: int = 0  # that card's piece, if it is in play
    left: int = 1  # turns, attacks or Exertions to go
    tied: bool = False  # applied by hand for a card that stays in play, so it ends with that card
    redirected: bool = False
    target: int = 0  # the piece that its player ignores
    sealed: bool = False  # a mark that would tell what kind of card a Hidden Attack is


class Piece(Struct, frozen=True, omit_defaults=True, gc=False):
    """A card in play."""

    id: int
    ref: Ref
    turn: int = 0
    stays: bool = False
    sealed: bool = False  # face down, as or with a Hidden Attack
    partner: int = 0  # the piece that it was played in conjunction with
    age: int = 0  # counts towards the card's `lasts`
    nullified: bool = False
    markers: int = 0
    captured: tuple[Ref, ...] = ()
    lost: Literal["", "disarmed", "broken"] = ""  # a Weapon of Choice that is out of play until it is recovered
    nullified_by: int = 0  # the piece that nullifies it for as long as that is in play


class Defense(Struct, frozen=True, omit_defaults=True, gc=False):
    piece: int
    ref: Ref
    face: Face
    text: tuple[Effect, ...] = ()
    power: bool = False
    successful: bool = False
    from_hand: bool = False
    free_power: bool = False  # as it was played, a card let it be a Power Block with no Exertion
    blank: bool = False  # it was played with its text nullified


class Strike(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack in an Attack Chain."""

    number: int
    piece: int
    ref: Ref
    face: Face
    primary: bool = False
    status: Literal["pending", "successful", "unsuccessful"] = "pending"
    gone: bool = False  # it has left play
    hidden: bool = False
    power: bool = False  # made a Power Blow by its player; a card's text does so with a mark
    primal: int | None = None
    martial: int = 0  # the attacker's Strength when it was played
    marks: tuple[Clause, ...] = ()
    hand_closed: bool = False  # it was Hidden and has been seen
    guess: Defense | None = None  # the defense played against it while it was Hidden
    defense: Defense | None = None
    retry: tuple[Ref, ...] = ()  # with the hand closed by a contest, the cards that were played against it before


class Status(Struct, frozen=True, omit_defaults=True, gc=False):
    ability: int  # before the modifiers of cards in play
    maximum: int
    pending: tuple[tuple[int, str], ...] = ()  # Pending Attack Damage, and what each part is from
    exhausted: int = 0
    weapon: Literal["ready", "disarmed", "broken"] = "ready"  # with several, the best off of them
    prone: bool = False
    hits: int = 0  # successful attacks that no Wound has claimed yet
    missed: Ref = ""  # the last attack, if it was an unsuccessful non-Special Attack
    removals: tuple[str, ...] = ()  # "play" or "game", for cards that the opponent removed last turn
    # What cards in play added to Ability at the last Ability Adjustment. None until a move is made: all count.
    modifier: int | None = None
    played: tuple[Ref, ...] = ()  # the Special Cards of the player's last turn
    lost_cards: tuple[Ref, ...] = ()  # those that the opponent removed from play last turn
    drew: int = 0  # before the Draw/Discard Phase of the player's latest turn
    gained: bool = False  # Ability, at the last Ability Adjustment
    lowering: int = 0  # how much of the Pending Attack Damage comes off the maximum too


class Player(Struct, frozen=True, omit_defaults=True, gc=False):
    status: Status
    hand: tuple[Ref, ...] = ()
    endurance: tuple[Ref, ...] = ()  # top first
    discard: tuple[Ref, ...] = ()  # top last
    removed: tuple[Ref, ...] = ()
    exerted: tuple[Ref, ...] = ()  # turned over for an Exertion or a Test
    in_play: tuple[Piece, ...] = ()
    chain: tuple[Strike, ...] = ()
    persona: str = ""
    attributes: tuple[int, ...] = ()


class Turn(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    seat: Seat
    phase: Phase = "may-do"
    may_hide: bool = False  # the opponent made a Power Blow or a Primal Attack
    acted: bool = False
    opportunities_used: int = 0
    specials: int = 0
    exertions: int = 0
    exerted_in: Phase | None = None
    last_defense: Defense | None = None
    blocked: Grid = 0  # areas blocked this turn
    done: tuple[str, ...] = ()  # what may happen once a turn, or up to a maximum, an item each time
    played: tuple[Ref, ...] = ()  # its Special Cards
    awaited: int = 0  # a piece played in conjunction with a card that must come next


class Choice(Struct, frozen=True, omit_defaults=True, gc=False):
    """A question that the duel waits on."""

    kind: ChoiceKind
    seat: Seat
    clause: Clause | None = None
    left: int = 0  # cards still to choose, or that may still be turned
    picked: tuple[str, ...] = ()
    many: bool = False  # a search that stays open for further attacks
    strike: int = 0
    attribute: str = ""
    successes: int = 0

    @property
    def cause(self) -> Clause:
        """The effect that asks, for the kinds of choice that have one."""
        assert self.clause
        return self.clause


class Outcome(Struct, frozen=True):
    winner: Seat | None
    how: str  # head-shot, ability, card, concession, time or judge


class Claim(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that rests on one player's word: an effect applied by hand, or a declared card."""

    move: int  # its place among `Unconfirmed.moves`
    says: str
    own: bool = False  # it changed its player's own position, so their later choices may have rested on it
    sealed: int = 0  # its piece, if that was played face down


class Unconfirmed(Struct, frozen=True):
    """One player's claims that the other has not yet played on past, and the way back from them."""

    by: Seat
    before: "State"  # as of the first claim, less the cards' definitions
    moves: tuple[tuple[str, int], ...] = ()  # each action since then as JSON, with `State.chances` before it
    claims: tuple[Claim, ...] = ()
    peeked: int = -1  # the last of the moves that showed its player cards of their Endurance


class State(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    cards: dict[Ref, Card]
    a: Player
    b: Player
    turn: Turn
    seed: str = ""
    chances: int = 0  # shuffles and dice so far
    pieces: int = 0
    lasting: tuple[Clause, ...] = ()
    choice: Choice | None = None
    agenda: tuple[Clause, ...] = ()  # what follows the choice
    must_do: tuple[Clause, ...] = ()  # what waits for the next May Do/Must Do Phase
    end_game: int = 0  # the first turn of End Game
    outcome: Outcome | None = None
    declared: tuple[Ref, ...] = ()  # the cards that are what their player says they are
    unconfirmed: tuple[Unconfirmed, ...] = ()
    delayed: tuple[Clause, ...] = ()  # what waits for its player's next Sweep

    def player(self, seat: Seat) -> Player:
        return self.a if seat == "A" else self.b

    @property
    def to_move(self) -> Seat | None:
        """Who must act now. It is not always whose turn it is."""
        if self.outcome:
            return None
        return self.choice.seat if self.choice else self.turn.seat

    def pending_against(self, seat: Seat) -> list[Strike]:
        chain = self.b.chain if seat == "A" else self.a.chain
        return [strike for strike in chain if strike.status == "pending" and not strike.gone]

    def piece(self, piece_id: int) -> tuple[Seat, Piece] | None:
        for seat, player in zip(SEATS, (self.a, self.b), strict=True):
            for piece in player.in_play:
                if piece.id == piece_id:
                    return seat, piece
        return None
