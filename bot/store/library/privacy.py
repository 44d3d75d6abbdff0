"""Exporting and deleting what the libraries hold about a user or a server."""

import json
from datetime import UTC, datetime

from bot.store.connection import Connection, all_rows
from bot.store.personal_data import PersonalData


async def _export_user(connection: Connection, user_id: int) -> object:
    query = (
        "SELECT v.server_id, author, saved_at, coalesce(status, 'earlier version'), coalesce(note, ''), record"
        " FROM library_versions v LEFT JOIN library_cards USING (number) WHERE v.author_id = ? ORDER BY number"
    )
    written = [
        {
            "server_id": str(server_id),
            "author": author,
            "saved": _time(saved_at),
            "status": status,
            "judge_note": note,
            "card": json.loads(record),
        }
        for server_id, author, saved_at, status, note, record in await all_rows(connection, query, user_id)
    ]
    query = "SELECT server_id, card_id, judge, approved_at FROM library_versions WHERE judge_id = ? ORDER BY number"
    approved = [
        {"server_id": str(server_id), "card": card_id, "judge": judge, "approved": _time(approved_at)}
        for server_id, card_id, judge, approved_at in await all_rows(connection, query, user_id)
    ]
    return {"written": written, "approved": approved}


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).isoformat()


# An approved card belongs to its server, so it outlives its author's data.
PERSONAL_DATA = PersonalData(
    name="library",
    tables=("library_cards", "library_versions"),
    export_user=_export_user,
    forget_user=(
        "DELETE FROM library_cards WHERE number IN"
        " (SELECT number FROM library_versions WHERE author_id = ? AND approved_at IS NULL)",
        "DELETE FROM library_versions WHERE author_id = ? AND approved_at IS NULL",
        "UPDATE library_versions SET author_id = NULL, author = '' WHERE author_id = ?",
        "UPDATE library_versions SET judge_id = NULL, judge = '' WHERE judge_id = ?",
    ),
    forget_server=(
        "DELETE FROM library_cards WHERE server_id = ?",
        "DELETE FROM library_versions WHERE server_id = ?",
    ),
)
