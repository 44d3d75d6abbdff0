"""The database as the event loop uses it. A transaction is a plain function of a connection.

So it can never be left open across an `await`, and it finishes even if its caller is cancelled. Reads have their own
connections: they see only what is committed and never wait for a writer.

Work of any length runs on a thread. Work that is known to be brief, such as a move, runs on the loop itself: SQLite
gives up Python's lock at every statement, and under load a thread spends longer winning it back than working.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from bot.store.connection import Connection, StorageError, connect, transaction, wait_for_locks
from bot.store.lane import Lane
from bot.store.writer import Writer

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, writer: Writer, reader: Lane, brief_reader: Connection, closers: AsyncExitStack) -> None:
        self._writer, self._reader, self._brief_reader, self._closers = writer, reader, brief_reader, closers

    @classmethod
    async def open(cls, path: Path) -> Self:
        async with AsyncExitStack() as closers:
            # Refusals come from here: aiosqlite's thread prints a traceback if the loop ends after a failed connect.
            brief_reader = await asyncio.to_thread(connect, path, write=False)
            closers.callback(brief_reader.close)
            wait_for_locks(brief_reader, 0)
            reader = await Lane.open(path, write=False)
            closers.push_async_callback(reader.close)
            writer = Writer(await Lane.open(path, write=True))
            closers.push_async_callback(writer.close)
            return cls(writer, reader, brief_reader, closers.pop_all())

    async def close(self) -> None:
        """Finishes the transactions already asked for."""
        await self._closers.aclose()

    async def write(self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work(connection, ...)` as one transaction, which is on disk when this returns."""
        return await self._writer.ask(_bound(work, *args, **kwargs), brief=False)

    async def write_briefly(self, work: Callable[[Connection], T]) -> T:
        """As `write`, for work on one match. It holds up the loop, but not while it waits for the disk."""
        return await self._writer.ask(_bound(work), brief=True)

    async def read(self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work(connection, ...)` on one snapshot of what is committed. It cannot write."""

        def run(connection: Connection) -> T:
            with transaction(connection, write=False):
                return work(connection, *args, **kwargs)

        return await self._reader.run(_bound(run))

    async def read_briefly(self, work: Callable[[Connection], T]) -> T:
        """As `read`, for a few rows. It holds up the loop."""
        try:
            with transaction(self._brief_reader, write=False):
                return work(self._brief_reader)
        except StorageError as error:
            if not error.busy:
                raise
        return await self.read(work)  # another process is recovering the log after a crash


def _bound(
    work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> Callable[[Connection], T]:
    """The work with its arguments, and failing only in ways that a future can carry."""

    def run(connection: Connection) -> T:
        try:
            return work(connection, *args, **kwargs)
        except StopIteration as error:  # a future refuses it, and would then never finish
            raise RuntimeError("A transaction raised StopIteration") from error

    return run
