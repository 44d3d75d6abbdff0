"""The periodic work: the heartbeat, reminders, lapsing calls and tournaments. Only those that are due are read."""

import logging
from collections.abc import Callable

from bot.service.clocks import reminders
from bot.service.clocks.heartbeat import Heartbeat
from bot.service.clocks.limits import HOUR
from bot.service.disputes import calls
from bot.service.matches.match_service import MatchService
from bot.service.tournaments import advancing
from bot.store import clocks, judge_calls
from bot.store.errors import StorageError

log = logging.getLogger(__name__)

# After a long outage many are due together, and the next heartbeat must not wait for them all.
MOST_AT_ONCE = 200

# For calls and clocks: which are due, what to do about one, and how to put it off. The second looks again inside its
# transaction, as another process may have been first.
_ALARMS = ((judge_calls.due, calls.lapse, judge_calls.put_off), (clocks.due, reminders.wake, clocks.put_off))


class Timekeeper:
    def __init__(self, matches: MatchService) -> None:
        self.heartbeat = Heartbeat(matches.database, matches.clock)
        self._matches = matches

    async def tick(self, shard_count: int, serves: Callable[[int | None], bool]) -> None:
        matches = self._matches
        await self.heartbeat.beat(shard_count)
        for due, wake, put_off in _ALARMS:
            mine = [match for match, server in await matches.database.read(due, matches.clock()) if serves(server)]
            for match_id in mine[:MOST_AT_ONCE]:
                try:
                    async with matches.change(match_id) as tx:
                        await wake(tx)
                except StorageError:
                    raise
                except Exception as error:  # one damaged match must not silence the rest
                    log.warning("Could not keep a match's time: %r", error, extra={"match": match_id})
                    await matches.database.write(put_off, match_id, matches.clock() + HOUR)
        await advancing.advance_due(matches, serves)
