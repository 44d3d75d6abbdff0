"""`highlander verify`: check that a finished match was dealt from the seed that the bot committed to."""

import argparse

from bot.catalog.playable import library
from bot.engine.model.formats import RULES_VERSION
from bot.engine.notation import LARGEST_FILE
from bot.service.matches.proof import verify
from bot.terminal.files import read_bytes
from bot.text import decode


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file from /match export, or - for standard input")
    parser.add_argument("--commitment", metavar="HEX", help="the commitment in the challenge's message")
    parser.epilog = "Exits with 1 if the deal is false, or a move is illegal in a match of today's rules. Else with 0."


def run(args: argparse.Namespace) -> int:
    verdict = verify(decode(read_bytes(args.file, LARGEST_FILE)), library(), args.commitment)
    if verdict.fault:
        print(f"NOT VERIFIED. {verdict.fault}")
        return 1
    result = f"{verdict.winner} wins" if verdict.winner else "a draw"
    if verdict.difference:
        print("The shuffle is proved: the seed follows from the commitment. The moves and the result are not.")
        print(verdict.difference)
        print(
            f"Checked: the deal, and the first {verdict.checked} of {verdict.moves} moves, by today's rules.\n"
            "Not checked: any later move, who won, and the rules version, which is only the file's word.\n"
            f"To check those, run `verify` in a release with rules version {verdict.version}, or compare the file"
            " with your own `/match export`."
        )
    else:
        print(f"Verified. The seed follows from the commitment, and all {verdict.moves} moves from the seed: {result}.")
        if verdict.version != RULES_VERSION:
            print(
                f"The duel began under rules version {verdict.version}, and was checked under {RULES_VERSION}."
                " If Discord shows another result, it is judged differently since a correction."
            )
    if verdict.first:
        print(f"An event's pairing chose {verdict.first} to go first, and the commitment covers that choice.")
    where = "duel's first" if verdict.first else "challenge's"
    print(f"Check that the {where} message in Discord shows the same:\n  commitment {verdict.commitment}")
    print(f"  A added {verdict.words[0]!r}\n  B added {verdict.words[1]!r}")
    return 0
