"""Judges' verdicts. Their words are in the log; this holds the house ruling that each can be saved as."""

from typing import NamedTuple

from bot.store.connection import Connection, all_rows, first_row

_OF_JUDGE = "(match_id, number) IN (SELECT match_id, number FROM match_entries WHERE judge_id = ?)"
_ERASE = "UPDATE match_verdicts SET title = '', text = '' WHERE "


class StoredVerdict(NamedTuple):
    """A row of `match_verdicts`, which the schema explains."""

    match_id: int
    number: int
    title: str
    text: str
    ruling_id: int | None = None


async def add(connection: Connection, verdict: StoredVerdict) -> None:
    await connection.execute("INSERT INTO match_verdicts VALUES (?, ?, ?, ?, ?)", verdict)


async def given_by(connection: Connection, judge_id: int, match_id: int, number: int) -> StoredVerdict | None:
    query = f"SELECT * FROM match_verdicts WHERE match_id = ? AND number = ? AND {_OF_JUDGE}"
    row = await first_row(connection, query, match_id, number, judge_id)
    return StoredVerdict(*row) if row else None


async def of_judge(connection: Connection, judge_id: int) -> list[StoredVerdict]:
    query = f"SELECT * FROM match_verdicts WHERE {_OF_JUDGE} ORDER BY match_id, number"
    return [StoredVerdict(*row) for row in await all_rows(connection, query, judge_id)]


async def numbers(connection: Connection, match_id: int) -> set[int]:
    """Returns the numbers of the match's entries that are verdicts."""
    query = "SELECT number FROM match_verdicts WHERE match_id = ?"
    return {row[0] for row in await all_rows(connection, query, match_id)}


async def mark_saved(connection: Connection, verdict: StoredVerdict, ruling_id: int) -> None:
    statement = "UPDATE match_verdicts SET ruling_id = ? WHERE match_id = ? AND number = ?"
    await connection.execute(statement, (ruling_id, verdict.match_id, verdict.number))


async def erase_in_match(connection: Connection, match_id: int) -> None:
    await connection.execute(_ERASE + "match_id = ?", (match_id,))


async def erase_by_judge(connection: Connection, judge_id: int) -> None:
    await connection.execute(_ERASE + _OF_JUDGE, (judge_id,))
