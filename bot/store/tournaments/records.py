"""The rows of the tournaments' tables, which the schema explains."""

from typing import Literal, NamedTuple

from msgspec import Struct

from bot.engine import Deck
from bot.store.matches.encoding import unpack
from bot.store.matches.rows import Participant
from bot.store.tournaments.settings import Settings

Status = Literal["signup", "running", "over", "cancelled"]
EntrantStatus = Literal["entered", "waiting", "dropped", "disqualified"]
Result = Literal["win", "loss", "draw", "bye"]
# By "seed", the higher seed went through from a level match that needed a winner.
Decided = Literal["", "played", "deadline", "no-show", "forfeit", "seed", "bye", "organiser"]


class Tournament(Struct, frozen=True, kw_only=True):
    id: int = 0
    server_id: int
    channel_id: int
    organiser_id: int
    organiser_name: str
    name: str
    packed_settings: bytes
    made_at: float
    status: Status = "signup"
    starts_at: float | None = None
    entries: int = 0
    round: int = 0
    rounds: int | None = None
    cut_after: int | None = None
    deadline: float | None = None
    revealed: bool = False
    champion: int | None = None
    trouble: str = ""
    thread_trouble: str = ""
    message_id: int | None = None
    revision: int = 1
    shown: int = 0
    due_at: float | None = None

    @property
    def settings(self) -> Settings:
        settings: Settings = unpack(self.packed_settings, Settings)
        return settings

    @property
    def is_open(self) -> bool:
        return self.status in ("signup", "running")

    def in_cut(self, round: int) -> bool:
        return self.cut_after is not None and round > self.cut_after

    def needs_winner(self, round: int) -> bool:
        """Whether a match of that round cannot be drawn."""
        return self.in_cut(round) or self.settings.system in ("single", "double")


class Entrant(Struct, frozen=True, kw_only=True):
    tournament_id: int
    number: int
    user_id: int
    name: str
    status: EntrantStatus = "entered"
    joined: int = 0
    dropped: int | None = None
    cut_seed: int | None = None
    asked_at: float | None = None

    @property
    def player(self) -> Participant:
        return Participant(self.user_id, self.name)


class EnteredDeck(NamedTuple):
    deck: Deck
    listed: str
    words: str


class Pairing(Struct, frozen=True, kw_only=True):
    id: int = 0
    tournament_id: int
    round: int
    table_number: int
    a: int
    b: int | None
    result: Result | None = None
    decided: Decided = ""
    decided_at: float | None = None
    thread_id: int | None = None
    threads: int = 0
    thread_due_at: float | None = None
    deadline: float | None = None
    counted_to: float | None = None
    called_at: float | None = None
    due_at: float | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)

    @property
    def winner(self) -> int | None:
        return {"win": self.a, "bye": self.a, "loss": self.b, "draw": None, None: None}[self.result]

    def lost_by(self, number: int) -> bool:
        return number in self.players and self.winner not in (None, number)

    def opponent_of(self, number: int) -> int:
        assert self.b is not None
        return self.b if number == self.a else self.a


class Duel(Struct, frozen=True, kw_only=True):
    pairing_id: int
    number: int
    match_id: int | None
    first: int
    over: bool = False
    winner: int | None = None
    on_time: bool = False


class LogEntry(Struct, frozen=True, kw_only=True):
    id: int = 0
    tournament_id: int
    made_at: float
    text: str
    user_id: int | None = None
    user_name: str = ""
    reason: str = ""


class Announcement(Struct, frozen=True, omit_defaults=True):
    """For the tournament's channel. The text is plain, with `{7}` for entrant 7 and `{event}` for the name."""

    text: str
    entrants: tuple[int, ...] = ()  # who is pinged, by number
    organiser: bool = False  # the organiser is pinged
