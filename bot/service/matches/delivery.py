"""Reading the outbox, and recording what came of each post. The sending itself is the interface's job."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.service.matches.match_service import MatchService
from bot.store.connection import Connection
from bot.store.matches import outbox, rows
from bot.store.matches.outbox import Post, QueuedPost
from bot.store.matches.rows import Match, StoredMatch

_LONGEST_WAIT = 300
_LONGEST_WAIT_IN_TROUBLE = 3600
_GIVE_UP_AFTER = 7 * 86400
# A post that has failed for this long is treated as refused, whatever the cause.
_OVERDUE_AFTER = 600


class OutboxBatch(NamedTuple):
    match: Match
    posts: list[QueuedPost]
    text_only: bool


async def next_batch(matches: MatchService, match_id: int, after: int = 0) -> OutboxBatch | None:
    """Returns the match with those of its posts that come after the post with the id `after`."""
    async with matches.database.reading(brief=True) as connection:
        found = await rows.by_id(connection, match_id)
        if found is None:
            return None
        text_only = (await rows.text_only(connection, found.match.server_id, None))[0]
        posts = [queued for queued in await outbox.queued(connection, match_id) if queued.id > after]
        return OutboxBatch(found.match, posts, text_only)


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


def is_overdue(matches: MatchService, queued: QueuedPost) -> bool:
    return queued.failures > 0 and matches.clock() - queued.queued_at > _OVERDUE_AFTER


async def mark_done(matches: MatchService, match: Match, queued: QueuedPost, message_id: int | None = None) -> None:
    """Removes a post that is needless or is sent. `message_id` is its message, if that is in the match's channel."""
    post = queued.post
    async with matches.database.writing(brief=True) as connection:
        await outbox.remove(connection, queued.id)
        if post is None or message_id is None:
            return
        # A ping may come late without a try in between to note the trouble.
        late = is_overdue(matches, queued) and post.owes_ping(match.waiting_on)
        if (match.trouble or late) and (found := await _still_there(connection, match)):
            await _end_trouble(matches, connection, found, queued.id, post)
        if post.view:
            await rows.update(connection, match.id, {"message_id": message_id}, while_in=match.channel_id)


async def put_off(matches: MatchService, match: Match, queued: QueuedPost) -> None:
    """Tries the match's posts again soon."""
    await matches.database.write(outbox.put_off, match.id, matches.clock() + _wait(queued, _LONGEST_WAIT))


async def mark_undelivered(
    matches: MatchService,
    match: Match,
    queued: QueuedPost,
    post: Post,
    trouble: str,
    warned: Sequence[int],
    *,
    channel_closed: bool,
    passing: bool,
    give_up: bool,
) -> None:
    """Records that the channel did not take the post, and whom a direct message has just told of it.

    `trouble` says why. It holds the clock if the channel is closed to the bot, or the player to move was not reached.
    Nothing else does, or a player could earn time by having a post refused. A `passing` failure is retried sooner.
    """
    now, post = matches.clock(), replace(post, warned=(*post.warned, *warned))
    async with matches.database.writing(brief=True) as connection:
        if give_up or now - queued.queued_at > _GIVE_UP_AFTER:
            await outbox.remove(connection, queued.id)
        elif warned:
            await outbox.rewrite(connection, queued.id, post)
        if not (found := await _still_there(connection, match)):
            return
        wait = _wait(queued, _LONGEST_WAIT if passing else _LONGEST_WAIT_IN_TROUBLE)
        await outbox.put_off(connection, match.id, now + wait)
        if channel_closed or post.owes_ping(found.match.waiting_on):
            await rows.update(connection, match.id, {"trouble": trouble})
        elif found.match.trouble and found.match.waiting_on in warned:
            await _end_trouble(matches, connection, found, queued.id, post)


async def _end_trouble(
    matches: MatchService, connection: Connection, found: StoredMatch, post_id: int, post: Post
) -> None:
    """Lets the clock count again now that `post` has got through, unless an earlier ping still has not."""
    mover = found.match.waiting_on
    queue = await outbox.queued(connection, found.match.id)
    owed = [queued.id for queued in queue if queued.post and queued.post.owes_ping(mover)]
    if mover not in post.users and owed and owed[0] < post_id:
        return
    tx = await matches.load(connection, found, found.match.id)
    await tx.back_in_reach()
    if mover and mover not in post.users and not (owed or found.match.frozen):  # their ping was given up on
        tx.announce(ping=True)
    await tx.save()


async def _still_there(connection: Connection, match: Match) -> StoredMatch | None:
    """Returns the match as it is now, unless it has left the channel since."""
    found = await rows.by_id(connection, match.id)
    return found if found and found.match.channel_id == match.channel_id else None


def _wait(queued: QueuedPost, longest: int) -> int:
    return min(1 << min(queued.failures + 1, 12), longest)
