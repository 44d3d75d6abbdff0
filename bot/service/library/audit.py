"""Whether every library card can still be read and played."""

from functools import lru_cache

import msgspec

from bot.catalog.cards import CardRecord
from bot.engine.effects.phrases import parse_condition, parse_effect
from bot.errors import UserError
from bot.settings import Settings
from bot.store.database import Database
from bot.store.integrity import is_emptied, stored_version
from bot.store.library import reading
from bot.store.migrations import latest_version
from bot.text import counted

_AT_ONCE = 2000
_MOST_NAMED = 10
_effect, _condition = lru_cache(maxsize=4096)(parse_effect), lru_cache(maxsize=1024)(parse_condition)


async def check_libraries(settings: Settings) -> str:
    """For `highlander doctor`, which must neither create a database nor upgrade one."""
    path = settings.database
    if not path.exists() or is_emptied(path):
        return "none yet."
    if stored_version(path) != latest_version():
        return "not checked until the next start has upgraded the database."
    count, last, servers, broken = 0, 0, set[int](), set[int]()
    async with Database.opened(path) as database:
        while cards := await database.read(reading.every_card, last, _AT_ONCE):
            count, last = count + len(cards), cards[-1][0]
            servers.update(server for _, server, _ in cards)
            broken.update(server for _, server, record in cards if not _reads(record))
    if broken:
        named = ", ".join(map(str, sorted(broken)[:_MOST_NAMED]))
        raise UserError(f"{counted(len(broken), 'server')} ({named}) with an unreadable card. Restore a backup.")
    return f"{counted(count, 'card')} on {counted(len(servers), 'server')}, and each can be read."


def _reads(record: str) -> bool:
    try:
        card = msgspec.json.decode(record, type=CardRecord)
        return all([*map(_effect, card.effects), *map(_condition, card.needs)])
    except (msgspec.DecodeError, UserError):
        return False
