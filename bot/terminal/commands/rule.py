"""`highlander rule`: ask the judge."""

import argparse
import json
import logging
import shutil
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

from bot.errors import UserError
from bot.judge.answer import MAX_QUERY, Answer, AnswerOutcome, EntryResult, Result
from bot.judge.judge import Judge
from bot.render import ruling
from bot.render.card import brief_parts
from bot.service.ask import NamedCard, card_named, open_judge, rules_beside
from bot.settings import Settings, load_settings
from bot.terminal.lines import read_lines
from bot.vocabulary import FORMAT_IDS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help="a question or a title; - reads one from each line")
    parser.add_argument("--format", choices=FORMAT_IDS, type=str.lower, help="prefer the rules of this format")
    parser.add_argument("--detail", action="store_true", help="print the whole entry")
    parser.add_argument("--json", action="store_true", help="write one line of JSON for each query")


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s")
    # These two say when a first question must wait for the download or the index.
    loggers = {log: log.level for log in map(logging.getLogger, ("bot.judge.model", "bot.judge.ranking.cache"))}
    for log in loggers:
        log.setLevel(logging.INFO)
    try:
        return _ask(args, load_settings())
    finally:
        for log, level in loggers.items():
            log.setLevel(level)


def _ask(args: argparse.Namespace, settings: Settings) -> int:
    judge = open_judge(settings)
    if args.query != ["-"]:
        print(_reply(" ".join(args.query), judge, settings, args))
        return 0
    for query in read_lines(sys.stdin.buffer, longest=8 * MAX_QUERY):
        try:
            reply = _reply(query, judge, settings, args)
        except UserError as error:
            refusal = {"outcome": AnswerOutcome.NOT_COVERED, "results": [], "error": str(error)}
            reply = json.dumps(refusal) if args.json else str(error)
        print(reply if args.json else f"{reply}\n", flush=True)
    return 0


def _reply(query: str, judge: Judge, settings: Settings, args: argparse.Namespace) -> str:
    answer = judge.ask(query, args.format)
    card = card_named(settings, judge, query)
    if args.json:
        reply = {"outcome": answer.outcome, "results": [_as_json(result) for result in answer.results]}
        return json.dumps(reply | ({"card": card.name} if card else {}))
    if card and card.leads:
        blocks = [_wrap(block) for block in _card_blocks(card, rules_beside(card, answer, judge))]
    else:
        blocks = [_wrap(block) for block in _blocks(answer, judge, args)]
        if card:
            pointer = f'{card.name} is a card. To read it: highlander card "{card.name}"'
            blocks.insert(len(blocks) if answer.outcome is AnswerOutcome.ANSWER else 0, pointer)
    encoding = sys.stdout.encoding or "utf-8"
    return "\n\n".join(blocks).encode(encoding, errors="replace").decode(encoding)


def _as_json(result: Result) -> dict[str, Any]:
    kind = "entry" if isinstance(result, EntryResult) else result.kind
    return {"id": result.id, "kind": kind, "title": result.title, "text": result.text}


def _card_blocks(card: NamedCard, rules: list[Result]) -> Iterator[str]:
    yield f"{card.name} is a card"
    yield from (f"{part.heading}: {part.text}" if part.heading else part.text for part in brief_parts(card.versions))
    yield f'More: highlander card "{card.versions[0].full_name if len(card.versions) == 1 else card.name}"'
    if rules:
        yield "\n".join(["Related rules:", *(f"{rule.title} (highlander rule {rule.id})" for rule in rules)])


def _blocks(answer: Answer, judge: Judge, args: argparse.Namespace) -> Iterator[str]:
    if answer.outcome is AnswerOutcome.NOT_COVERED:
        yield ruling.NOT_COVERED
        return
    if answer.outcome is AnswerOutcome.CHOICES:
        yield "Did you mean one of these?"
        for number, result in enumerate(answer.results, start=1):
            yield f"{number}. {result.title} (highlander rule {result.id})\n{result.text}"
        return
    result = answer.results[0]
    yield f"{result.title}\n{'=' * min(len(result.title), _width())}"
    parts = ruling.lead(result, args.format)
    if isinstance(result, EntryResult):
        if args.detail:
            more = [part for part in ruling.detail(result.entry) if part.text != result.text]
            parts = [part for part in parts if part not in more and part.heading != "Source"] + more
            if quote := judge.official(result.entry, result.point):
                first, *rest = ruling.lead(quote)
                parts += [ruling.Part("Official wording", first.text), *rest]
        else:
            parts.append(ruling.Part("More", f"highlander rule --detail {result.id}"))
        if related := judge.rulebook.related(result.entry):
            parts.append(ruling.Part("Related", "; ".join(entry.title for entry in related)))
    yield from (f"{part.heading}: {part.text}" if part.heading else part.text for part in parts)


def _width() -> int:
    return max(40, min(100, shutil.get_terminal_size().columns))


def _wrap(block: str) -> str:
    """A pipe gets whole lines, so that it can be searched."""
    if not sys.stdout.isatty():
        return block
    return "\n".join(textwrap.fill(line, _width(), break_on_hyphens=False) for line in block.splitlines())
