"""The judge for one channel: it adds the server's format, house rulings and links, and runs off the event loop."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import UserError
from bot.judge.answer import Answer, ChangeList, EntryResult, Passage, Result
from bot.judge.entries import Rulebook, RuleEntry
from bot.judge.judge import Judge
from bot.service.ask import JudgeReply, reply_to
from bot.service.house_rulings import rulings_of
from bot.service.matches.finding import channel_format
from bot.service.question_queue import linked_questions
from bot.service.servers import server_settings
from bot.settings import Settings
from bot.store.database import Database

T = TypeVar("T")

# Its own threads: questions that wait for the model to load must not hold up the drawing of boards.
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="judge")


@dataclass(frozen=True)
class ChannelJudge:
    """The judge as one channel sees it. `server_id` is None wherever the bot is not a member."""

    judge: Judge
    database: Database
    settings: Settings
    server_id: int | None
    channel_id: int | None

    @property
    def rulebook(self) -> Rulebook:
        return self.judge.rulebook

    async def format(self) -> str:
        """The format of the channel's match, else the server's."""
        playing = await self.database.read(channel_format, self.channel_id) if self.channel_id else None
        return playing or (await server_settings(self.database, self.server_id)).format

    async def house(self) -> tuple[Passage, ...]:
        return await rulings_of(self.database, self.server_id)

    async def reply_to(self, query: str, format: str, picks: Mapping[str, int] | None = None) -> JudgeReply:
        house, links = await self.house(), await self._links()
        return await _in_thread(lambda: reply_to(query, format, self.judge, self.settings, house, links, picks))

    async def ask(self, query: str, format: str | None) -> Answer:
        """The rules that fit a query, with no look at the cards."""
        house, links = await self.house(), await self._links()
        return await _in_thread(lambda: self.judge.ask(query, format, house=house, links=links))

    async def suggest(self, typed: str) -> list[RuleEntry | Passage]:
        return self.judge.suggest(typed, None if typed else await self.format(), house=await self.house())

    async def official(self, result: Result) -> Passage | None:
        if not isinstance(result, EntryResult):
            return None
        return await _in_thread(lambda: self.judge.official(result.entry, result.point))

    async def overrides(self, entry_id: str, format: str = "", question: str = "") -> tuple[Passage, ...]:
        """The house rulings and later updates that bear on an entry, by default in the channel's format."""
        format, house = format or await self.format(), await self.house()
        return await _in_thread(lambda: self.judge.overrides(entry_id, format, house=house, query=question))

    async def changes(self, version: str) -> ChangeList:
        format = await self.format()
        return await _in_thread(lambda: self.judge.changes(version, format))

    async def open(self, result_id: str, point: int | None = None, format: str = "", question: str = "") -> Result:
        """The result with this id, as it now reads."""
        if entry := self.rulebook.get(result_id):
            point = point if point is not None and point < len(entry.points) else None
            return EntryResult(entry, point, await self.overrides(entry.id, format, question))
        found = (await self.ask(result_id, None)).results if result_id.startswith("doc:") else await self.house()
        for passage in found:
            if passage.id == result_id:
                return passage
        raise UserError("That text has been removed or replaced. Ask again with `/rule`.")

    async def _links(self) -> dict[str, str]:
        linked = [] if self.server_id is None else await linked_questions(self.database, self.server_id)
        return {link.text: link.answer_id for link in linked}


async def _in_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work)
