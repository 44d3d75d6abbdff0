"""A results file as a history. A row that the others contradict is refused by its number."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, cast

from bot.pairing import MAX_PLAYERS, Contradiction, History, Played, Result, System
from bot.pairing.history import LOSSES_TO_GO_OUT, check
from bot.service.results_file.gaps import gaps
from bot.service.results_file.rows import ResultRow, read_rows, row_error


class Results(NamedTuple):
    history: History
    notes: list[str]  # What was assumed, where the file could mean something else.


def read_results(data: bytes, system: System) -> Results:
    rows = read_rows(data)
    entries = _entries(rows)
    rows = list(_with_entered_names([row for row in rows if row.result], entries))
    drops = _drops(rows)
    results = [row for row in rows if row.result not in ("drop", "absent")]
    played = [Played(row.round, row.player, row.opponent or None, cast(Result, row.result)) for row in results]
    history = History(tuple(entries), tuple(played), {player: row.round for player, row in drops.items()})
    try:
        check(history, system)
    except Contradiction as error:
        # By identity, as a row may be there twice.
        numbers = {id(match): row.number for match, row in zip(played, results, strict=True)}
        other = f" See also row {numbers[id(error.earlier)]}." if error.earlier else ""
        raise row_error(numbers[id(error.match)], f"{error}{other}") from error

    listed = _listed(rows, results, entries)
    last = history.next_round - 1
    entered_late = {player for player, number in entries.items() if results and number > results[0].number}
    for round, players in gaps(history, system, listed, entered_late):
        raise row_error(
            listed[players[0]].get(round - 1, entries[players[0]]),
            f"Round {round} has no row for {' or '.join(players[:2])}. "
            "Add the match or the bye, or a row with the result “drop” or “absent”.",
        )
    firsts = {player: min(listed[player], default=last + 1) for player in entries if system not in LOSSES_TO_GO_OUT}
    late = {player: first for player, first in firsts.items() if first > 1}
    notes = [f"{p} has no row before round {first}, and is taken for a late entry." for p, first in late.items()]
    notes += [
        f"Row {row.number}: {player} stays in until round {row.round} is over. To drop them now, write round {last}."
        for player, row in drops.items()
        if row.round > last
    ]
    return Results(history._replace(joined=late), notes)


def _entries(rows: list[ResultRow]) -> dict[str, int]:
    """Each player's row, in seeding order."""
    entries: dict[str, int] = {}
    for row in rows:
        if row.result:
            continue
        if row.player in entries:
            raise row_error(
                row.number,
                f"{row.player} is already entered, in row {entries[row.player]}. Remove one, or make the names differ.",
            )
        if len(entries) == MAX_PLAYERS:
            raise row_error(row.number, f"An event holds at most {MAX_PLAYERS} players. Split this one.")
        entries[row.player] = row.number
    if not entries and rows:
        raise row_error(rows[0].number, "Nobody is entered. Give each player a row of round 0, with no result.")
    return entries


def _loose(name: str) -> str:
    """The same for a name in other letter case, spacing or apostrophes, or marked as text for a spreadsheet."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").strip("'=\"").split())


def _with_entered_names(rows: list[ResultRow], entries: dict[str, int]) -> Iterator[ResultRow]:
    alike: dict[str, list[str]] = {}
    for player in entries:
        alike.setdefault(_loose(player), []).append(player)

    def entered(name: str, number: int) -> str:
        found = [name] if name in entries or not name else alike.get(_loose(name), [])
        if len(found) > 1:
            raise row_error(number, f"{name} could be {found[0]} or {found[1]}. Write the name as it was entered.")
        if not found:
            raise row_error(number, f"{name} is not entered. Correct the name, or give them a row of round 0.")
        return found[0]

    for row in rows:
        yield row._replace(player=entered(row.player, row.number), opponent=entered(row.opponent, row.number))


def _drops(rows: list[ResultRow]) -> dict[str, ResultRow]:
    drops: dict[str, ResultRow] = {}
    for row in rows:
        if row.result == "drop" and (first := drops.setdefault(row.player, row)) is not row:
            raise row_error(row.number, f"{row.player} already dropped, in row {first.number}. Keep one of the two.")
    return drops


def _listed(rows: list[ResultRow], results: list[ResultRow], entries: dict[str, int]) -> dict[str, dict[int, int]]:
    """For each player, a row of theirs in each round that has been played."""
    rounds = {row.round for row in results}
    listed: dict[str, dict[int, int]] = {player: {} for player in entries}
    for row in results:
        if row.round > 1 and row.round - 1 not in rounds:
            raise row_error(row.number, f"Round {row.round - 1} has no results. Add them, or correct this round.")
        for player in filter(None, (row.player, row.opponent)):
            listed[player][row.round] = row.number
    for row in rows:
        if row.result == "absent":
            if row.round not in rounds:
                raise row_error(row.number, f"Round {row.round} has no results. Add this row once it is played.")
            if (other := listed[row.player].setdefault(row.round, row.number)) != row.number:
                raise row_error(row.number, f"{row.player} is also in round {row.round} in row {other}. Keep one.")
    for row in rows:
        if row.result == "drop" and row.round <= max(rounds, default=0):
            listed[row.player].setdefault(row.round, row.number)
    return listed
