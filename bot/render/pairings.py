"""A round and the standings, as plain text to read out at a table."""

import unicodedata
from collections.abc import Sequence

from bot.pairing import NextRound, Standing


def round_text(next_round: NextRound, standings: Sequence[Standing], rounds: int | None) -> str:
    """The standings come first, so that the pairings are what stays on the screen."""
    parts = [_standings(standings, next_round.round - 1)] if next_round.round > 1 else []
    if not next_round.done:
        parts.append(_pairings(next_round, rounds))
    elif next_round.round > 1:
        parts.append(f"The event is over. {standings[0].player} is first.")
    else:
        parts.append("There is nobody to pair: an event needs two players.")
    return "\n\n".join(parts)


def _pairings(next_round: NextRound, rounds: int | None) -> str:
    rows = [
        ("Bye", first, "") if second is None else (str(table), first, second)
        for table, (first, second) in enumerate(next_round.pairings, 1)
    ]
    title = f"Round {next_round.round}{f' of {rounds}' if rounds else ''}"
    return f"{title}\n{_table([('Table', 'Goes first', 'Goes second'), *rows], '><<')}"


def _standings(standings: Sequence[Standing], round: int) -> str:
    header = ("Place", "Player", "Points", "W-L-D", "Byes", "Schedule", "Opponents'", "")
    rows = [
        (
            str(place),
            row.player,
            str(row.points),
            f"{row.wins}-{row.losses}-{row.draws}",
            str(row.byes),
            f"{float(row.schedule):.3f}",
            f"{float(row.opponents_schedule):.3f}",
            "out" if row.out else "",
        )
        for place, row in enumerate(standings, 1)
    ]
    return f"Standings after round {round}\n{_table([header, *rows], '><>>>>><')}"


def _table(rows: Sequence[Sequence[str]], alignments: str) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{alignment}{width - _width(cell) + len(cell)}}"
            for cell, alignment, width in zip(row, alignments, widths, strict=True)
        ).rstrip()
        for row in rows
    )


def _width(text: str) -> int:
    """The columns that a terminal gives it."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
