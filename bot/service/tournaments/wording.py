"""The words that a tournament's log, announcements and threads share."""

import re
from collections.abc import Callable, Iterable

from bot.store.tournaments.records import Entrant, Tournament

_PLACE = re.compile(r"\{([0-9]+|event)\}")


def fill(text: str, tournament: Tournament, entrants: Iterable[Entrant], escape: Callable[[str], str] = str) -> str:
    """Puts the names into a log's or an announcement's text, each passed through `escape`."""
    names = {str(entrant.number): entrant.name for entrant in entrants} | {"event": tournament.name}
    return _PLACE.sub(lambda found: escape(names.get(found[1], "a player who has left")), text)


def round_name(tournament: Tournament, round: int) -> str:
    if tournament.settings.system == "ladder":
        return f"ladder match {round}"
    if tournament.in_cut(round):
        return f"round {round - (tournament.cut_after or 0)} of the cut"
    return f"round {round} of {tournament.rounds}" if tournament.rounds else f"round {round}"


def listed(numbers: Iterable[int]) -> str:
    *rest, last = (f"{{{number}}}" for number in numbers)
    return f"{', '.join(rest)} and {last}" if rest else last
