"""The connection that the store's queries take."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Protocol, Self, TypeVar

import aiosqlite

from bot.store.errors import explained

T = TypeVar("T")

_ROWS_A_TRIP = 64  # aiosqlite's own default


class Written(Protocol):
    @property
    def rowcount(self) -> int: ...

    @property
    def lastrowid(self) -> int | None: ...


class Connection:
    """Runs each statement on aiosqlite's thread or, while `brief` is set, on the event loop.

    A trip to the thread costs about ten times as much as finding or changing a row by its key.
    """

    def __init__(self, direct: sqlite3.Connection, threaded: aiosqlite.Connection) -> None:
        self.brief = False
        self._direct, self._threaded = direct, threaded
        self._thread_idle = True

    @classmethod
    async def of(cls, direct: sqlite3.Connection) -> Self:
        """Takes over a connection that was opened with `check_same_thread=False`."""
        return cls(direct, await aiosqlite.Connection(lambda: direct, _ROWS_A_TRIP))

    @property
    def in_transaction(self) -> bool:
        return self._direct.in_transaction

    async def execute(self, sql: str, values: Sequence[object] = ()) -> Written:
        if self._on_loop:
            return self._direct.execute(sql, values)
        return await self._on_thread(self._threaded.execute(sql, values))

    async def executemany(self, sql: str, values: Iterable[Sequence[object]]) -> None:
        if self._on_loop:
            self._direct.executemany(sql, values)
        else:
            await self._on_thread(self._threaded.executemany(sql, values))

    async def execute_fetchall(self, sql: str, values: Sequence[object] = ()) -> Iterable[sqlite3.Row]:
        if self._on_loop:
            return self._direct.execute(sql, values).fetchall()
        return await self._on_thread(self._threaded.execute_fetchall(sql, values))

    async def commit(self) -> None:
        """Always runs on the thread, as it waits for the disk."""
        await self._on_thread(self._threaded.commit())

    async def rollback(self) -> None:
        """Follows a statement that a cancelled caller had started, and runs even if the caller is cancelled again."""
        if self._on_loop:
            self._direct.rollback()
        else:
            await self._on_thread(self._threaded.rollback())

    async def close(self) -> None:
        self._thread_idle = False
        await self._threaded.close()

    @property
    def _on_loop(self) -> bool:
        return self.brief and self._thread_idle

    async def _on_thread(self, statement: Awaitable[T]) -> T:
        # The thread goes on with a cancelled caller's statement. The next one must queue behind it, and not overtake.
        self._thread_idle = False
        result = await statement
        self._thread_idle = True
        return result


async def all_rows(connection: Connection, sql: str, *values: object) -> Iterable[sqlite3.Row]:
    return await connection.execute_fetchall(sql, values)


async def first_row(connection: Connection, sql: str, *values: object) -> sqlite3.Row | None:
    return next(iter(await connection.execute_fetchall(sql, values)), None)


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
