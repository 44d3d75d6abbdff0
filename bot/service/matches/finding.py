"""Which match a request means."""

from typing import NamedTuple

from bot.errors import UserError
from bot.store.connection import Connection
from bot.store.matches import rows
from bot.store.matches.rows import Match, StoredMatch


class Requester(NamedTuple):
    """Who makes a request, and from where. Without a `match_id`, they mean the channel's match."""

    user_id: int
    server_id: int | None
    channel_id: int
    match_id: int | None = None
    looking: bool = False  # they only look, so a practice duel does not come first


async def find(connection: Connection, who: Requester | int) -> StoredMatch:
    """Returns a match that has begun. A requester reaches only those of their own server."""
    if isinstance(who, int):
        found = await rows.by_id(connection, who)
    elif who.match_id is not None:
        found = await rows.by_id(connection, who.match_id)
        if found and not reaches(who, found.match):
            found = None
    else:
        return await _in_channel(connection, who)
    if found is None or found.match.status == "offered":
        raise UserError(
            "There is no such match that you can see from here. Other players' matches show only in"
            " their own channel or, once over, to those who can read it, so try there. `/matches` lists yours."
        )
    return found


def reaches(requester: Requester, match: Match) -> bool:
    # A match is as public as its channel, so a spectator must be in that channel.
    watching = not match.private and requester.channel_id in (match.channel_id, match.offered_in)
    return match.server_id == requester.server_id and (watching or match.seat_of(requester.user_id) is not None)


async def places_of(connection: Connection, match_id: int, server_id: int) -> tuple[int, ...]:
    """Returns the channels from which anyone may look back on that finished match of the server."""
    found = await rows.by_id(connection, match_id)
    if found is None or found.match.private or found.match.status != "over" or found.match.server_id != server_id:
        return ()
    return found.match.channel_id, found.match.offered_in


async def channel_format(connection: Connection, channel_id: int) -> str | None:
    found = await rows.playing_in(connection, channel_id)
    try:
        return found.match.rules.format if found else None
    except UserError:
        return None


async def _in_channel(connection: Connection, requester: Requester) -> StoredMatch:
    public = await rows.playing_in(connection, requester.channel_id)
    if public and (requester.looking or public.match.seat_of(requester.user_id)):
        return public
    found = await rows.private_match(connection, requester.user_id, requester.server_id) or public
    if found is None or requester.looking:
        finished = await rows.last_finished_in(connection, requester.channel_id, requester.user_id)
        # A practice duel that was begun elsewhere is not what someone looks for in a match's channel.
        begun_here = found.match if found and found.match.channel_id == requester.channel_id else None
        if finished and not (begun_here and begun_here.moved_at > finished.match.moved_at):
            found = finished if found is None or not finished.match.private else found
    if found is None:
        raise UserError("There is no match in this channel. `/match challenge` starts one, and `/matches` lists yours.")
    return found
