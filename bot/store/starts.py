"""Each start of the bot, which may be on an earlier copy of the data, or on none.

Messages on Discord outlive the data that they were made from, and their buttons carry ids that may be given out again.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store import migrations
from bot.store.connection import Connection, first_row

# A start is a span of no length in `uptime`, for a shard that no server has.
_NO_SHARD = -1
# Nobody reads or types these ids, so they can be as long as a time. A match's number has to stay short.
_NUMBERED_BY_TIME = ("decks", "house_rulings", "queued_questions", "linked_questions", "library_versions")
_RAISE_SEQUENCE = (
    "INSERT INTO sqlite_sequence SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT name FROM sqlite_sequence)",
    "UPDATE sqlite_sequence SET seq = max(seq, ?2) WHERE name = ?1",
)


async def add(connection: Connection, now: float) -> None:
    """Records a start, and moves the ids that nobody types past all that an earlier run can have given out."""
    await connection.execute("INSERT OR IGNORE INTO uptime VALUES (1, ?1, ?2, ?2)", (_NO_SHARD, now))
    for statement in _RAISE_SEQUENCE:
        await connection.executemany(statement, [(table, int(now * 1000)) for table in _NUMBERED_BY_TIME])


async def first_after(connection: Connection, moment: float) -> float | None:
    query = "SELECT began FROM uptime WHERE shard_count = 1 AND shard = ? AND began > ? ORDER BY began LIMIT 1"
    row = await first_row(connection, query, _NO_SHARD, moment)
    return row[0] if row else None


async def match_made_at(connection: Connection, match_id: int) -> float | None:
    row = await first_row(connection, "SELECT made_at FROM matches WHERE id = ?", match_id)
    return row[0] if row else None


async def entry_made_at(connection: Connection, match_id: int, number: int) -> float | None:
    query = "SELECT made_at FROM match_entries WHERE match_id = ? AND number = ?"
    row = await first_row(connection, query, match_id, number)
    return row[0] if row else None


def keep_numbering(replaced: Path, restored: Path) -> None:
    """Makes the restored database go on from the replaced one's last match number, if that can still be read."""
    with suppress(sqlite3.DatabaseError), closing(migrations.open_read_only(replaced)) as old:
        last = old.execute("SELECT name, seq FROM sqlite_sequence WHERE name = 'matches'").fetchall()
        with closing(sqlite3.connect(restored)) as new, new:
            for statement in _RAISE_SEQUENCE:
                new.executemany(statement, last)
