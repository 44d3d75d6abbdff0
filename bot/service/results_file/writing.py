"""A history as a results file that reads back."""

from collections.abc import Iterable, Mapping

from bot.catalog.sheet_writing import write_sheet
from bot.pairing import History, System
from bot.service.results_file.gaps import gaps
from bot.service.results_file.rows import COLUMNS, MAX_NAME, plain_name
from bot.text import clip

Unplayed = tuple[int, str, str]  # The round, who goes first and their opponent.


def write_results(
    history: History, system: System, names: Mapping[str, str] | None = None, unplayed: Iterable[Unplayed] = ()
) -> bytes:
    """A CSV file. `names` has what to call each player, and `unplayed` matches get a row with no result yet."""
    called = _distinct({player: names[player] if names else player for player in history.players})
    played = [match for matches in history.by_round().values() for match in matches]
    rows: list[tuple[int, str, str, str]] = [(m.round, m.player, m.opponent or "", m.result) for m in played]
    rows += [(*match, "") for match in unplayed]
    rows += [(history.drops[player], player, "", "drop") for player in history.players if player in history.drops]
    listed: dict[str, set[int]] = {player: set() for player in history.players}
    next_round = history.next_round
    for round, player, opponent, _ in rows:
        for name in filter(None, (player, opponent)):
            if round < next_round:
                listed[name].add(round)
    rows += [(round, player, "", "absent") for round, players in gaps(history, system, listed) for player in players]
    rows = [(0, player, "", "") for player in history.players] + sorted(rows, key=lambda row: row[0])
    table = [(round, called[player], called.get(opponent, ""), result) for round, player, opponent, result in rows]
    return write_sheet([COLUMNS, *table], "csv", "Results", {})


def _distinct(names: Mapping[str, str]) -> dict[str, str]:
    """The names, with a number after any that would read back as an earlier one."""
    plain = {player: clip(plain_name(name), MAX_NAME) or "Player" for player, name in names.items()}
    taken = set(plain.values())
    called: dict[str, str] = {}
    for player, name in plain.items():
        if name in called.values():
            numbered = (f"{clip(name, MAX_NAME - 7)} ({number})" for number in range(2, len(names) + 2))
            name = next(other for other in numbered if other not in taken)
            taken.add(name)
        called[player] = name
    return called
