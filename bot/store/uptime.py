"""When each shard was connected to Discord."""

from collections.abc import Mapping

from bot.store.connection import Connection, all_rows


async def extend(connection: Connection, shard_count: int, connected_since: Mapping[int, float], now: float) -> None:
    statement = "INSERT INTO uptime VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET ended = max(ended, ?4)"
    spans = [(shard_count, shard, began, now) for shard, began in connected_since.items()]
    await connection.executemany(statement, spans)


async def between(connection: Connection, server_id: int | None, start: float, end: float) -> float:
    """Returns how many seconds from `start` to `end` the server's shard was up, whatever the shard count was."""
    query = (
        "SELECT began, ended FROM uptime INDEXED BY uptime_ended"
        " WHERE ended > ? AND (? >> 22) % shard_count = shard ORDER BY began"
    )
    spans = await all_rows(connection, query, start, server_id or 0)
    total = 0.0
    for began, ended in spans:  # two processes can overlap during an upgrade
        total += max(0, min(ended, end) - max(began, start))
        start = max(start, ended)
    return total
