"""Reading the outbox, and recording what came of each post. The sending itself is the interface's job."""

from collections.abc import Callable
from typing import NamedTuple

from bot.service.matches.match_service import MatchService
from bot.store.matches import outbox, rows
from bot.store.matches.outbox import QueuedPost
from bot.store.matches.rows import Match

_LONGEST_WAIT = 300
_LONGEST_WAIT_IN_TROUBLE = 3600
_GIVE_UP_AFTER = 7 * 86400


class OutboxBatch(NamedTuple):
    match: Match
    posts: list[QueuedPost]
    text_only: bool


async def next_batch(matches: MatchService, match_id: int) -> OutboxBatch | None:
    async with matches.database.reading() as connection:
        found = await rows.by_id(connection, match_id)
        if found is None:
            return None
        text_only = (await rows.text_only(connection, found.match.server_id, None))[0]
        return OutboxBatch(found.match, await outbox.queued(connection, match_id), text_only)


async def take_over(matches: MatchService, mine: Callable[[int, int | None], bool]) -> None:
    """Releases what the process before this one had claimed, so that nobody waits for its claims to run out."""
    now = matches.clock()
    claimed = await matches.database.read(outbox.due, now + outbox.CLAIM_SECONDS)
    if left := [match for match, server in claimed if mine(match, server)]:
        await matches.database.write(outbox.release, left, now)


async def claim_due(matches: MatchService, mine: Callable[[int, int | None], bool], most: int) -> list[int]:
    """Claims the matches whose posts are due again. `mine` takes a match's id and its server's."""
    now = matches.clock()
    due = [match for match, server in await matches.database.read(outbox.due, now) if mine(match, server)][:most]
    return await matches.database.write(outbox.claim, due, now) if due else []


async def mark_done(matches: MatchService, match: Match, queued: QueuedPost, **changes: object) -> None:
    """Removes a post that is sent or never can be. `changes` apply unless the match has left that channel."""
    async with matches.database.writing() as connection:
        await outbox.remove(connection, queued.id)
        found = await rows.by_id(connection, match.id) if changes.get("trouble") == "" else None
        if found and found.match.trouble and found.match.channel_id == match.channel_id:
            tx = await matches.load(connection, found, match.id)
            await tx.back_in_reach()
            await tx.save()
        await rows.update(connection, match.id, changes, while_in=match.channel_id)


async def put_off(matches: MatchService, match: Match, queued: QueuedPost, trouble: str = "") -> None:
    """Tries the match's posts again later. `trouble` describes a failure that only a person can mend."""
    now = matches.clock()
    wait = min(2 ** min(queued.failures + 1, 12), _LONGEST_WAIT_IN_TROUBLE if trouble else _LONGEST_WAIT)

    async with matches.database.writing() as connection:
        if now - queued.queued_at > _GIVE_UP_AFTER and trouble:
            await outbox.remove(connection, queued.id)
        await outbox.put_off(connection, match.id, now + wait)
        if trouble:
            await rows.update(connection, match.id, {"trouble": trouble}, while_in=match.channel_id)
