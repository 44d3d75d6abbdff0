"""Questions that the judge missed wait here until one of the server's judges links them to their answer."""

from bot.errors import UserError
from bot.judge.answer import MAX_QUERY, Passage
from bot.judge.entries import Rulebook, RuleEntry
from bot.service.house_rulings import passages_of
from bot.store import questions
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.questions import Linked, Queued
from bot.text import fold

MAX_QUEUED = 100
MAX_QUEUED_EACH = 10
MAX_LINKS = 500


async def queue_question(database: Database, server_id: int, text: str, shown: str, asker_id: int, now: float) -> None:
    """Past a cap the oldest question makes way: first the asker's own, so that nobody can flush the queue."""

    def queue(connection: Connection) -> None:
        questions.enqueue(connection, server_id, text, shown, asker_id, now)
        waiting = questions.queued(connection, server_id)
        own = [question for question in waiting if question.asker_id == asker_id]
        for question in own[:-MAX_QUEUED_EACH] or waiting[:-MAX_QUEUED]:
            questions.dequeue(connection, server_id, question.text)

    await database.write(queue)


async def waiting_questions(database: Database, server_id: int) -> list[Queued]:
    return await database.read(questions.queued, server_id)


async def linked_questions(database: Database, server_id: int) -> list[Linked]:
    return await database.read(questions.linked, server_id)


def reference(question: Queued | Linked) -> str:
    """Stands for a question where its text would not fit."""
    return f"{'queued' if isinstance(question, Queued) else 'linked'}:{question.id}"


async def dismiss_question(database: Database, server_id: int, question_id: int) -> None:
    def dismiss(connection: Connection) -> None:
        for question in questions.queued(connection, server_id):
            if question.id == question_id:
                questions.dequeue(connection, server_id, question.text)

    await database.write(dismiss)


async def link_question(
    database: Database, rulebook: Rulebook, server_id: int, question: str, answer: str
) -> tuple[str, RuleEntry | Passage]:
    """`question` is a reference or new words; `answer` is the id or whole title of an entry or a house ruling."""

    def link(connection: Connection) -> tuple[str, RuleEntry | Passage]:
        text = _wording(connection, server_id, question)
        answers: list[RuleEntry | Passage] = [*passages_of(connection, server_id), *rulebook]
        found = [one for one in answers if one.id == answer] + [a for a in answers if fold(a.title) == fold(answer)]
        if not found:
            raise UserError("There is no such entry or house ruling. Pick one from the list as you type.")
        if sum(fold(other.text) != fold(text) for other in questions.linked(connection, server_id)) >= MAX_LINKS:
            raise UserError(f"A server can have {MAX_LINKS} linked questions. Free one with `/ruling unlink` first.")
        questions.link(connection, server_id, text, found[0].id)
        questions.dequeue(connection, server_id, text)
        return text, found[0]

    return await database.write(link)


async def unlink_question(database: Database, server_id: int, question: str) -> str:
    def unlink(connection: Connection) -> str:
        for link in questions.linked(connection, server_id):
            if question == reference(link) or fold(question) == fold(link.text):
                questions.unlink(connection, link.id)
                return link.text
        raise UserError("That question is not linked here. Pick one from the list as you type.")

    return await database.write(unlink)


def _wording(connection: Connection, server_id: int, question: str) -> str:
    if question.startswith("queued:"):
        for waiting in questions.queued(connection, server_id):
            if reference(waiting) == question:
                return waiting.text
        raise UserError("That question has left the queue, so nothing was changed. See `/ruling queue`.")
    if not fold(question) or len(question) > MAX_QUERY:
        raise UserError(f"A question needs words, and at most {MAX_QUERY} characters.")
    return " ".join(question.split())
