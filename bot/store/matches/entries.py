"""A match's entries: its start, each move with the events that it made, and notes for the log."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.engine import Action, Event, Said, Seat, State, log, restore
from bot.store.connection import Connection, all_rows, first_row
from bot.store.matches.encoding import Unreadable, pack, unpack
from bot.store.matches.rows import Match, Participant

EntryKind = Literal["start", "move", "note"]


class MatchEntry(NamedTuple):
    number: int
    kind: EntryKind
    seat: Seat | None
    undone: bool
    judge_name: str
    packed_actions: bytes
    packed_events: bytes

    @property
    def actions(self) -> tuple[Action, ...]:
        actions: tuple[Action, ...] = unpack(self.packed_actions, tuple[Action, ...])
        return actions

    @property
    def events(self) -> tuple[Event, ...]:
        events: tuple[Event, ...] = unpack(self.packed_events, tuple[Event, ...])
        return events


class LogLine(NamedTuple):
    """A line of the log, with `{A}` and `{B}` where the players' names go."""

    text: str
    undone: bool = False
    routine: bool = False

    @property
    def marked_text(self) -> str:
        return f"(undone) {self.text}" if self.undone else self.text


async def append(
    connection: Connection,
    match: Match,
    kind: EntryKind,
    now: float,
    events: Iterable[Event],
    actions: Iterable[Action] = (),
    seat: Seat | None = None,
    judge: Participant | None = None,
) -> None:
    statement = "INSERT INTO match_entries VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?)"
    packed = pack(tuple(actions)), pack(tuple(events))
    await connection.execute(statement, (match.id, match.entries, kind, seat, now, *(judge or (None, "")), *packed))


async def since(connection: Connection, match_id: int, first: int = 0) -> list[MatchEntry]:
    query = (
        "SELECT number, kind, seat, undone, judge_name, actions, events FROM match_entries"
        " WHERE match_id = ? AND number >= ? ORDER BY number"
    )
    rows = await all_rows(connection, query, match_id, first)
    return [MatchEntry(*row) for row in rows]


async def times(connection: Connection, match_id: int) -> list[float]:
    """Returns when each entry was made."""
    query = "SELECT made_at FROM match_entries WHERE match_id = ? ORDER BY number"
    return [row[0] for row in await all_rows(connection, query, match_id)]


async def last_move(connection: Connection, match_id: int, seat: Seat) -> int | None:
    """Returns the number of the seat's latest move that has not been undone."""
    row = await first_row(
        connection,
        "SELECT number FROM match_entries WHERE match_id = ? AND seat = ? AND NOT undone ORDER BY number DESC LIMIT 1",
        match_id,
        seat,
    )
    return row[0] if row else None


async def take_back(connection: Connection, match_id: int, first: int) -> None:
    statement = "UPDATE match_entries SET undone = 1 WHERE match_id = ? AND number >= ? AND kind = 'move'"
    await connection.execute(statement, (match_id, first))


def state_after(entries: list[MatchEntry]) -> State:
    """Replays all of a match's entries, and returns the state that they lead to."""
    if [entry.number for entry in entries] != list(range(1, len(entries) + 1)):
        raise Unreadable
    try:
        return restore(event for entry in entries if not entry.undone for event in entry.events)
    except (ValueError, LookupError, StopIteration) as error:
        raise Unreadable from error


def lines(entries: Iterable[MatchEntry], seat: Seat | None) -> list[LogLine]:
    """Returns the log lines that a seat, or a spectator, may read. Undone moves stay in it, marked."""
    found = []
    for entry in entries:
        try:
            said = list(log(entry.events, seat))
        except Unreadable:
            said = [Said("(Part of the log cannot be read.)")]
        if entry.judge_name and said:
            said[0] = Said(f"Judge {entry.judge_name}: {said[0].text}")
        found += [LogLine(line.text, bool(entry.undone), line.routine) for line in said]
    return found
