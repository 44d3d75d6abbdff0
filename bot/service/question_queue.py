"""Questions that the judge missed wait here until one of the server's judges links them to their answer."""

from bot.errors import UserError
from bot.judge.answer import MAX_QUERY, Passage
from bot.judge.entries import Rulebook, RuleEntry
from bot.service.house_rulings import passages_of
from bot.service.opponents import live_opponents
from bot.store import questions
from bot.store.database import Database
from bot.store.questions import LinkedQuestion, QueuedQuestion
from bot.text import fold

MAX_QUEUED = 100
MAX_QUEUED_EACH = 10
MAX_LINKS = 500


async def queue_question(database: Database, server_id: int, text: str, shown: str, asker_id: int, now: float) -> None:
    """Past a cap the oldest question makes way: first the asker's own, so that nobody can flush the queue."""
    async with database.writing() as connection:
        await questions.enqueue(connection, server_id, text, shown, asker_id, now)
        waiting = await questions.queued(connection, server_id)
        own = [question for question in waiting if question.asker_id == asker_id]
        for question in own[:-MAX_QUEUED_EACH] or waiting[:-MAX_QUEUED]:
            await questions.dequeue(connection, server_id, question.text)


async def waiting_questions(database: Database, server_id: int, judge_id: int | None = None) -> list[QueuedQuestion]:
    """Leaves out those of anyone whom that judge is playing, as a question can give away a hand."""
    opponents = await live_opponents(database, judge_id) if judge_id else set()
    return [one for one in await database.read(questions.queued, server_id) if one.asker_id not in opponents]


async def linked_questions(database: Database, server_id: int) -> list[LinkedQuestion]:
    return await database.read(questions.linked, server_id)


def reference(question: QueuedQuestion | LinkedQuestion) -> str:
    """Stands for a question where its text would not fit."""
    return f"{'queued' if isinstance(question, QueuedQuestion) else 'linked'}:{question.id}"


async def dismiss_question(database: Database, server_id: int, question_id: int) -> None:
    async with database.writing() as connection:
        for question in await questions.queued(connection, server_id):
            if question.id == question_id:
                await questions.dequeue(connection, server_id, question.text)


async def link_question(
    database: Database, rulebook: Rulebook, server_id: int, question: str, answer: str, judge_id: int | None = None
) -> tuple[str, RuleEntry | Passage]:
    """`question` is a reference or new words; `answer` is the id or whole title of an entry or a house ruling."""
    text = _wording(question, await waiting_questions(database, server_id, judge_id))
    async with database.writing() as connection:
        answers: list[RuleEntry | Passage] = [*await passages_of(connection, server_id), *rulebook]
        found = [one for one in answers if one.id == answer] + [a for a in answers if fold(a.title) == fold(answer)]
        if not found:
            raise UserError("There is no such entry or house ruling. Pick one from the list as you type.")
        if sum(fold(other.text) != fold(text) for other in await questions.linked(connection, server_id)) >= MAX_LINKS:
            raise UserError(f"A server can have {MAX_LINKS} linked questions. Free one with `/ruling unlink` first.")
        await questions.link(connection, server_id, text, found[0].id)
        await questions.dequeue(connection, server_id, text)
        return text, found[0]


async def unlink_question(database: Database, server_id: int, question: str) -> str:
    async with database.writing() as connection:
        for link in await questions.linked(connection, server_id):
            if question == reference(link) or fold(question) == fold(link.text):
                await questions.unlink(connection, link.id)
                return link.text
        raise UserError("That question is not linked here. Pick one from the list as you type.")


def _wording(question: str, queued: list[QueuedQuestion]) -> str:
    if question.startswith("queued:"):
        for waiting in queued:
            if reference(waiting) == question:
                return waiting.text
        raise UserError("That question has left the queue, so nothing was changed. See `/ruling queue`.")
    if not fold(question) or len(question) > MAX_QUERY:
        raise UserError(f"A question needs words, and at most {MAX_QUERY} characters.")
    return " ".join(question.split())
