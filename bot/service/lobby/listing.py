"""What a server has open. The interface knows who can read which channel, so it chooses what to show."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.store import judge_calls, lobby
from bot.store.database import Database
from bot.store.judge_calls import JudgeCall
from bot.store.lobby import Listed
from bot.store.matches import rows
from bot.store.matches.rows import Match
from bot.store.tournaments import entrants
from bot.store.tournaments import rows as tournaments
from bot.store.tournaments.records import Entrant, Tournament

Part = Literal["calls", "challenges", "events", "matches"]


class Called(NamedTuple):
    match: Match
    call: JudgeCall


class OpenEvent(NamedTuple):
    tournament: Tournament
    entered: int
    own: Entrant | None


async def everything(database: Database, server_id: int, user_id: int, *, judge: bool) -> dict[Part, list[Listed]]:
    async with database.reading() as connection:
        events = sorted(await tournaments.open_in(connection, server_id), key=lambda one: one.status != "signup")
        return {
            "calls": await lobby.open_calls(connection, server_id) if judge else [],
            "challenges": await lobby.challenges_for(connection, server_id, user_id),
            "events": [Listed(one.id, (one.channel_id,)) for one in events],
            "matches": await lobby.live_matches(connection, server_id),
        }


async def matches(database: Database, chosen: Sequence[Listed], status: str) -> list[Match]:
    """Leaves out any that has begun, ended or moved to another channel since it was listed."""
    async with database.reading(brief=True) as connection:
        found = [(one, await rows.by_id(connection, one.id)) for one in chosen]
    return [
        now.match for one, now in found if now and (now.match.status, now.match.channel_id) == (status, one.channels[0])
    ]


async def calls(database: Database, chosen: Sequence[Listed]) -> list[Called]:
    playing = await matches(database, chosen, "playing")
    async with database.reading(brief=True) as connection:
        found = [Called(match, await judge_calls.load(connection, match.id)) for match in playing]
    return [one for one in found if one.call.caller]


async def events(database: Database, chosen: Sequence[Listed], user_id: int) -> list[OpenEvent]:
    async with database.reading() as connection:
        return [
            OpenEvent(
                found,
                await entrants.count_entered(connection, one.id),
                await entrants.by_user(connection, one.id, user_id),
            )
            for one in chosen
            if (found := await tournaments.by_id(connection, one.id)) and found.is_open
        ]
