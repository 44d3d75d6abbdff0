"""A tournament as a results file, from which `highlander event pair` gives the same standings and next round."""

from typing import Literal, NamedTuple

from bot.errors import UserError
from bot.pairing import History, System
from bot.service.results_file.writing import write_results
from bot.service.tournaments import histories
from bot.service.tournaments.histories import Field

Stage = Literal["swiss", "cut"]


class Export(NamedTuple):
    name: str
    data: bytes
    options: str  # of `highlander event pair`; empty for a ladder, which it does not run
    unfinished: int  # how many rows have no result


def export(field: Field, stage: Stage | None = None) -> Export:
    """A cut is a file of its own, as one file has one system. With no `stage`, it is the latest."""
    tournament, cut = field.tournament, histories.cut_history(field)
    if stage == "cut" and cut is None:
        raise UserError("That event has no cut, or not yet. Leave `stage` out to export what it has.")
    name, last = f"event-{tournament.id}", tournament.cut_after
    names = {str(one.number): one.name for one in field.entrants}
    unplayed = [(one.round - (last or 0), str(one.a), str(one.b)) for one in field.pairings if one.result is None]
    system: System = "single"
    if cut and stage != "swiss":
        history, name, options = cut, f"{name}-cut", "--system single"
    elif tournament.settings.system == "ladder":
        # Written as an elimination is, where a player needs no row for a round that they are not in.
        history, options = _main(field)._replace(joined={}), ""
    else:
        history, system = _main(field), tournament.settings.system
        rounds = tournament.rounds or tournament.settings.rounds
        options = f"--system {system}" + (f" --rounds {rounds}" if rounds else "")
        if last is not None:
            drops = {player: round for player, round in history.drops.items() if round <= last}
            history, unplayed = history._replace(drops=drops), []
    return Export(f"{name}.csv", write_results(history, system, names, unplayed), options, len(unplayed))


def _main(field: Field) -> History:
    if field.players:
        return histories.main_history(field)
    return History(tuple(str(one.number) for one in field.entrants if one.status == "entered"))
