"""A match's entries: its start, each move with the events that it made, and notes for the log."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.engine import Action, Event, Seat, State, log, restore
from bot.store.connection import Connection
from bot.store.matches.encoding import Unreadable, pack, unpack
from bot.store.matches.rows import Player

Kind = Literal["start", "move", "note"]


class Entry(NamedTuple):
    number: int
    kind: Kind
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


class Line(NamedTuple):
    """A line of the log, with `{A}` and `{B}` where the players' names go."""

    text: str
    undone: bool = False


def append(
    connection: Connection,
    match_id: int,
    number: int,
    kind: Kind,
    now: float,
    events: Iterable[Event],
    actions: Iterable[Action] = (),
    seat: Seat | None = None,
    judge: Player | None = None,
) -> None:
    connection.execute(
        "INSERT INTO match_entries VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?)",
        (match_id, number, kind, seat, now, *(judge or (None, "")), pack(tuple(actions)), pack(tuple(events))),
    )


def since(connection: Connection, match_id: int, first: int = 0) -> list[Entry]:
    rows = connection.execute(
        "SELECT number, kind, seat, undone, judge_name, actions, events FROM match_entries"
        " WHERE match_id = ? AND number >= ? ORDER BY number",
        (match_id, first),
    )
    return [Entry(*row) for row in rows.fetchall()]


def last_move(connection: Connection, match_id: int, seat: Seat) -> int | None:
    """The number of that seat's latest move that still stands."""
    row = connection.execute(
        "SELECT number FROM match_entries WHERE match_id = ? AND seat = ? AND NOT undone ORDER BY number DESC LIMIT 1",
        (match_id, seat),
    ).fetchone()
    return row[0] if row else None


def take_back(connection: Connection, match_id: int, first: int) -> None:
    connection.execute(
        "UPDATE match_entries SET undone = 1 WHERE match_id = ? AND number >= ? AND kind = 'move'", (match_id, first)
    )


def state_after(entries: list[Entry]) -> State:
    """The state that a match's entries, from its first, lead to."""
    if [entry.number for entry in entries] != list(range(1, len(entries) + 1)):
        raise Unreadable
    try:
        return restore(event for entry in entries if not entry.undone for event in entry.events)
    except (ValueError, LookupError, StopIteration) as error:
        raise Unreadable from error


def lines(entries: Iterable[Entry], seat: Seat | None) -> list[Line]:
    """What that seat, or a spectator, may read. What was undone stays, so what was shown once can be read again."""
    found = []
    for entry in entries:
        try:
            texts = [said.text for said in log(entry.events, seat)]
        except Unreadable:
            texts = ["(Part of the log cannot be read.)"]
        if entry.judge_name:
            texts = [f"Judge {entry.judge_name}: {text}" for text in texts[:1]] + texts[1:]
        found += [Line(text, bool(entry.undone)) for text in texts]
    return found
