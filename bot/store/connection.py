"""The connection that the store's queries take. Each `await` on it is one trip to aiosqlite's thread."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import TypeAlias

import aiosqlite

from bot.store.errors import explained

Connection: TypeAlias = aiosqlite.Connection


async def all_rows(connection: Connection, sql: str, *values: object) -> Iterable[aiosqlite.Row]:
    """Returns a query's rows in one trip, where a cursor would take three."""
    return await connection.execute_fetchall(sql, values)


async def first_row(connection: Connection, sql: str, *values: object) -> aiosqlite.Row | None:
    return next(iter(await all_rows(connection, sql, *values)), None)


@asynccontextmanager
async def savepoint(connection: Connection) -> AsyncIterator[None]:
    """Inside a transaction, an exception takes back only what was done in this block."""
    with explained():
        await connection.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if connection.in_transaction:  # a full disk can end the whole transaction
                await connection.execute("ROLLBACK TO part")
                await connection.execute("RELEASE part")
            raise
        await connection.execute("RELEASE part")
