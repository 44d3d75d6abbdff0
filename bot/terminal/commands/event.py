"""`highlander event pair`: the next round and the standings, from a file of results."""

import argparse
import json
import sys

from bot.pairing import SYSTEMS, pair, standings, usual_rounds
from bot.render.pairings import round_text
from bot.service.results_file.reading import read_results
from bot.service.results_file.rows import MAX_BYTES
from bot.terminal.files import read_bytes


def configure(parser: argparse.ArgumentParser) -> None:
    action = parser.add_subparsers(metavar="ACTION", required=True).add_parser(
        "pair",
        help="pair the next round from a file of results",
        description="Pair the next round from a file of results, and show the standings.",
        epilog="A row of round 0 enters a player, in seeding order. In later rounds the result is the row's player's: "
        "win, loss, draw, bye, drop or absent. Exit status: 0, or 2 if the file is unreadable or contradicts itself.",
    )
    action.add_argument(
        "file", metavar="FILE", help="CSV or XLSX with the columns round, player, opponent, result; - reads stdin"
    )
    action.add_argument("--system", choices=SYSTEMS, type=str.lower, required=True, help="how to pair")
    action.add_argument("--rounds", type=int, metavar="N", help="Swiss rounds; default: enough to leave one unbeaten")
    action.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    history, notes = read_results(read_bytes(args.file, MAX_BYTES), args.system)
    rounds = None
    if args.system == "swiss":
        rounds = usual_rounds(len(history.starters())) if args.rounds is None else args.rounds
    elif args.rounds is not None:
        notes.append("--rounds is for Swiss only, and was ignored.")
    next_round = pair(history, args.system, rounds)
    if rounds and args.rounds is None and next_round.round > rounds:
        notes.append(f"With no --rounds, this Swiss ends after round {rounds}.")
    ranked = standings(history, args.system)
    if args.json:
        points = [{"player": row.player, "points": row.points} for row in ranked]
        print(json.dumps({**next_round._asdict(), "standings": points}), flush=True)
    else:
        print(round_text(next_round, ranked, rounds), flush=True)
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    return 0
