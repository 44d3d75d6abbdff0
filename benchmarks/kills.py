"""SIGKILL at random moments under live matches. For the full soak: python -m benchmarks.kills --rounds 200"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.table import Row, markdown
from simulator.loopback.kills import KillReport, kill_rounds

_MOST_ROUNDS = 2000


def run(quick: bool) -> list[Row]:
    return _soak(2 if quick else 5, 0)


def _soak(rounds: int, seed: int) -> list[Row]:
    def progress(report: KillReport) -> None:
        if report.kills % 10 == 0:
            print(f"{report.kills} of {rounds}", file=sys.stderr)

    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(kill_rounds(Path(folder), rounds, seed=seed, progress=progress))
    found = "; ".join(report.problems[:5]) or "none"
    return [
        Row("Kills under live matches", f"{report.kills}, and {report.early_kills} more during a restart"),
        Row("Matches", f"{report.matches:,}, of which {report.finished:,} finished"),
        Row(
            "Moves acknowledged",
            f"{report.moves:,}, and {report.unanswered:,} more stored but cut off from their answer",
        ),
        Row(
            "Pings",
            f"{report.pings:,}; {report.late_pings:,} were sent after a restart,"
            f" {report.repeats:,} of them as repeats to drop",
        ),
        Row(
            "Moves lost or doubled, pings missed or doubled, matches that do not replay",
            found,
            "none",
            not report.problems,
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="a few seconds each (default: 200)")
    parser.add_argument("--seed", type=int, default=0, help="for the players' choices and the pauses")
    args = parser.parse_args()
    if not 0 < args.rounds <= _MOST_ROUNDS:
        parser.error(f"--rounds must be from 1 to {_MOST_ROUNDS}")
    rows = _soak(args.rounds, args.seed)
    print(markdown(rows))
    return int(not rows[-1].met)


if __name__ == "__main__":
    sys.exit(main())
