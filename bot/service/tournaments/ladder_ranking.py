"""A ladder's standings. Only the latest result against each opponent counts, so a friend is worth one win."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from bot.pairing import Result, Standing
from bot.pairing.scores import POINTS
from bot.store.tournaments.records import Entrant, Pairing


def standings(players: Sequence[Entrant], pairings: Sequence[Pairing]) -> list[Standing]:
    """Ranks by points, and then by the tie-breaks of Swiss, over the results that count."""
    counted = _counted(players, pairings)
    tallies = {number: Counter(_result(one, number) for one in own) for number, own in counted.items()}
    points = {number: sum(POINTS[result] for result in tally.elements()) for number, tally in tallies.items()}

    def mean_of_opponents(values: dict[int, Fraction]) -> dict[int, Fraction]:
        return {
            number: sum((values[one.opponent_of(number)] for one in own), Fraction()) / (len(own) or 1)
            for number, own in counted.items()
        }

    schedule = mean_of_opponents({number: Fraction(points[number], len(own) or 1) for number, own in counted.items()})
    further = mean_of_opponents(schedule)
    table = []
    for seed, entrant in enumerate(players, 1):
        number, tally = entrant.number, tallies[entrant.number]
        record = tally["win"], tally["loss"], tally["draw"], 0
        out = entrant.status != "entered"
        table.append(Standing(str(number), points[number], *record, schedule[number], further[number], seed, out))
    return sorted(table, key=lambda one: (-one.points, -one.schedule, -one.opponents_schedule, one.seed))


def _counted(players: Sequence[Entrant], pairings: Sequence[Pairing]) -> dict[int, list[Pairing]]:
    latest: dict[int, dict[int, Pairing]] = {one.number: {} for one in players}
    for pairing in pairings:
        for number in pairing.players if pairing.result else ():
            latest[number][pairing.opponent_of(number)] = pairing
    return {number: list(own.values()) for number, own in latest.items()}


def _result(pairing: Pairing, number: int) -> Result:
    return "draw" if pairing.winner is None else "win" if pairing.winner == number else "loss"
