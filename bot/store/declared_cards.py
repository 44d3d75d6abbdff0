"""The cards that each user has declared, as lines of duel notation."""

from bot.store.connection import Connection
from bot.store.privacy import PersonalData

MOST_REMEMBERED = 300
_VERSION = 1


def all_cards(connection: Connection, user_id: int) -> list[str]:
    """The latest used first."""
    rows = connection.execute("SELECT line FROM declared_cards WHERE user_id = ? ORDER BY used_at DESC", (user_id,))
    return [row[0] for row in rows]


def by_title(connection: Connection, user_id: int, folded_title: str) -> str | None:
    row = connection.execute(
        "SELECT line FROM declared_cards WHERE user_id = ? AND folded_title = ?", (user_id, folded_title)
    ).fetchone()
    return row[0] if row else None


def remember(connection: Connection, user_id: int, folded_title: str, line: str, now: float) -> None:
    """Past the cap, the card that has gone longest unused makes room: a move is never refused for it."""
    connection.execute(
        "INSERT OR REPLACE INTO declared_cards (user_id, folded_title, version, line, used_at) VALUES (?, ?, ?, ?, ?)",
        (user_id, folded_title, _VERSION, line, now),
    )
    connection.execute(
        "DELETE FROM declared_cards WHERE rowid IN"
        " (SELECT rowid FROM declared_cards WHERE user_id = ? ORDER BY used_at DESC, rowid DESC LIMIT -1 OFFSET ?)",
        (user_id, MOST_REMEMBERED),
    )


def forget(connection: Connection, user_id: int, folded_title: str) -> bool:
    cursor = connection.execute(
        "DELETE FROM declared_cards WHERE user_id = ? AND folded_title = ?", (user_id, folded_title)
    )
    return cursor.rowcount > 0


def _forget_all(connection: Connection, user_id: int) -> None:
    connection.execute("DELETE FROM declared_cards WHERE user_id = ?", (user_id,))


HOLDINGS = PersonalData(
    name="declared_cards",
    tables=("declared_cards",),
    export_user=all_cards,
    forget_user=_forget_all,
    forget_server=None,
)
