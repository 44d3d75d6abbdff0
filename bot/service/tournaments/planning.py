"""What comes once every pairing is decided: the next round, the cut or the end. It is pure."""

from typing import NamedTuple

from bot import pairing
from bot.pairing import History, NextRound
from bot.service.tournaments import histories
from bot.service.tournaments.histories import Field


class Plan(NamedTuple):
    pairs: list[tuple[int, int | None]]  # the first goes first; empty at the end
    cut: tuple[int, ...] = ()  # in seeding order, if it is made now
    champion: int | None = None


def plan(field: Field) -> Plan:
    """Raises UserError if the results contradict each other."""
    tournament, settings = field.tournament, field.tournament.settings
    if cut := histories.cut_history(field):
        pairs = _numbers(pairing.pair(cut, "single"))
    elif settings.system == "ladder":
        pairs = []
    else:
        pairs = _numbers(pairing.pair(histories.main_history(field), settings.system, tournament.rounds))
        if not pairs and settings.cut:
            top = tuple(one.player for one in histories.main_standings(field) if not one.out)[: settings.cut]
            if len(top) > 1:
                return Plan(_numbers(pairing.pair(History(top, (), {}, {}), "single")), tuple(map(int, top)))
    return Plan(pairs, champion=None if pairs else histories.champion(field))


def _numbers(next_round: NextRound) -> list[tuple[int, int | None]]:
    return [(int(a), None if b is None else int(b)) for a, b in next_round.pairings]
