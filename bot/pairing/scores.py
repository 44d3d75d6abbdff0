"""Points and tie-breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from bot.pairing.history import History, Result

POINTS: Mapping[Result, int] = {"win": 3, "bye": 3, "draw": 1, "loss": 0}
_FOR_OPPONENT: Mapping[Result, Result] = {"win": "loss", "loss": "win", "draw": "draw"}


class Meeting(NamedTuple):
    round: int
    opponent: str
    result: Result
    went_first: bool


@dataclass
class Score:
    seed: int  # From 1.
    points: int = 0
    byes: int = 0
    meetings: list[Meeting] = field(default_factory=list)  # Earliest first.
    extra_firsts: int = 0  # Times first, less times second.
    schedule: Fraction = Fraction(0)
    opponents_schedule: Fraction = Fraction(0)

    @property
    def rounds(self) -> int:
        return len(self.meetings) + self.byes

    @property
    def rank(self) -> tuple[int, Fraction, Fraction, int]:
        """Sorts the best first."""
        return -self.points, -self.schedule, -self.opponents_schedule, self.seed

    def count(self, result: Result) -> int:
        return sum(meeting.result == result for meeting in self.meetings)


class Opponent(NamedTuple):
    """One match's part in a player's tie-breaks."""

    round: int
    player: str
    result: Result  # For the player whose tie-breaks these are.
    points: int
    rounds: int
    points_per_round: Fraction  # The mean of these is the strength of schedule.
    schedule: Fraction  # The mean of these is the opponents' strength of schedule.


def scores_of(history: History) -> dict[str, Score]:
    scores = {player: Score(seed) for seed, player in enumerate(history.players, 1)}
    for round, player, opponent, result in sorted(history.played, key=lambda match: match.round):
        scores[player].points += POINTS[result]
        if opponent is None:
            scores[player].byes += 1
            continue
        scores[player].meetings.append(Meeting(round, opponent, result, True))
        scores[player].extra_firsts += 1
        scores[opponent].points += POINTS[_FOR_OPPONENT[result]]
        scores[opponent].meetings.append(Meeting(round, player, _FOR_OPPONENT[result], False))
        scores[opponent].extra_firsts -= 1
    return scores


def with_tie_breaks(history: History) -> dict[str, Score]:
    scores = scores_of(history)
    per_round = {player: Fraction(score.points, score.rounds or 1) for player, score in scores.items()}
    for score in scores.values():
        score.schedule = _mean([per_round[meeting.opponent] for meeting in score.meetings])
    for score in scores.values():
        score.opponents_schedule = _mean([scores[meeting.opponent].schedule for meeting in score.meetings])
    return scores


def opponents(history: History, player: str) -> list[Opponent]:
    """What the player's tie-breaks are made of, earliest round first. A bye is no opponent."""
    scores = with_tie_breaks(history)
    parts = []
    for round, name, result, _ in scores[player].meetings:
        score = scores[name]
        per_round = Fraction(score.points, score.rounds)
        parts.append(Opponent(round, name, result, score.points, score.rounds, per_round, score.schedule))
    return parts


def first_and_second(one: str, other: str, scores: Mapping[str, Score]) -> tuple[str, str]:
    """First is whoever is owed it more; then who was second when they last met, or in their own last match."""

    def claim(player: str, opponent: str) -> tuple[int, list[bool], bool, int]:
        score = scores[player]
        last_meeting = [meeting.went_first for meeting in score.meetings if meeting.opponent == opponent][-1:]
        return score.extra_firsts, last_meeting, any(last.went_first for last in score.meetings[-1:]), score.seed

    return (one, other) if claim(one, other) < claim(other, one) else (other, one)


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction(0)) / (len(values) or 1)
