"""Exporting and deleting what is stored about a user or a server, across every feature."""

from bot.store import clocks, decks, declared_cards, house_rulings, questions, records, servers
from bot.store.connection import Connection
from bot.store.library import privacy as library
from bot.store.matches import privacy as matches
from bot.store.personal_data import ByOwner, PersonalData
from bot.store.tournaments import marks
from bot.store.tournaments import privacy as tournaments

# A test fails if a table is in neither list.
PERSONAL_DATA: tuple[PersonalData, ...] = (
    clocks.PERSONAL_DATA,
    decks.PERSONAL_DATA,
    declared_cards.PERSONAL_DATA,
    house_rulings.PERSONAL_DATA,
    library.PERSONAL_DATA,
    matches.PERSONAL_DATA,
    questions.PERSONAL_DATA,
    records.PERSONAL_DATA,
    servers.PERSONAL_DATA,
    tournaments.PERSONAL_DATA,
)
IMPERSONAL_TABLES = ("command_sync", "login_allowance", "uptime")


async def export_user(connection: Connection, user_id: int) -> dict[str, object]:
    return {data.name: await data.export_user(connection, user_id) for data in PERSONAL_DATA if data.export_user}


async def forget_user(connection: Connection, user_id: int) -> None:
    await marks.keep(connection, user_id)  # first, as it reads what several features are about to erase
    await _forget(connection, user_id, [step for data in PERSONAL_DATA for step in data.forget_user])


async def forget_server(connection: Connection, server_id: int) -> None:
    await _forget(connection, server_id, [step for data in PERSONAL_DATA for step in data.forget_server])


async def _forget(connection: Connection, owner_id: int, steps: list[str | ByOwner]) -> None:
    await connection.execute("PRAGMA defer_foreign_keys = ON")  # so that the order of the features does not matter
    for step in steps:
        await (connection.execute(step, (owner_id,)) if isinstance(step, str) else step(connection, owner_id))
