"""The standings."""

from fractions import Fraction
from typing import NamedTuple

from bot.pairing.elimination import Elimination
from bot.pairing.history import LOSSES_TO_GO_OUT, History, System, check
from bot.pairing.scores import with_tie_breaks


class Standing(NamedTuple):
    player: str
    points: int
    wins: int  # Without byes.
    losses: int
    draws: int
    byes: int
    schedule: Fraction
    opponents_schedule: Fraction
    seed: int  # From 1.
    out: bool  # Dropped or knocked out.


def standings(history: History, system: System) -> list[Standing]:
    """Every player, best first. The last round need not be complete."""
    check(history, system)
    scores = with_tie_breaks(history)
    players = sorted(history.players, key=lambda player: scores[player].rank)
    out = set(history.drops)
    if system in LOSSES_TO_GO_OUT:
        event = Elimination(history, LOSSES_TO_GO_OUT[system])
        out.update(event.reached)
        # The sort is stable, so points and tie-breaks order those who got equally far.
        players.sort(key=lambda p: (p in event.losses, -event.losses.get(p, 0), event.reached.get(p, ())), reverse=True)
    return [
        Standing(
            player,
            score.points,
            score.count("win"),
            score.count("loss"),
            score.count("draw"),
            score.byes,
            score.schedule,
            score.opponents_schedule,
            score.seed,
            player in out,
        )
        for player in players
        for score in [scores[player]]
    ]
