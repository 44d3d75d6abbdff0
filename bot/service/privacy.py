"""A user's own data: a copy of it, or its removal."""

import gzip
from datetime import UTC, datetime

import msgspec

from bot.errors import UserError
from bot.service.threads import in_thread
from bot.store import privacy
from bot.store.database import Database
from bot.store.tournaments import marks

EXPORT_VERSION = 1


async def export_user(database: Database, user_id: int, now: float, limit: int) -> tuple[str, bytes]:
    """Returns a file name and its bytes, compressed if they would be over `limit`."""
    # The id is text, as JSON readers round numbers this large.
    about = {"version": EXPORT_VERSION, "user_id": str(user_id), "made": datetime.fromtimestamp(int(now), UTC)}
    export = {**about, "data": await database.read(privacy.export_user, user_id)}
    data = await in_thread(lambda: msgspec.json.format(msgspec.json.encode(export)))
    if len(data) <= limit:
        return "highlander-data.json", data
    if len(packed := await in_thread(gzip.compress, data)) <= limit:
        return "highlander-data.json.gz", packed
    raise UserError("Your data is too large for a Discord upload. Ask the bot's host for a copy.")


async def forget_user(database: Database, user_id: int) -> int:
    """Returns how many open events still recognise the user."""
    await database.write(privacy.forget_user, user_id)
    return len(await database.read(marks.of_user, user_id))
