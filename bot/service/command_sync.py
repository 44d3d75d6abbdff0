"""Which slash commands Discord already has, so that a restart does not send them again."""

from bot.store import command_sync
from bot.store.database import Database


async def is_synced(database: Database, application_id: int, digest: str) -> bool:
    return digest == await database.read(command_sync.synced_digest, application_id)


async def note_synced(database: Database, application_id: int, digest: str) -> None:
    await database.write(command_sync.save_digest, application_id, digest)
