"""Which slash commands Discord already has."""

from bot.store.connection import Connection
from bot.store.privacy import PersonalData


def synced_digest(connection: Connection, application_id: int) -> str | None:
    row = connection.execute("SELECT digest FROM command_sync WHERE application_id = ?", (application_id,)).fetchone()
    return str(row[0]) if row else None


def save_digest(connection: Connection, application_id: int, digest: str) -> None:
    connection.execute("INSERT OR REPLACE INTO command_sync VALUES (?, ?)", (application_id, digest))


HOLDINGS = PersonalData(
    name="commands", tables=("command_sync",), export_user=None, forget_user=None, forget_server=None
)
