"""Finding library cards. Every query names its server, and none loads more cards than it returns."""

import json
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from bot.store.connection import Connection, all_rows

Status = Literal["draft", "submitted", "sent back", "approved"]
NOBODY = 0  # in place of the author's id, on the row of an approved version


class Version(NamedTuple):
    number: int
    card_id: str
    record: str
    status: Status
    current: bool
    note: str
    author_id: int | None
    author: str
    saved_at: float
    judge: str


_VERSIONS = (
    "SELECT v.number, v.card_id, record, coalesce(status, iif(approved_at, 'approved', 'draft')), status NOT NULL,"
    " coalesce(note, ''), v.author_id, author, saved_at, judge"
    " FROM library_versions v LEFT JOIN library_cards c USING (number)"
)
# A viewer's draft of a card is listed in place of its approved version. ?1 is the server and ?2 the viewer.
_LISTED = (
    "server_id = ?1 AND author_id IN (0, ?2) AND (author_id != 0 OR ?2 = 0"
    " OR card_id NOT IN (SELECT card_id FROM library_cards WHERE server_id = ?1 AND author_id = ?2))"
)


async def _versions(connection: Connection, where: str, *values: object) -> list[Version]:
    rows = await all_rows(connection, f"{_VERSIONS} WHERE {where}", *values)
    return [(found := Version(*row))._replace(current=bool(found.current)) for row in rows]


async def _numbered(connection: Connection, numbers: Sequence[int]) -> list[Version]:
    found = await _versions(connection, "v.number IN (SELECT value FROM json_each(?))", json.dumps(numbers))
    places = {number: place for place, number in enumerate(numbers)}
    return sorted(found, key=lambda version: places[version.number])


async def by_number(connection: Connection, server_id: int, number: int) -> Version | None:
    return next(iter(await _versions(connection, "v.number = ? AND v.server_id = ?", number, server_id)), None)


async def in_use(connection: Connection, server_id: int, author_id: int, card_ids: Collection[str]) -> list[Version]:
    """That author's drafts of these cards or, for NOBODY, their approved versions."""
    where = "c.server_id = ? AND c.author_id = ? AND c.card_id IN (SELECT value FROM json_each(?))"
    return await _versions(connection, where, server_id, author_id, json.dumps(list(card_ids)))


async def titled(
    connection: Connection, server_id: int, user_id: int, titles: Collection[str], numbers: Collection[str], limit: int
) -> list[Version]:
    """The approved cards and the user's drafts that have one of these folded titles or printed numbers."""
    where = (
        "v.number IN (SELECT number FROM library_cards INDEXED BY library_cards_title"
        " WHERE server_id = ?1 AND title IN (SELECT value FROM json_each(?3)) AND author_id IN (0, ?2)"
        " UNION SELECT number FROM library_cards INDEXED BY library_cards_printed WHERE server_id = ?1"
        " AND printed_number != '' AND printed_number IN (SELECT value FROM json_each(?4)) AND author_id IN (0, ?2))"
        " ORDER BY v.number LIMIT ?5"
    )
    return await _versions(connection, where, server_id, user_id, json.dumps([*titles]), json.dumps([*numbers]), limit)


async def suggested(
    connection: Connection, server_id: int, user_id: int, words: Sequence[str], limit: int, personas: bool = False
) -> list[Version]:
    """Cards whose name has a word that begins with each of these. Names that begin with them all come first."""
    index, only = ("personas", " AND terms GLOB ' kind:persona *'") if personas else ("name", "")
    begins = "".join(f" AND instr(name, ?{place})" for place in range(5, 5 + len(words)))
    # Each keystroke asks this, so it reads an index and the versions, and `library_cards` only for a draft.
    query = (
        "SELECT number, card_id, record,"
        " iif(approved, 'approved', (SELECT status FROM library_cards c WHERE c.number = v.number)),"
        " iif(approved, '', (SELECT note FROM library_cards c WHERE c.number = v.number)),"
        " author_id, author, saved_at, judge"
        " FROM (SELECT number, instr(name, ?3) != 1 AS within, author_id = 0 AS approved, name FROM library_cards"
        f" INDEXED BY library_cards_{index} WHERE {_LISTED}{only}{begins} ORDER BY 2, 3, 4 LIMIT ?4)"
        " CROSS JOIN library_versions v USING (number) ORDER BY within, approved, name"
    )
    starts = [f" {word}" for word in words]
    rows = await all_rows(connection, query, server_id, user_id, "".join(starts), limit, *starts)
    return [Version._make((*row[:4], True, *row[4:])) for row in rows]


