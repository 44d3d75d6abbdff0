"""Whom a user must keep their hand from."""

from bot.store.database import Database
from bot.store.matches import rows


async def live_opponents(database: Database, user_id: int, server_id: int | None = None) -> set[int | None]:
    """The people whom the user is playing on that server or, with none, anywhere. Practice duels do not count."""
    matches = await database.read(rows.open_matches, user_id)
    live = (match for match in matches if match.status == "playing" and not match.private)
    return {m.b_id if m.a_id == user_id else m.a_id for m in live if server_id in (None, m.server_id)}
