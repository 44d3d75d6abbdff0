"""Who has beaten whom, with which Persona, on each server."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine import SEATS
from bot.service import ratings
from bot.service.matches.transaction import Change, MatchTransaction
from bot.store import records
from bot.store.database import Database
from bot.store.matches.rows import BOT
from bot.store.records import MatchResult, Standing

NO_PERSONA = "No Persona"


class Tally(NamedTuple):
    name: str
    wins: int
    losses: int
    draws: int


class Ranked(NamedTuple):
    place: int  # equal ratings share one
    user_id: int
    rating: int
    tally: Tally


class PlayerRecord(NamedTuple):
    """Each list has the most played first. Friendlies count only in their own tally."""

    total: Tally
    rating: int | None
    place: int | None  # None while the rating is provisional
    opponents: list[Tally]
    playing: list[Tally]
    against: list[Tally]
    friendlies: Tally | None


async def count(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Records the result of a public match between two people on a server, and rates it."""
    if change != "end":
        return
    match, connection = tx.match, tx.connection
    players = [match.player(seat) for seat in SEATS]
    if match.private or match.server_id is None or any(player.id <= BOT for player in players):
        return
    await records.add_result(connection, match.id, tx.state.a.persona, tx.state.b.persona)
    if match.friendly:
        return
    a, b = [
        await records.standing(connection, match.server_id, player.id)
        or Standing(match.server_id, player.id, "", ratings.NEW_MU, ratings.NEW_SIGMA)
        for player in players
    ]
    rated = ratings.after_match(a, b, match.winner == "A" if match.winner else None)
    for player, standing in zip(players, rated, strict=True):
        await records.save_standing(connection, standing._replace(name=player.name))


async def leaderboard(database: Database, server_id: int) -> list[Ranked]:
    """Returns the server's players by rating, less those whose rating is provisional."""
    table: list[Ranked] = []
    standings = [one for one in await database.read(records.standings, server_id) if not ratings.is_provisional(one)]
    for one in sorted(standings, key=lambda one: (-ratings.rating(one), one.name)):
        rating = ratings.rating(one)
        place = table[-1].place if table and table[-1].rating == rating else len(table) + 1
        table.append(Ranked(place, one.user_id, rating, Tally(one.name, one.wins, one.losses, one.draws)))
    return table


async def personas(database: Database, server_id: int) -> list[Tally]:
    """Returns each Persona's tally, most wins first. Its matches against itself are left out."""
    outcomes: defaultdict[str, Counter[bool | None]] = defaultdict(Counter)
    for a, b, winner, matches in await database.read(records.persona_results, server_id):
        if a == b:
            continue
        for seat, persona in (("A", a), ("B", b)):
            outcomes[persona or NO_PERSONA][winner == seat if winner else None] += matches
    return sorted((_tally(*item) for item in outcomes.items()), key=lambda one: (-one.wins, one.losses, one.name))


async def record(database: Database, server_id: int, user_id: int, opponent_id: int | None = None) -> PlayerRecord:
    table, every = await leaderboard(database, server_id), await database.read(records.results, server_id, user_id)
    asked = [one for one in every if opponent_id in (None, one.opponent_id)]
    results, friendlies = [one for one in asked if not one.friendly], Counter(one.won for one in asked if one.friendly)
    standing = await database.read(records.standing, server_id, user_id)
    latest_names = {one.opponent_id: one.opponent for one in results}
    by_opponent = _tallies((str(one.opponent_id), one) for one in results)
    return PlayerRecord(
        _tally("", Counter(one.won for one in results)),
        ratings.rating(standing) if standing else None,
        next((ranked.place for ranked in table if ranked.user_id == user_id), None),
        [tally._replace(name=latest_names[int(tally.name)]) for tally in by_opponent],
        _tallies((one.persona or NO_PERSONA, one) for one in results),
        _tallies((one.against or NO_PERSONA, one) for one in results),
        _tally("", friendlies) if friendlies else None,
    )


def _tallies(named: Iterable[tuple[str, MatchResult]]) -> list[Tally]:
    outcomes: defaultdict[str, Counter[bool | None]] = defaultdict(Counter)
    for name, result in named:
        outcomes[name][result.won] += 1
    return [_tally(*item) for item in sorted(outcomes.items(), key=lambda item: -item[1].total())]


def _tally(name: str, outcomes: Counter[bool | None]) -> Tally:
    return Tally(name, outcomes[True], outcomes[False], outcomes[None])
