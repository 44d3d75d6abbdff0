"""When the bot was there to take a move, shard by shard."""

from collections.abc import Mapping

from bot.store.connection import Connection
from bot.store.privacy import PersonalData


def extend(connection: Connection, shard_count: int, connected_since: Mapping[int, float], now: float) -> None:
    connection.executemany(
        "INSERT INTO uptime VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET ended = max(ended, ?4)",
        [(shard_count, shard, began, now) for shard, began in connected_since.items()],
    )


def between(connection: Connection, server_id: int | None, start: float, end: float) -> float:
    """For how many of those seconds the server's shard was up, however many shards there were at the time."""
    spans = connection.execute(
        "SELECT began, ended FROM uptime INDEXED BY uptime_ended"
        " WHERE ended > ? AND (? >> 22) % shard_count = shard ORDER BY began",
        (start, server_id or 0),
    )
    total = 0.0
    for began, ended in spans.fetchall():  # two processes can overlap during an upgrade
        total += max(0, min(ended, end) - max(began, start))
        start = max(start, ended)
    return total


HOLDINGS = PersonalData(name="uptime", tables=("uptime",), export_user=None, forget_user=None, forget_server=None)
