"""Tells whether a message was made from data that has since been replaced by a backup, or lost.

The data can only be replaced while the bot is stopped. So a message that was written before a start can name only what
was made before that start. If what now has its number was made later, the number has been given out again.
"""

from typing import Literal

from bot.store import starts
from bot.store.database import Database


async def note_start(database: Database, now: float) -> None:
    await database.write(starts.add, now)


async def lost_part(
    database: Database, written_at: float, match_id: int, entry: int | None
) -> Literal["match", "entry"] | None:
    """Which of the two is no longer the one that a message written at that time named."""
    async with database.reading(brief=True) as connection:
        start = await starts.first_after(connection, written_at)
        made_at = await starts.match_made_at(connection, match_id)
        if start is None or made_at is None:
            return None
        if made_at >= start:
            return "match"
        if entry is None:
            return None
        made_at = await starts.entry_made_at(connection, match_id, entry)
        return "entry" if made_at is None or made_at >= start else None
