"""An elimination's or a cut's bracket as it stands, part-way through a round too."""

from msgspec.structs import replace

from bot.errors import UserError
from bot.pairing import BracketMatch, System, bracket
from bot.service.tournaments import histories
from bot.service.tournaments.histories import Field


def bracket_of(field: Field) -> tuple[list[BracketMatch], System]:
    """Returns the stored pairings, with no result for those being played. Other systems have none."""
    tournament = field.tournament
    system: System = "double" if tournament.settings.system == "double" else "single"
    if not (tournament.round and tournament.needs_winner(tournament.round)):
        return [], system
    # A match's side rests only on earlier rounds, so any result places one that is being played.
    filled = field._replace(pairings=[replace(one, result=one.result or "win") for one in field.pairings])
    try:
        placed = bracket(histories.cut_history(filled) or histories.main_history(filled), system)
    except UserError:  # results that contradict each other, which the tournament's `trouble` tells of
        return [], system
    before = tournament.cut_after or 0
    playing = {(one.round - before, str(one.a)) for one in field.pairings if one.result is None}
    stored = (match for match in placed if match.result)
    return [one._replace(result=None) if (one.round, one.player) in playing else one for one in stored], system
