"""Writing a server's house rulings, and handing them to the judge as passages."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.errors import UserError
from bot.judge.answer import Passage
from bot.store import house_rulings, questions
from bot.store.connection import Connection
from bot.store.database import Database
from bot.store.house_rulings import Author, HouseRuling
from bot.text import fold

MAX_RULINGS = 200
MAX_TITLE = 80
MAX_TEXT = 1500


async def rulings_of(database: Database, server_id: int | None) -> tuple[Passage, ...]:
    return () if server_id is None else await database.read(passages_of, server_id)


async def passages_of(connection: Connection, server_id: int) -> tuple[Passage, ...]:
    return tuple(map(as_passage, await house_rulings.of_server(connection, server_id)))


async def find_ruling(database: Database, server_id: int, wanted: str) -> Passage:
    return as_passage(_find(await database.read(house_rulings.of_server, server_id), wanted))


async def by_id(connection: Connection, server_id: int, ruling_id: int) -> Passage:
    return as_passage(_find(await house_rulings.of_server(connection, server_id), _id(ruling_id)))


async def add_ruling(database: Database, server_id: int, title: str, text: str, author: Author, now: float) -> Passage:
    return as_passage(await database.write(add, server_id, title, text, author, now))


async def add(connection: Connection, server_id: int, title: str, text: str, author: Author, now: float) -> HouseRuling:
    """Like `add_ruling`, in a transaction that is under way."""
    others = await house_rulings.of_server(connection, server_id)
    if len(others) >= MAX_RULINGS:
        raise UserError(f"A server can have {MAX_RULINGS} house rulings. Remove one with `/ruling remove` first.")
    return await house_rulings.add(connection, server_id, *_checked(title, text, others), author, now)


async def edit_ruling(
    database: Database, server_id: int, wanted: str, title: str | None, text: str | None, author: Author, now: float
) -> Passage:
    """None leaves that part as it is. Whoever changes a ruling becomes its author."""
    async with database.writing() as connection:
        rulings = await house_rulings.of_server(connection, server_id)
        old = _find(rulings, wanted)
        rulings.remove(old)
        wording = _checked(old.title if title is None else title, old.text if text is None else text, rulings)
        if wording == (old.title, old.text):
            return as_passage(old)
        return as_passage(await house_rulings.rewrite(connection, old.id, *wording, author, now))


async def remove_ruling(database: Database, server_id: int, wanted: str) -> Passage:
    async with database.writing() as connection:
        ruling = _find(await house_rulings.of_server(connection, server_id), wanted)
        await house_rulings.remove(connection, ruling.id)
        await questions.unlink_answer(connection, server_id, _id(ruling.id))
        return as_passage(ruling)


def _find(rulings: Sequence[HouseRuling], wanted: str) -> HouseRuling:
    """Finds a ruling by its id or its whole title: a near miss must not edit or remove the wrong one."""
    matches = [ruling for ruling in rulings if _id(ruling.id) == wanted]
    matches += [ruling for ruling in rulings if fold(ruling.title) == fold(wanted)]
    if not matches:
        raise UserError("This server has no such house ruling. Pick one from the list as you type.")
    return matches[0]


def _checked(title: str, text: str, others: Sequence[HouseRuling]) -> tuple[str, str]:
    title, text = " ".join(title.split()), text.strip()
    if not fold(title) or not fold(text):
        raise UserError("A house ruling needs words in both its title and its text.")
    if len(title) > MAX_TITLE or len(text) > MAX_TEXT:
        raise UserError(f"A title can have {MAX_TITLE} characters and a text {MAX_TEXT:,}. Shorten it, or make two.")
    if any(fold(other.title) == fold(title) for other in others):
        raise UserError(f"There is already a house ruling called “{title}”. Change it with `/ruling edit`.")
    return title, text


def _id(ruling_id: int) -> str:
    return f"house:{ruling_id}"


def as_passage(ruling: HouseRuling) -> Passage:
    day = datetime.fromtimestamp(ruling.written_at, UTC)
    source = f"By {ruling.author or 'a former judge'}, {day.day} {day:%B %Y}"
    return Passage(_id(ruling.id), "house", ruling.title, ruling.text, source)
