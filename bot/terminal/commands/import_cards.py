"""`highlander import cards`: add, list and remove a host's own card lists."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bot.catalog.cards import CardRecord
from bot.catalog.imports import stored
from bot.catalog.imports.card_list import MAX_BYTES, CardList, Remark, read_card_list
from bot.catalog.imports.merge import shipped_matches
from bot.errors import UserError
from bot.render.library_import import remark_line
from bot.service.teaching.applied import idle_effects
from bot.settings import load_settings
from bot.terminal.files import read_bytes
from bot.text import counted, one_line

_MAX_NOTES = 20


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", metavar="FILE", help="LackeyCCG carddata, CSV or XLSX; - reads the input")
    what.add_argument("--list", action="store_true", help="list what has been imported")
    what.add_argument("--remove", metavar="NAME", help="remove a list")
    parser.add_argument("--name", help="what to call the list, and the set of cards with none (default: FILE's name)")
    parser.add_argument("--replace", action="store_true", help="replace a list of this name even if that loses cards")
    parser.add_argument("--dry-run", action="store_true", help="report on FILE, and keep nothing")


def run(args: argparse.Namespace) -> int:
    folder = load_settings().data
    if args.file is None and (args.name or args.replace or args.dry_run):
        raise UserError("--name, --replace and --dry-run go with a FILE.")
    if args.list:
        _list(folder)
    elif args.remove is not None:
        name = stored.list_name(args.remove)
        stored.remove_list(folder, name)
        print(f"Removed {name}. Matches in progress keep their cards.")
    else:
        _add(folder, args)
    return 0


def _add(folder: Path, args: argparse.Namespace) -> None:
    title = one_line(args.name or ("Imported" if args.file == "-" else Path(args.file).stem))
    data = read_bytes(args.file, MAX_BYTES)
    name = stored.list_name(title)
    card_list = read_card_list(data, title)
    _report(card_list)
    if args.dry_run:
        print("Nothing was kept.")
        return
    known = name in stored.list_names(folder)
    # Every Lackey plugin calls its list carddata.txt, so a clash of names need not mean a newer copy.
    if known and not args.replace and (lost := _lost(folder, name, card_list.cards)):
        raise UserError(
            f"Nothing was imported: the list {name} already exists, and this file lacks {len(lost)} of its cards, "
            f"such as {lost[0].full_name}. Keep both with --name OTHER, or overwrite it with --replace."
        )
    stored.save_list(folder, name, card_list.cards)
    print(f"{'Replaced' if known else 'Imported as'} {name}. A running bot sees it at once.")


def _lost(folder: Path, name: str, cards: Sequence[CardRecord]) -> list[CardRecord]:
    try:
        old_cards = stored.read_list(folder, name)
    except UserError:
        return []
    kept = {card.id for card in cards}
    return [card for card in old_cards if card.id not in kept]


def _report(card_list: CardList) -> None:
    print(f"Read {_summary(card_list.cards)}")
    print(f"Columns used: {one_line(', '.join(card_list.columns))}.")
    if card_list.ignored_columns:
        print(f"Columns ignored: {one_line(', '.join(card_list.ignored_columns))}.")
    for reading in card_list.readings:
        print(one_line(reading))
    if ours := sum(any(match.origin == "shipped" for match in shipped_matches(card)) for card in card_list.cards):
        print(f"Built in already: {ours}. These gain printed text and gems, and a grid or effects that they lack.")
    if refereed := sum(card.label != "manual" for card in card_list.cards):
        print(f"With effects for the referee: {refereed}.")
    if card_list.notes:
        print(f"Read with a gap that /declare must fill: {len(card_list.notes)}.")
        _remarks(card_list.notes[:_MAX_NOTES])
        if len(card_list.notes) > _MAX_NOTES:
            print(f"  and {len(card_list.notes) - _MAX_NOTES} more.")
    if idle := idle_effects(card_list):
        print(f"Effects that cannot happen as written: {len(idle)}.")
        _remarks(idle)
    print(f"Skipped: {len(card_list.skipped)}.")
    _remarks(card_list.skipped)


def _remarks(remarks: Sequence[Remark]) -> None:
    for remark in remarks:
        print(f"  {remark_line(remark)}")


def _list(folder: Path) -> None:
    names = stored.list_names(folder)
    if not names:
        print("No card list is imported. Add one with: highlander import cards FILE")
    for name in names:
        try:
            print(f"{name}: {_summary(stored.read_list(folder, name))}")
        except UserError as error:
            print(error)


def _summary(cards: Sequence[CardRecord]) -> str:
    sets = ", ".join(f"{count} in {card_set}" for card_set, count in Counter(card.set for card in cards).items())
    return f"{counted(len(cards), 'card')} ({sets})."
