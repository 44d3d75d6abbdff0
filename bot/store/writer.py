"""A process's writes, in the order in which they were asked for. Brief ones that wait together share a commit."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.store.connection import Connection, StorageError, explained, savepoint, wait_for_locks
from bot.store.lane import Lane

T = TypeVar("T")

# Short enough that the refusal still reaches Discord within its 3 seconds.
LOCK_WAIT = 2.0
# The loop, and any other process that writes, waits for a whole group.
_MOST_IN_A_GROUP = 24


@dataclass
class _Write:
    work: Callable[[Connection], Any]
    brief: bool
    deadline: float  # for the lock. Time in the queue counts, or writers behind a held lock would each wait in turn
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def tell(self) -> None:
        if self.answer.cancelled():
            return
        if self.error is None:
            self.answer.set_result(self.result)
        else:
            self.answer.set_exception(self.error)


class Writer:
    """Nobody is told anything before the commit, since a result or a refusal may rest on another's change."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._queue = deque[_Write]()
        self._working: asyncio.Task[None] | None = None
        wait_for_locks(lane.connection, 0)

    def ask(self, work: Callable[[Connection], T], *, brief: bool) -> asyncio.Future[T]:
        answer = asyncio.get_running_loop().create_future()
        self._queue.append(_Write(work, brief, time.perf_counter() + LOCK_WAIT, answer))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_off())
        return answer

    async def close(self) -> None:
        if self._working:
            await asyncio.wait([self._working])
        await self._lane.close()

    async def _work_off(self) -> None:
        while self._queue:
            group = [self._queue.popleft()]
            try:
                with explained():
                    await self._begin(group[0].deadline)
                    await self._carry_out(group)
            except Exception as error:
                with suppress(Exception):  # the first failure is the one to tell
                    self._lane.connection.rollback()
                for write in group:
                    write.error = error
            for write in group:
                write.tell()
            if self._queue:
                await asyncio.sleep(0)  # their answers go out before the next group starts

    async def _begin(self, deadline: float) -> None:
        try:
            _lock(self._lane.connection)
        except StorageError as error:
            if not error.busy:
                raise
            await self._lane.run(lambda connection: _wait_and_lock(connection, deadline))

    async def _carry_out(self, group: list[_Write]) -> None:
        """Adds to `group` those that join it. An exception is for all of them."""
        connection, first, queue = self._lane.connection, group[0], self._queue
        if not first.brief:
            first.result = await self._lane.run(first.work)
        elif not (queue and queue[0].brief):
            first.result = first.work(connection)
        else:
            _run_apart(connection, first)
            while queue and queue[0].brief and len(group) < _MOST_IN_A_GROUP:
                group.append(queue.popleft())
                _run_apart(connection, group[-1])
        await self._lane.run(Connection.commit)


def _lock(connection: Connection) -> None:
    with explained():
        connection.execute("BEGIN IMMEDIATE")


def _wait_and_lock(connection: Connection, deadline: float) -> None:
    wait_for_locks(connection, max(0.05, deadline - time.perf_counter()))
    try:
        _lock(connection)
    finally:
        wait_for_locks(connection, 0)


def _run_apart(connection: Connection, write: _Write) -> None:
    """Its failure takes back its own part alone, unless it is the database that failed."""
    try:
        with savepoint(connection):
            write.result = write.work(connection)
    except StorageError:
        raise
    except Exception as error:
        write.error = error
    if not connection.in_transaction:
        raise RuntimeError("A write ended the transaction that it shared") from write.error
