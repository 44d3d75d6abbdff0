"""Builds the use cases and connects them. Every interface, test and benchmark starts from an `App`."""

import time
from collections.abc import Callable

from bot.service import records
from bot.service.by_hand import contesting
from bot.service.clocks import overtime, running, time_left
from bot.service.disputes import calls
from bot.service.learning import practice
from bot.service.lobby.waits import Waits
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import Caption, Listener
from bot.service.timekeeper import Timekeeper
from bot.service.tournaments import duels
from bot.store.database import Database

# Called in this order after each change to a match, inside its transaction.
LISTENERS: tuple[Listener, ...] = (
    running.follow,
    overtime.follow,
    contesting.post_refusal,
    calls.close_at_the_end,
    practice.reply,
    records.count,
    duels.record,
)
CAPTIONS: tuple[Caption, ...] = (time_left.caption, overtime.caption)


class App:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], float] = time.time,
        on_posts: Callable[[int], None] = lambda match_id: None,
    ) -> None:
        """`on_posts` is called with a match's id once its posts are committed. Until sent, they stay in the outbox."""
        self.matches = MatchService(database, clock, LISTENERS, CAPTIONS, on_posts)
        self.timekeeper = Timekeeper(self.matches)
        self.waits = Waits(self.matches)
