"""Which slash commands Discord already has."""

from bot.store.connection import Connection, first_row


async def synced_digest(connection: Connection, application_id: int) -> str | None:
    row = await first_row(connection, "SELECT digest FROM command_sync WHERE application_id = ?", application_id)
    return str(row[0]) if row else None


async def save_digest(connection: Connection, application_id: int, digest: str) -> None:
    await connection.execute("INSERT OR REPLACE INTO command_sync VALUES (?, ?)", (application_id, digest))
