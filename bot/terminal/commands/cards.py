"""`highlander cards`: search the cards."""

import argparse
import json
import sys

from bot.catalog.card_filter import KINDS, typed_filter
from bot.catalog.catalog import load_catalog
from bot.errors import UserError
from bot.render.card_list import NO_MATCH, facts_line
from bot.settings import load_settings
from bot.terminal.commands.card import card_json
from bot.text import counted, one_line
from bot.vocabulary import GEMS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="words in its name or its text")
    parser.add_argument("--kind", default="", help=f"one of {', '.join(KINDS)}")
    parser.add_argument("--owner", default="", help="a Persona, a weapon, or generic")
    parser.add_argument("--set", default="", help="a set's name, or the start of it")
    parser.add_argument("--square", default="", help='squares that its grid covers, such as UL, or "UL UC UR"')
    parser.add_argument("--damage", type=int, metavar="N", help="an attack's damage, without a Power Blow")
    parser.add_argument("--gem", default="", help=f"one of {', '.join(GEMS)}")
    parser.add_argument("--effect", default="", metavar="VERB", help="a verb of one of its effects, such as draw")
    parser.add_argument("--page", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--per-page", type=int, default=25, metavar="N", help="default: 25")
    parser.add_argument("--json", action="store_true", help="print the page as JSON")


def run(args: argparse.Namespace) -> int:
    if min(args.page, args.per_page) < 1 or (args.damage or 0) < 0:
        raise UserError("--page and --per-page start at 1, and --damage at 0.")
    given = {name: getattr(args, name) for name in ("kind", "owner", "set", "square", "damage", "gem", "effect")}
    found = typed_filter(words=" ".join(args.words), **given).among(load_catalog(load_settings().data))
    pages = -(-len(found) // args.per_page)
    if args.page > max(pages, 1):
        raise UserError(f"There is no page {args.page}: this search has {counted(pages, 'page')}.")
    shown = found[(args.page - 1) * args.per_page : args.page * args.per_page]
    if args.json:
        print(json.dumps({"total": len(found), "page": args.page, "pages": pages, "cards": [*map(card_json, shown)]}))
    elif not found:
        print(NO_MATCH, file=sys.stderr)
    else:
        for card in shown:
            print(one_line(f"{card.full_name}: {facts_line(card)}"))
        more = f" Page {args.page} of {pages}." if pages > 1 else ""
        more += f" For the next, add --page {args.page + 1}." if args.page < pages else ""
        print(f"\n{counted(len(found), 'card')}.{more}")
    return 0 if found else 1
