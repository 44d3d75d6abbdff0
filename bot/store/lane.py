"""A connection with a thread of its own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self, TypeVar, cast

import aiosqlite

from bot.store.connection import Connection, connect

T = TypeVar("T")


class Lane:
    def __init__(self, threaded: aiosqlite.Connection) -> None:
        self._threaded = threaded
        self.connection: Connection = threaded._conn  # for the loop, while the thread has nothing to do

    @classmethod
    async def open(cls, path: Path, *, write: bool) -> Self:
        return cls(await aiosqlite.Connection(partial(connect, path, write=write), iter_chunk_size=64))

    async def run(self, work: Callable[[Connection], T]) -> T:
        # aiosqlite's public calls make a hop for each statement; this is the queue beneath them.
        return cast(T, await self._threaded._execute(work, self.connection))  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        await self._threaded.close()
