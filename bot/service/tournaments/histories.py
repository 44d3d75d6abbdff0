"""A tournament's rows as `bot.pairing` reads them, and the standings that follow. All of it is pure."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import pairing
from bot.pairing import History, Played, Standing
from bot.service.tournaments import ladder_ranking
from bot.store.connection import Connection
from bot.store.tournaments import entrants, pairings
from bot.store.tournaments.records import Entrant, Pairing, Tournament


class Field(NamedTuple):
    """A tournament with all its entrants and pairings, at one moment."""

    tournament: Tournament
    entrants: list[Entrant]
    pairings: list[Pairing]

    @property
    def players(self) -> list[Entrant]:
        """Those who have, or have had, a place in a round."""
        return [one for one in self.entrants if one.joined and (one.dropped is None or one.dropped >= one.joined)]


async def load(connection: Connection, tournament: Tournament) -> Field:
    return Field(
        tournament,
        await entrants.of_tournament(connection, tournament.id),
        await pairings.of_tournament(connection, tournament.id),
    )


def main_history(field: Field) -> History:
    """The results before any cut."""
    players = field.players
    return History(
        tuple(str(one.number) for one in players),
        _played([one for one in field.pairings if not field.tournament.in_cut(one.round)], 0),
        {str(one.number): one.dropped for one in players if one.dropped is not None},
        {str(one.number): one.joined for one in players if one.joined > 1},
    )


def cut_history(field: Field) -> History | None:
    """The cut, once it is made, with its rounds counted from 1."""
    after = field.tournament.cut_after
    if after is None:
        return None
    players = sorted((one for one in field.entrants if one.cut_seed), key=lambda one: one.cut_seed or 0)
    return History(
        tuple(str(one.number) for one in players),
        _played([one for one in field.pairings if one.round > after], after),
        {str(one.number): max(one.dropped - after, 0) for one in players if one.dropped is not None},
        {},
    )


def main_standings(field: Field) -> list[Standing]:
    system = field.tournament.settings.system
    if system == "ladder":
        return ladder_ranking.standings(field.players, field.pairings)
    return pairing.standings(main_history(field), system)


def cut_standings(field: Field) -> list[Standing]:
    history = cut_history(field)
    return pairing.standings(history, "single") if history else []


def as_shown(field: Field, table: list[Standing]) -> list[Standing]:
    """Whoever is disqualified keeps their results, but no place above another player."""
    last = {str(one.number) for one in field.entrants if one.status == "disqualified"}
    return sorted(table, key=lambda one: one.player in last)


def champion(field: Field) -> int | None:
    """The best player who saw it through. An elimination's can only be the one who was never knocked out."""
    tournament = field.tournament
    table = cut_standings(field) or main_standings(field)
    if tournament.needs_winner(tournament.round):
        lives = 2 if tournament.settings.system == "double" else 1
        table = [one for one in table if one.losses < lives]
    elif tournament.settings.system == "ladder":
        table = [one for one in table if one.points]
    eligible = {str(one.number) for one in field.players if one.status == "entered"} | _left_at_the_end(field)
    return next((int(one.player) for one in table if one.player in eligible), None)


def _left_at_the_end(field: Field) -> set[str]:
    """Those who dropped with nothing left to play, and without forfeiting their last match."""
    tournament, settings, cut = field.tournament, field.tournament.settings, cut_history(field)
    if settings.system == "ladder" or (settings.cut and not cut):
        return set()
    last = [one for one in field.pairings if one.round == tournament.round and one.decided in ("forfeit", "no-show")]
    forfeited = {number for one in last for number in one.players if number != one.winner}
    left = {
        str(one.number)
        for one in field.players
        if one.status == "dropped" and one.dropped == tournament.round and one.number not in forfeited
    }
    history = cut or main_history(field)
    stayed = history._replace(
        drops={player: round for player, round in history.drops.items() if round < history.next_round - 1}
    )
    return (
        left if left and pairing.pair(stayed, "single" if cut else settings.system, tournament.rounds).done else set()
    )


def _played(stored: Sequence[Pairing], before: int) -> tuple[Played, ...]:
    return tuple(
        Played(one.round - before, str(one.a), None if one.b is None else str(one.b), one.result)
        for one in stored
        if one.result
    )
