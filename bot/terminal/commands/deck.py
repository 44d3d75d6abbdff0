"""`highlander deck check`: every fault of a deck list."""

import argparse
import json
import sys

from bot.catalog.catalog import load_catalog
from bot.catalog.decks.files.listing import MAX_BYTES
from bot.catalog.decks.files.reading import read_deck
from bot.catalog.decks.rules.check import check_deck
from bot.render.deck import report_text
from bot.settings import load_settings
from bot.terminal.files import read_bytes
from bot.vocabulary import FORMATS


def configure(parser: argparse.ArgumentParser) -> None:
    check = parser.add_subparsers(metavar="ACTION", required=True).add_parser(
        "check",
        help="list every fault of a deck",
        description="List every fault of a deck, each with its rule entry and the smallest fix.",
        epilog="Exit status: 0 legal, 1 not legal or not certain, 2 unreadable.",
    )
    check.add_argument("file", metavar="FILE", help="a typed list, LackeyCCG .dek or .txt, CSV or XLSX; - reads stdin")
    check.add_argument("--format", choices=list(FORMATS), type=str.lower, help="default: type2")
    check.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    data = read_bytes(args.file, MAX_BYTES)
    catalog = load_catalog(load_settings().data)
    reading = read_deck(data, catalog)
    report = check_deck(reading.deck, args.format or "type2", catalog)
    print(json.dumps(report.as_json()) if args.json else report_text(report), flush=True)
    notes = [*reading.notes, *report.notes]
    if not args.format and not report.legal:
        others = [format for format in FORMATS if check_deck(reading.deck, format, catalog).legal]
        notes += [f"With no --format it is checked as type2. It is legal with --format {format}." for format in others]
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    return 0 if report.legal else 1
