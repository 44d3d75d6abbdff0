"""A tournament as anyone on its server may see it. It holds no deck."""

from collections import defaultdict
from typing import NamedTuple

from bot.errors import UserError
from bot.pairing import Standing
from bot.service.matches.match_service import MatchService
from bot.service.threads import in_thread
from bot.service.tournaments import entering, histories
from bot.service.tournaments.histories import Field
from bot.service.tournaments.transaction import find
from bot.store.tournaments import entrants, pairings, rows
from bot.store.tournaments.records import Duel, Entrant, LogEntry, Pairing, Tournament


class Overview(NamedTuple):
    field: Field  # for `histories.main_history` and `cut_history`, which `bot.pairing` reads
    standings: list[Standing]  # before any cut, with each `player` an entrant's number; empty before the start
    cut_standings: list[Standing]
    duels: dict[int, list[Duel]]  # by the pairing's id
    takes_entries: bool  # from those who rejoin or wait
    takes_decks: bool  # and from anyone new

    @property
    def tournament(self) -> Tournament:
        return self.field.tournament

    @property
    def entrants(self) -> dict[int, Entrant]:
        return {one.number: one for one in self.field.entrants}

    @property
    def current(self) -> list[Pairing]:
        """The latest round's pairings or, on a ladder, those that are being played."""
        if self.tournament.settings.system == "ladder":
            return [one for one in self.field.pairings if one.result is None]
        return [one for one in self.field.pairings if one.round == self.tournament.round]

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((one for one in self.field.entrants if one.user_id == user_id), None)

    def score(self, pairing: Pairing) -> tuple[int, int]:
        """The duels won by `a` and by `b`."""
        winners = [duel.winner for duel in self.duels.get(pairing.id, ()) if duel.winner]
        return winners.count(pairing.a), len(winners) - winners.count(pairing.a)


async def overview(matches: MatchService, server_id: int | None, tournament_id: int) -> Overview:
    async with matches.database.reading() as connection:
        field = await histories.load(connection, await find(connection, server_id, tournament_id))
        duels = defaultdict(list)
        for duel in await pairings.duels_in(connection, tournament_id):
            duels[duel.pairing_id].append(duel)
    main, cut = await in_thread(_standings, field)
    moment = field.tournament, matches.clock()
    return Overview(field, main, cut, dict(duels), entering.takes_entries(*moment), entering.takes_decks(*moment))


async def log_of(
    matches: MatchService, server_id: int | None, tournament_id: int
) -> tuple[list[LogEntry], list[Entrant]]:
    """Returns the log, oldest first, and the entrants for `wording.fill`."""
    async with matches.database.reading() as connection:
        await find(connection, server_id, tournament_id)
        return await rows.log_of(connection, tournament_id), await entrants.of_tournament(connection, tournament_id)


def _standings(field: Field) -> tuple[list[Standing], list[Standing]]:
    try:
        main, cut = histories.main_standings(field), histories.cut_standings(field)
    except UserError:  # results that contradict each other, which the tournament's `trouble` tells of
        return [], []
    return histories.as_shown(field, main), histories.as_shown(field, cut)
