"""`highlander play`: a duel in the terminal."""

import argparse
import contextlib
import os
import re
import secrets
import shlex
import signal
import sys
import time
from importlib import import_module
from pathlib import Path

from bot.catalog.catalog import load_catalog
from bot.catalog.playable import library
from bot.engine import FORMATS, Rules, start
from bot.engine.notation import LARGEST_FILE, write_match
from bot.errors import UserError
from bot.settings import load_settings
from bot.terminal.duel.decks import named_deck
from bot.terminal.duel.record import DuelFile
from bot.terminal.duel.session import Session
from bot.terminal.files import read_bytes
from bot.text import decode

_OPTIONS = FORMATS["master"].options
_FOR_A_NEW_DUEL = ("format", *_OPTIONS, "deck", "opponent_deck", "table", "seed")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With no options: a Type 2 duel with basic cards, against the built-in opponent. "
        "For Personas and Special Cards, add --format classic. Type help once it starts."
    )
    parser.add_argument("--format", choices=list(FORMATS), type=str.lower, help="default: type2")
    for option in _OPTIONS:
        parser.add_argument(f"--{option}", action="store_true", help=f"use the Master Format's {option.title()} rules")
    parser.add_argument("--deck", help="your deck: a starter, such as amanda, or a deck file")
    parser.add_argument("--opponent-deck", metavar="DECK", help="the other player's deck")
    parser.add_argument("--hot-seat", action="store_true", help="two people share the keyboard, and hands stay hidden")
    parser.add_argument("--table", action="store_true", help="two people hold real cards, and this referees")
    parser.add_argument("--seed", help="the same seed gives the same shuffles and dice")
    parser.add_argument("--save", metavar="FILE", type=Path, help="write the duel there after every move")
    parser.add_argument("--resume", metavar="FILE", type=Path, help="go on with a saved duel")


def run(args: argparse.Namespace) -> int:
    data = load_settings().data
    cards = library(data)
    if args.resume:
        if any(getattr(args, name) for name in _FOR_A_NEW_DUEL):
            raise UserError("A saved duel keeps its rules, decks and seed. Leave those options out.")
        record = DuelFile.resumed(decode(read_bytes(str(args.resume), LARGEST_FILE)), cards)
    else:
        record = _new_duel(args, data)
    path: Path | None = args.save or args.resume
    if record.note:
        print(record.note)
    if record.cut_short:
        print(f"The duel goes on from before that line. {args.resume} is left as it is, with all its moves.")
        if path == args.resume:
            path = args.save = _new_name(data)
    if args.save:
        if os.path.lexists(args.save) and args.save != args.resume:
            raise UserError(f"{args.save} already exists. Go on with it by --resume, or --save under another name.")
        record.save(args.save)

    def keep() -> None:
        if path:
            record.save(path)

    def ask_judge(question: str) -> None:
        # The judge is slow to import, and most duels never call it.
        query = [question.lstrip("-")]
        asked = argparse.Namespace(query=query, format=record.state.rules.format, detail=False, json=False)
        import_module("bot.terminal.commands.rule").run(asked)

    # A closed window or a `kill` saves the duel, as Ctrl-C does.
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    try:
        with contextlib.suppress(EOFError):
            Session(record, cards, args.hot_seat, ask_judge, keep).run()
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        _leave(record, path, data, args.hot_seat)
    return 0


def _new_duel(args: argparse.Namespace, data: Path) -> DuelFile:
    options = tuple(option for option in _OPTIONS if getattr(args, option))
    format = args.format or ("master" if options else "type2")
    if not set(options) <= set(FORMATS[format].options):
        raise UserError(f"--{options[0]} is a rule of the Master Format. Use --format master, or leave it out.")
    seed = secrets.token_hex(16) if args.seed is None else args.seed
    if not re.fullmatch(r"[\w.-]{1,100}", seed):
        raise UserError("A seed is 1 to 100 letters, digits, dots or dashes, such as --seed 7.")
    rules, catalog = Rules(format, options, args.table), load_catalog(data)
    decks = named_deck(args.deck, "A", format, catalog), named_deck(args.opponent_deck, "B", format, catalog)
    return DuelFile(write_match(rules, decks, seed, None, ()), *start(rules, decks, seed))


def _new_name(data: Path) -> Path:
    with contextlib.suppress(OSError):  # saving will say what is wrong
        (data / "duels").mkdir(parents=True, exist_ok=True)
    return data / "duels" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.duel"


def _leave(record: DuelFile, path: Path | None, data: Path, hot_seat: bool) -> None:
    """Without a file of its own, or if that cannot be written, an unfinished duel goes to the data folder."""
    if path and record.moves:
        try:
            record.save(path)
        except UserError as error:
            print(error, file=sys.stderr)
            path = None
    if path is None:
        if record.state.outcome or not record.moves:
            return
        record.save(path := _new_name(data))
    name = shlex.quote(str(path))
    if record.state.outcome:
        print(f"\nSaved. To see it again: highlander replay {name}")
    else:
        print(f"\nSaved. To go on: highlander play --resume {name}{' --hot-seat' if hot_seat else ''}")
