"""Posts that wait to be sent. Each is stored with the change that it reports, and removed once it is sent."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import View
from bot.store.connection import Connection, all_rows
from bot.store.matches.encoding import Unreadable, pack, unpack
from bot.store.matches.entries import LogLine

# For this long only the process that claimed a post may send it. After that, its shard's process may.
CLAIM_SECONDS = 10
# The first release stored no `reminder` field. These are the buttons that its reminders had.
_FIRST_RELEASE_REMINDERS = ("match:open:", "clock:claim:")


class Post(Struct, frozen=True, omit_defaults=True):
    """Texts are plain, with `{A}` and `{B}` where the players' names go; `code spans` are kept."""

    text: str
    users: tuple[int, ...] = ()  # who is pinged
    roles: tuple[int, ...] = ()
    lines: tuple[LogLine, ...] = ()
    view: View | None = None  # a spectator's; with it, the post is a board
    buttons: tuple[tuple[str, str], ...] = ()  # the label and the component id of each
    dm: int | None = None  # sent to this user instead, and to the channel if that fails
    reminder: bool = False  # it says whose time is running, so a newer board replaces it
    warned: tuple[int, ...] = ()  # those of `users` who have had a direct message, as the channel did not take it

    @property
    def replaceable(self) -> bool:
        """Whether a newer board makes it needless. A request that waits for an answer is not."""
        return self.reminder or (self.view is not None and not self.buttons)

    def owes_ping(self, user_id: int | None) -> bool:
        return user_id in self.users and user_id not in self.warned


class QueuedPost(NamedTuple):
    id: int
    queued_at: float
    failures: int
    post: Post | None  # None if it cannot be read


async def queue(connection: Connection, match_id: int, post: Post, now: float) -> None:
    """Adds a post, already claimed by this process, which sends it straight after the commit."""
    statement = "INSERT INTO match_outbox (match_id, queued_at, due_at, post) VALUES (?, ?, ?, ?)"
    await connection.execute(statement, (match_id, now, now + CLAIM_SECONDS, pack(post)))


async def queued(connection: Connection, match_id: int) -> list[QueuedPost]:
    query = "SELECT id, queued_at, failures, post FROM match_outbox WHERE match_id = ? ORDER BY id"
    rows = await all_rows(connection, query, match_id)
    return [QueuedPost(row[0], row[1], row[2], _post(row[3])) for row in rows]


async def due(connection: Connection, now: float) -> list[tuple[int, int | None]]:
    """Returns the id and server of each match with a post to send."""
    query = (
        "SELECT match_id, server_id FROM match_outbox JOIN matches ON matches.id = match_id"
        " WHERE due_at <= ? ORDER BY due_at"
    )
    rows = await all_rows(connection, query, now)
    return list(dict.fromkeys((row[0], row[1]) for row in rows))


async def claim(connection: Connection, match_ids: Iterable[int], now: float) -> list[int]:
    """Claims the matches' posts. Returns the matches that no other process had claimed first."""
    take = "UPDATE match_outbox SET due_at = ? WHERE match_id = ? AND due_at <= ?"
    return [
        match for match in match_ids if (await connection.execute(take, (now + CLAIM_SECONDS, match, now))).rowcount
    ]


async def release(connection: Connection, match_ids: Iterable[int], now: float) -> None:
    statement = "UPDATE match_outbox SET due_at = ? WHERE match_id = ?"
    await connection.executemany(statement, [(now, id) for id in match_ids])


async def put_off(connection: Connection, match_id: int, until: float) -> None:
    statement = "UPDATE match_outbox SET due_at = ?, failures = failures + 1 WHERE match_id = ?"
    await connection.execute(statement, (until, match_id))


async def rewrite(connection: Connection, post_id: int, post: Post) -> None:
    await connection.execute("UPDATE match_outbox SET post = ? WHERE id = ?", (pack(post), post_id))


async def remove(connection: Connection, post_id: int) -> None:
    await connection.execute("DELETE FROM match_outbox WHERE id = ?", (post_id,))


async def clear(connection: Connection, match_id: int) -> None:
    await connection.execute("DELETE FROM match_outbox WHERE match_id = ?", (match_id,))


def _post(stored: bytes) -> Post | None:
    try:
        post: Post = unpack(stored, Post)
    except Unreadable:
        return None
    if post.buttons and post.buttons[0][1].startswith(_FIRST_RELEASE_REMINDERS):
        return replace(post, reminder=True)
    return post
