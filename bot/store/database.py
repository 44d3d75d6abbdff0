"""The open database: one connection that writes, behind a lock, and a few that read."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from bot.store import migrations
from bot.store.connection import Connection
from bot.store.errors import DatabaseBusy, StorageError, explained
from bot.store.opening import connect, connect_again

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], Awaitable[T]]

# How long a write waits for another process. The refusal must still reach Discord within its 3 seconds.
LOCK_WAIT = 2.0
_LEAST_LOCK_WAIT = 0.05
_LOCK_POLL = 0.002
_READERS = 3
# More than a move writes. On a full disk a smaller write can still find room inside the files.
_TRIAL_BYTES = 256_000


class Database:
    def __init__(self, writer: Connection, readers: Sequence[Connection]) -> None:
        self._writer, self._write_lock = writer, asyncio.Lock()
        self._write_failed = False
        self._idle_readers = asyncio.Queue[Connection]()
        for reader in readers:
            self._idle_readers.put_nowait(reader)

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Opens the database, which is created or migrated if need be."""
        with closing(await asyncio.to_thread(connect, path)), explained():
            async with AsyncExitStack() as opened:
                connections = []
                # The writer does its own waiting for another process's lock, in `_begin_writing`.
                for role in ["busy_timeout = 0"] + ["query_only = ON"] * _READERS:
                    connections.append(await Connection.of(await asyncio.to_thread(connect_again, path, role)))
                    opened.push_async_callback(connections[-1].close)
                opened.pop_all()
        return cls(connections[0], connections[1:])

    @classmethod
    @asynccontextmanager
    async def opened(cls, path: Path) -> AsyncIterator[Self]:
        database = await cls.open(path)
        try:
            yield database
        finally:
            await database.close()

    async def close(self) -> None:
        """Closes the database once the transactions that were already asked for have ended."""
        async with self._write_lock:
            await self._writer.close()
        for _ in range(_READERS):
            reader = await self._idle_readers.get()
            await reader.close()
            self._idle_readers.put_nowait(reader)  # so that a later read fails, and does not wait for ever

    @asynccontextmanager
    async def writing(self, *, brief: bool = False) -> AsyncIterator[Connection]:
        """A transaction that is on disk when the block ends. Every other write waits for it, so keep it short.

        A `brief` one promises to touch only a few rows, through an index. Only its commit leaves the event loop.
        """
        # Time in the queue counts, or writers behind another process's lock would each wait in turn.
        deadline = time.perf_counter() + LOCK_WAIT
        try:
            async with self._write_lock:
                self._writer.brief = brief
                with explained():
                    try:
                        await self._begin_writing(max(deadline, time.perf_counter() + _LEAST_LOCK_WAIT))
                        yield self._writer
                        await self._writer.commit()
                    except BaseException:
                        await self._writer.rollback()
                        raise
        except StorageError:
            self._write_failed = True
            raise

    @asynccontextmanager
    async def reading(self, *, brief: bool = False) -> AsyncIterator[Connection]:
        """One snapshot of what is committed. It cannot write, and never waits for a writer. `brief` is as above."""
        reader = await self._idle_readers.get()
        reader.brief = brief
        try:
            with explained():
                try:
                    await reader.execute("BEGIN")
                    yield reader
                finally:
                    await reader.rollback()
        finally:
            self._idle_readers.put_nowait(reader)

    async def write(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.writing() as connection:
            return await query(connection, *args, **kwargs)

    async def read(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.reading() as connection:
            return await query(connection, *args, **kwargs)

    async def check(self) -> None:
        """Raises UserError unless the database has a schema that this version knows, and takes a write."""
        async with self.reading() as connection:
            (header,) = await connection.execute_fetchall(migrations.HEADER)
        migrations.version_in(header, "The database")
        size = _TRIAL_BYTES if self._write_failed else 1
        # No application has the id -1. The row is committed, as SQLite need not write anything before that.
        async with self.writing() as connection:
            await connection.execute("INSERT OR REPLACE INTO command_sync VALUES (-1, hex(randomblob(? / 2)))", (size,))
        async with self.writing() as connection:
            await connection.execute("DELETE FROM command_sync WHERE application_id = -1")
            if size == _TRIAL_BYTES:
                self._write_failed = False

    async def _begin_writing(self, deadline: float) -> None:
        while True:
            try:
                with explained():
                    await self._writer.execute("BEGIN IMMEDIATE")
                return
            except DatabaseBusy:
                if time.perf_counter() >= deadline:
                    raise
            await asyncio.sleep(_LOCK_POLL)