async def searched(
    connection: Connection, server_id: int, user_id: int, patterns: Sequence[str], offset: int, limit: int
) -> tuple[list[Version], int]:
    """A page, by name, of the cards whose terms fit every glob pattern, and how many do."""
    holds = "".join(f" AND terms GLOB ?{index}" for index in range(3, 3 + len(patterns)))
    # The unary plus keeps SQLite to the table's own order, which is quicker than a lookup for each name.
    query = (
        "SELECT json_group_array(number) FROM"
        f" (SELECT number FROM library_cards NOT INDEXED WHERE {_LISTED}{holds} ORDER BY +name, number)"
    )
    ((found,),) = await all_rows(connection, query, server_id, user_id, *patterns)
    numbers = json.loads(found)
    return await _numbered(connection, numbers[offset : offset + limit]), len(numbers)


async def held(connection: Connection, server_id: int, user_id: int, card_ids: Collection[str]) -> set[str]:
    """Those of these cards that are approved, or that the user has a draft of."""
    query = (
        "SELECT card_id FROM library_cards"
        " WHERE server_id = ? AND author_id IN (0, ?) AND card_id IN (SELECT value FROM json_each(?))"
    )
    return {row[0] for row in await all_rows(connection, query, server_id, user_id, json.dumps([*card_ids]))}


async def titles(connection: Connection, server_id: int, user_id: int) -> list[str]:
    """The folded title of each approved card and each of the user's drafts."""
    query = "SELECT json_group_array(DISTINCT title) FROM library_cards WHERE server_id = ? AND author_id IN (0, ?)"
    ((found,),) = await all_rows(connection, query, server_id, user_id)
    return list(json.loads(found))


async def of_author(connection: Connection, server_id: int, author_id: int) -> list[Version]:
    """All that author's drafts or, for NOBODY, every approved card."""
    return await _versions(connection, "c.server_id = ? AND c.author_id = ? ORDER BY name", server_id, author_id)


async def count(connection: Connection, server_id: int, author_id: int) -> int:
    query = "SELECT count(*) FROM library_cards WHERE server_id = ? AND author_id = ?"
    ((found,),) = await all_rows(connection, query, server_id, author_id)
    return int(found)


async def submitted(connection: Connection, server_id: int, offset: int, limit: int) -> tuple[list[Version], int]:
    query = "SELECT number FROM library_cards WHERE server_id = ? AND status = 'submitted' ORDER BY number"
    numbers = [row[0] for row in await all_rows(connection, query, server_id)]
    return await _numbered(connection, numbers[offset : offset + limit]), len(numbers)


async def history(connection: Connection, server_id: int, user_id: int, card_id: str) -> list[Version]:
    where = "v.server_id = ? AND v.card_id = ? AND (approved_at NOT NULL OR v.author_id = ?) ORDER BY v.number DESC"
    return await _versions(connection, where, server_id, card_id, user_id)


async def every_card(connection: Connection, after: int, limit: int) -> list[tuple[int, int, str]]:
    """For the host's check: the number, server and record of the next cards in use, on any server."""
    query = (
        "SELECT number, c.server_id, record FROM library_cards c JOIN library_versions USING (number)"
        " WHERE number > ? ORDER BY number LIMIT ?"
    )
    return [tuple(row) for row in await all_rows(connection, query, after, limit)]
