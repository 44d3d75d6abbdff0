"""All that a process does about time without being asked. Only the matches whose time has come are read."""

import logging
from collections.abc import Callable

from bot.service.clocks import reminders, running, time_left
from bot.service.clocks.heartbeat import Heartbeat
from bot.service.clocks.limits import HOUR
from bot.service.disputes import calls
from bot.service.matches.match_service import MatchService
from bot.store import clocks, judge_calls
from bot.store.connection import StorageError

log = logging.getLogger(__name__)

# After a long outage many are due together, and the next heartbeat must not wait for them all.
MOST_AT_ONCE = 200

# Each waker looks again inside its transaction, as another process may have been first.
_ALARMS = ((judge_calls.due, calls.lapse, judge_calls.put_off), (clocks.due, reminders.wake, clocks.put_off))


class Timekeeper:
    def __init__(self, hall: MatchService) -> None:
        self.heartbeat = Heartbeat(hall.database, hall.clock)
        self._hall = hall
        hall.hooks += [running.follow, calls.close_at_the_end]
        hall.captions.append(time_left.caption)

    async def tick(self, shard_count: int, serves: Callable[[int | None], bool]) -> None:
        hall = self._hall
        await self.heartbeat.beat(shard_count)
        for due, wake, put_off in _ALARMS:
            mine = [match for match, server in await hall.database.read(due, hall.clock()) if serves(server)]
            for match_id in mine[:MOST_AT_ONCE]:
                try:
                    await hall.change(match_id, wake)
                except StorageError:
                    raise
                except Exception as error:  # one damaged match must not silence the rest
                    log.warning("Could not keep a match's time: %r", error, extra={"match": match_id})
                    await hall.database.write(put_off, match_id, hall.clock() + HOUR)
