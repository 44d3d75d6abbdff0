"""An event's entries and results, and the check that they can all be true."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

from bot.errors import UserError

System = Literal["swiss", "round-robin", "single", "double"]
Result = Literal["win", "loss", "draw", "bye"]
Pairing = tuple[str, str | None]  # The first goes first. None is a bye.

SYSTEMS: tuple[System, ...] = get_args(System)
LOSSES_TO_GO_OUT: Mapping[System, int] = {"single": 1, "double": 2}
# Within these two, Swiss costs fit the matching library's integers.
MAX_PLAYERS = 512
MAX_SWISS_ROUNDS = 64


class Played(NamedTuple):
    round: int
    player: str  # Went first.
    opponent: str | None
    result: Result  # For `player`.

    @property
    def players(self) -> tuple[str, ...]:
        return (self.player,) if self.opponent is None else (self.player, self.opponent)

    @property
    def loser(self) -> str | None:
        return {"win": self.opponent, "loss": self.player}.get(self.result)


class History(NamedTuple):
    players: tuple[str, ...]  # In seeding order.
    played: tuple[Played, ...] = ()  # In any order.
    drops: Mapping[str, int] = MappingProxyType({})  # Out after that round; 0 is before round 1.
    joined: Mapping[str, int] = MappingProxyType({})  # A late entry's first round.

    @property
    def next_round(self) -> int:
        return max((match.round for match in self.played), default=0) + 1

    def present(self, round: int) -> list[str]:
        """Those who have joined by this round and not dropped before it, in seeding order."""
        return [p for p in self.players if self.joined.get(p, 1) <= round <= self.drops.get(p, round)]

    def starters(self) -> list[str]:
        """Those who need a place in a bracket or a schedule: all who have joined, but for drops before round 1."""
        round = self.next_round
        seen = {player for match in self.played for player in match.players}
        return [p for p in self.players if p in seen or (self.joined.get(p, 1) <= round and self.drops.get(p) != 0)]

    def by_round(self) -> dict[int, list[Played]]:
        """The results in an order that does not depend on how they were listed."""
        seeds = {player: seed for seed, player in enumerate(self.players)}
        rounds: dict[int, list[Played]] = {}
        for match in sorted(self.played, key=lambda match: (match.round, min(seeds[p] for p in match.players))):
            rounds.setdefault(match.round, []).append(match)
        return rounds


class NextRound(NamedTuple):
    round: int  # One more than the last that was played, even when the event is over.
    done: bool
    pairings: list[Pairing]  # Byes come last.


class Contradiction(UserError):
    """A result that cannot be true, or cannot be if an earlier one is."""

    def __init__(self, message: str, match: Played, earlier: Played | None = None) -> None:
        super().__init__(message)
        self.match = match
        self.earlier = earlier


def check(history: History, system: System) -> None:
    if len(history.players) > MAX_PLAYERS:
        raise UserError(f"An event holds at most {MAX_PLAYERS} players. Split this one.")
    entries = Counter(history.players)
    for player in (*history.players, *history.drops, *history.joined):
        if entries[player] != 1:
            raise UserError(f"{player} is entered {entries[player]} times. Enter each player once.")
    latest: dict[str, Played] = {}
    losses: Counter[str] = Counter()
    for match in sorted(history.played, key=lambda match: match.round):
        if fault := _fault(match, history, entries):
            raise Contradiction(fault, match)
        for player in match.players:
            earlier = latest.get(player)
            if earlier and earlier.round == match.round:
                raise Contradiction(f"{player} has two results in round {match.round}. Keep one.", match, earlier)
            if earlier and losses[player] == LOSSES_TO_GO_OUT.get(system):
                raise Contradiction(
                    f"{player} is in round {match.round}, but was knocked out in round {earlier.round}. "
                    "Correct one of the two results.",
                    match,
                    earlier,
                )
            latest[player] = match
        if match.loser is not None:
            losses[match.loser] += 1


def _fault(match: Played, history: History, entries: Mapping[str, int]) -> str | None:
    if match.round < 1:
        return "Results begin at round 1. Correct the round."
    if match.player == match.opponent:
        return f"{match.player} cannot play themselves. Correct one of the names."
    if match.result == "bye" and match.opponent is not None:
        return "A bye has no opponent. Remove the opponent, or correct the result."
    if match.result != "bye" and match.opponent is None:
        return f"A {match.result} needs an opponent. Name one, or make it a bye."
    for player in match.players:
        if player not in entries:
            return f"{player} is not entered. Enter them, or correct the name."
        if match.round > history.drops.get(player, match.round):
            return (
                f"{player} is in round {match.round}, but dropped after round {history.drops[player]}. "
                "Remove the drop or the result."
            )
    return None
