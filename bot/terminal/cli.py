"""`highlander`: finds the subcommand and imports that one alone, so that start-up stays quick."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bot.errors import UserError

# Each is a module of bot.terminal.commands with `configure(parser)` and `run(args) -> int`.
COMMANDS = {
    "serve": "run the Discord bot",
    "rule": "ask the judge a question",
    "card": "look up a card",
    "cards": "search the cards",
    "deck": "check a deck list",
    "play": "duel in the terminal",
    "replay": "play a file of duel notation",
    "verify": "check that a finished match was shuffled fairly",
    "event": "pair a league or a tournament",
    "import rules": "add a rulebook or an update post to the judge",
    "import cards": "add your own card list",
    "backup": "copy the data, even while serving",
    "restore": "put a backup back",
    "doctor": "check the configuration, the database, the model and every match",
}


class _ShowVersion(argparse.Action):
    """Looks the version up only when asked, as that takes longer than all the rest of `--help`."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"highlander {version('highlander')}")
        parser.exit()


def build_parser(words: Sequence[str]) -> argparse.ArgumentParser:
    """The parser, with the options of the subcommand that `words` start with."""
    parser = argparse.ArgumentParser(
        prog="highlander", description="A rules judge and referee for Highlander: The Card Game."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    imports = None
    for name, summary in COMMANDS.items():
        path = name.split()
        if len(path) > 1 and imports is None:
            group = commands.add_parser(path[0], help="add a rulebook or a card list")
            imports = group.add_subparsers(metavar="WHAT", required=True)
        parent = imports if len(path) > 1 and imports else commands
        command = parent.add_parser(path[-1], help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if list(words[: len(path)]) == path:
            module = import_module(f"bot.terminal.commands.{'_'.join(path)}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe or an ASCII locale cannot print every sign; that is no reason to fail.
        sys.stdout.reconfigure(errors="replace")
    args = build_parser(words).parse_args(words)
    try:
        return int(args.run(args))
    except UserError as error:
        print(f"highlander: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
