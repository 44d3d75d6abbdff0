"""Which entrant, and which of their matches, an organiser means."""

from typing import Literal

from bot.errors import UserError
from bot.service.matches.match_service import MatchService
from bot.service.tournaments import histories
from bot.service.tournaments.histories import Field
from bot.service.tournaments.transaction import find
from bot.store.tournaments.records import Entrant, Pairing
from bot.text import fold

Outcome = Literal["won", "lost", "drew"]


async def field_of(matches: MatchService, server_id: int, tournament_id: int) -> Field:
    async with matches.database.reading() as connection:
        return await histories.load(connection, await find(connection, server_id, tournament_id))


def entrant_named(field: Field, typed: str) -> Entrant:
    """Takes `#7` for entrant 7, a mention or a name."""
    typed, key = typed.strip(), fold(typed)
    found = (
        [one for one in field.entrants if typed in (f"#{one.number}", f"<@{one.user_id}>", f"<@!{one.user_id}>")]
        or [one for one in field.entrants if typed == one.name]
        or [one for one in field.entrants if key and key == fold(one.name)]
    )
    if len(found) != 1:
        fault = "Several players have that name" if found else "No player of that name is in this event"
        raise UserError(f"{fault}. Pick one from the list.")
    return found[0]


def matches_of(field: Field, entrant: Entrant) -> list[Pairing]:
    """Their pairings but for byes, the latest first."""
    return [one for one in reversed(field.pairings) if entrant.number in one.players and one.b is not None]


def open_match(field: Field, entrant: Entrant) -> Pairing:
    if found := [one for one in matches_of(field, entrant) if one.result is None]:
        return found[0]
    raise UserError(f"{entrant.name} has no match under way. `/event correct` changes the result of one that is over.")


def finished_match(field: Field, entrant: Entrant, round: int | None) -> Pairing:
    """Their match of that round, or else the latest that has a result."""
    if found := [one for one in matches_of(field, entrant) if one.result and round in (None, one.round)]:
        return found[0]
    raise UserError(
        f"{entrant.name} has no finished match{' in that round' if round else ''}, and a bye cannot be corrected."
        " `/event result` enters the result of one that is under way."
    )


def winner_of(pairing: Pairing, entrant: Entrant, outcome: Outcome) -> int:
    """The winner's number, or 0 for a draw."""
    return {"won": entrant.number, "lost": pairing.opponent_of(entrant.number), "drew": 0}[outcome]
