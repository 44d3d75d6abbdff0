"""Messages that are owed. Each is written with the change that it tells of, and removed once it is sent."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from bot.engine import View
from bot.store.connection import Connection
from bot.store.matches.encoding import Unreadable, pack, unpack
from bot.store.matches.entries import Line

# How long a sender has a message to itself. Then its shard's process may send it.
CLAIM_SECONDS = 10


class Post(Struct, frozen=True, omit_defaults=True):
    """Texts are plain, with `{A}` and `{B}` where the players' names go; `code spans` are kept."""

    text: str
    users: tuple[int, ...] = ()  # who is pinged
    roles: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()
    view: View | None = None  # a spectator's; with it, the post is a board
    buttons: tuple[tuple[str, str], ...] = ()  # the label and the component id of each
    dm: int | None = None  # sent to this user instead, and to the channel if their direct messages are closed


class QueuedPost(NamedTuple):
    id: int
    queued_at: float
    failures: int
    post: Post | None  # None if it cannot be read


def queue(connection: Connection, match_id: int, post: Post, now: float) -> None:
    """It starts out claimed by this process, which sends it straight after the commit."""
    connection.execute(
        "INSERT INTO match_outbox (match_id, queued_at, due_at, post) VALUES (?, ?, ?, ?)",
        (match_id, now, now + CLAIM_SECONDS, pack(post)),
    )


def owed(connection: Connection, match_id: int) -> list[QueuedPost]:
    rows = connection.execute(
        "SELECT id, queued_at, failures, post FROM match_outbox WHERE match_id = ? ORDER BY id", (match_id,)
    )
    return [QueuedPost(row[0], row[1], row[2], _post(row[3])) for row in rows.fetchall()]


def due(connection: Connection, now: float) -> list[tuple[int, int | None]]:
    """Each match with a message to send, and its server."""
    rows = connection.execute(
        "SELECT match_id, server_id FROM match_outbox JOIN matches ON matches.id = match_id"
        " WHERE due_at <= ? ORDER BY due_at",
        (now,),
    )
    return list(dict.fromkeys((row[0], row[1]) for row in rows))


def claim(connection: Connection, match_ids: Iterable[int], now: float) -> list[int]:
    """Those of the matches whose messages no other process has claimed meanwhile."""
    take = "UPDATE match_outbox SET due_at = ? WHERE match_id = ? AND due_at <= ?"
    return [match for match in match_ids if connection.execute(take, (now + CLAIM_SECONDS, match, now)).rowcount]


def release(connection: Connection, match_ids: Iterable[int], now: float) -> None:
    connection.executemany("UPDATE match_outbox SET due_at = ? WHERE match_id = ?", [(now, id) for id in match_ids])


def put_off(connection: Connection, match_id: int, until: float) -> None:
    connection.execute(
        "UPDATE match_outbox SET due_at = ?, failures = failures + 1 WHERE match_id = ?", (until, match_id)
    )


def remove(connection: Connection, post_id: int) -> None:
    connection.execute("DELETE FROM match_outbox WHERE id = ?", (post_id,))


def clear(connection: Connection, match_id: int) -> None:
    connection.execute("DELETE FROM match_outbox WHERE match_id = ?", (match_id,))


def _post(stored: bytes) -> Post | None:
    try:
        post: Post = unpack(stored, Post)
    except Unreadable:
        return None
    return post
