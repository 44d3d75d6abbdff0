"""The cards that each user has declared, as lines of duel notation."""

from bot.store.connection import Connection, all_rows
from bot.store.personal_data import PersonalData

MOST_REMEMBERED = 300
_VERSION = 1


async def all_cards(connection: Connection, user_id: int) -> list[str]:
    """Returns the user's cards, the latest used first."""
    query = "SELECT line FROM declared_cards WHERE user_id = ? ORDER BY used_at DESC"
    rows = await all_rows(connection, query, user_id)
    return [row[0] for row in rows]


async def by_title(connection: Connection, user_id: int) -> dict[str, str]:
    """Returns the user's cards by their folded titles."""
    query = "SELECT folded_title, line FROM declared_cards WHERE user_id = ?"
    return {row[0]: row[1] for row in await all_rows(connection, query, user_id)}


async def remember(connection: Connection, user_id: int, folded_title: str, line: str, now: float) -> None:
    """Past the cap, the card that has gone longest unused makes room: a move is never refused for it."""
    await connection.execute(
        "INSERT OR REPLACE INTO declared_cards (user_id, folded_title, version, line, used_at) VALUES (?, ?, ?, ?, ?)",
        (user_id, folded_title, _VERSION, line, now),
    )
    await connection.execute(
        "DELETE FROM declared_cards WHERE rowid IN"
        " (SELECT rowid FROM declared_cards WHERE user_id = ? ORDER BY used_at DESC, rowid DESC LIMIT -1 OFFSET ?)",
        (user_id, MOST_REMEMBERED),
    )


async def forget(connection: Connection, user_id: int, folded_title: str) -> bool:
    statement = "DELETE FROM declared_cards WHERE user_id = ? AND folded_title = ?"
    cursor = await connection.execute(statement, (user_id, folded_title))
    return cursor.rowcount > 0


PERSONAL_DATA = PersonalData(
    name="declared_cards",
    tables=("declared_cards",),
    export_user=all_cards,
    forget_user=("DELETE FROM declared_cards WHERE user_id = ?",),
)
