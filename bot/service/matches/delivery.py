"""The bookkeeping of sending what the outbox owes."""

from collections.abc import Callable
from typing import NamedTuple

from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import MatchTransaction
from bot.store.connection import Connection
from bot.store.matches import outbox, rows
from bot.store.matches.outbox import QueuedPost
from bot.store.matches.rows import Match

_LONGEST_WAIT = 300
_LONGEST_WAIT_IN_TROUBLE = 3600
_GIVE_UP_AFTER = 7 * 86400


class OutboxBatch(NamedTuple):
    match: Match
    owed: list[QueuedPost]
    text_only: bool


async def parcel(hall: MatchService, match_id: int) -> OutboxBatch | None:
    def read(connection: Connection) -> OutboxBatch | None:
        found = rows.by_id(connection, match_id)
        if found is None:
            return None
        text_only = rows.text_only(connection, found.match.server_id, None)[0]
        return OutboxBatch(found.match, outbox.owed(connection, match_id), text_only)

    return await hall.database.read_briefly(read)


async def take_over(hall: MatchService, mine: Callable[[int, int | None], bool]) -> None:
    """Makes due what the process before this one had claimed, so that nobody waits for its claims to run out."""
    now = hall.clock()
    claimed = await hall.database.read(outbox.due, now + outbox.CLAIM_SECONDS)
    if left := [match for match, server in claimed if mine(match, server)]:
        await hall.database.write(outbox.release, left, now)


async def claim_due(hall: MatchService, mine: Callable[[int, int | None], bool], most: int) -> list[int]:
    """Matches whose messages this process should now try again. `mine` takes a match's id and its server's."""
    now = hall.clock()
    due = [match for match, server in await hall.database.read(outbox.due, now) if mine(match, server)][:most]
    return await hall.database.write(outbox.claim, due, now) if due else []


async def settle(hall: MatchService, match: Match, owed: QueuedPost, **changes: object) -> None:
    """The message is sent, or never can be. `changes` apply unless the match has left that channel meanwhile."""
    now = hall.clock()

    def write(connection: Connection) -> None:
        outbox.remove(connection, owed.id)
        found = rows.by_id(connection, match.id) if changes.get("trouble") == "" else None
        if found and found.match.trouble and found.match.channel_id == match.channel_id:
            sitting = MatchTransaction(connection, found, now, hooks=hall.hooks)
            sitting.back_in_reach()
            sitting.save()
        _update_if_still_there(connection, match, changes)

    await hall.database.write_briefly(write)


async def put_off(hall: MatchService, match: Match, owed: QueuedPost, trouble: str = "") -> None:
    """`trouble` is for what only a person can mend."""
    now = hall.clock()
    wait = min(2 ** min(owed.failures + 1, 12), _LONGEST_WAIT_IN_TROUBLE if trouble else _LONGEST_WAIT)

    def write(connection: Connection) -> None:
        if now - owed.queued_at > _GIVE_UP_AFTER and trouble:
            outbox.remove(connection, owed.id)
        outbox.put_off(connection, match.id, now + wait)
        _update_if_still_there(connection, match, {"trouble": trouble} if trouble else {})

    await hall.database.write_briefly(write)


def _update_if_still_there(connection: Connection, match: Match, changes: dict[str, object]) -> None:
    found = rows.by_id(connection, match.id) if changes else None
    if found and found.match.channel_id == match.channel_id:
        rows.update(connection, match.id, changes)
