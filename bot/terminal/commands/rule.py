"""`highlander rule`: ask the judge."""

import argparse
import json
import logging
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any, assert_never

from bot.errors import UserError
from bot.judge.answer import MAX_QUERY, Answer, AnswerOutcome, ChangeList, EntryResult, Result
from bot.judge.judge import Judge
from bot.render import ruling
from bot.render.card import brief_parts
from bot.render.card_rulings import beside_card
from bot.render.verdict import about_cards_parts, headline, no_verdict_parts, verdict_parts
from bot.service.ask import JudgeReply, open_judge, reply_to
from bot.settings import Settings, load_settings
from bot.terminal.lines import read_lines
from bot.vocabulary import FORMATS

_PREVIEW = 300


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help="a question or a title; - reads one from each line")
    parser.add_argument("--format", choices=FORMATS, type=str.lower, help="prefer the rules of this format")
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
            refusal: dict[str, Any] = {
                "outcome": AnswerOutcome.NOT_COVERED,
                "results": [],
                "verdict": None,
                "number": None,
                "cards": [],
                "error": str(error),
            }
            reply = json.dumps(refusal) if args.json else str(error)
        print(reply if args.json else f"{reply}\n", flush=True)
    return 0


def _reply(query: str, judge: Judge, settings: Settings, args: argparse.Namespace) -> str:
    reply = reply_to(query, args.format, judge, settings)
    if args.json:
        return json.dumps(_reply_as_json(reply))
    blocks = [_wrap(block) for block in _blocks(reply, judge, args)]
    if reply.cards and reply.kind != "card":
        pointer = f'{reply.card_name} is a card. To read it: highlander card "{reply.card_name}"'
        blocks.insert(len(blocks) if reply.kind == "answer" else 0, pointer)
    encoding = sys.stdout.encoding or "utf-8"
    return "\n\n".join(blocks).encode(encoding, errors="replace").decode(encoding)


def _reply_as_json(reply: JudgeReply) -> dict[str, Any]:
    answer = reply.answer
    verdict = reply.verdict
    if reply.kind == "verdict":
        answer = Answer(
            AnswerOutcome.ANSWER, answer.results or tuple(reply.results), unsure=not (verdict and verdict.decided)
        )
    found: dict[str, Any] = {"outcome": answer.outcome, "results": [_as_json(result) for result in answer.results]}
    found["verdict"] = verdict.word if verdict else None
    found["number"] = verdict.finding.number if verdict else None
    found["cards"] = [one.title for one in reply.named]
    if answer.outcome is AnswerOutcome.ANSWER:
        found["sure"] = answer.sure
    if answer.changes:
        found["changes"] = [_change_as_json(result) for result in answer.changes.results]
    return found | ({"card": reply.card_name} if reply.cards else {})


def _change_as_json(result: Result) -> dict[str, Any]:
    return _as_json(result) | ({"version": result.changed_in} if isinstance(result, EntryResult) else {})


def _as_json(result: Result) -> dict[str, Any]:
    kind = "entry" if isinstance(result, EntryResult) else result.kind
    found: dict[str, Any] = {"id": result.id, "kind": kind, "title": result.title, "text": result.text}
    if not isinstance(result, EntryResult):
        return found | {"source": result.source, "version": result.version, "formats": result.formats}
    return found | ({"updates": [_as_json(update) for update in result.updates]} if result.updates else {})


def _blocks(reply: JudgeReply, judge: Judge, args: argparse.Namespace) -> Iterator[str]:
    if reply.kind not in ("verdict", "about_cards"):
        yield from _lines(no_verdict_parts(reply.verdict))
    match reply.kind:
        case "card":
            yield from _card_blocks(reply)
        case "verdict":
            assert reply.verdict
            yield _underlined(headline(reply.verdict, reply.rule))
            yield from _lines(verdict_parts(reply.verdict, reply.named, reply.rule, emoji=False))
            if args.detail and reply.verdict.finding.position:
                yield f"The position, for highlander replay:\n{reply.verdict.finding.position}"
            yield from _related_blocks(reply)
        case "about_cards":
            yield from _lines(about_cards_parts(reply.named, reply.verdict, reply.rule))
            yield "\n".join(f'More: highlander card "{one.query}"' for one in reply.named)
            yield from _related_blocks(reply)
        case "answer":
            yield from _answer_blocks(reply.results[0], judge, args, unsure=reply.answer.unsure)
            yield from _runner_up_blocks(reply, args.format)
        case "changes":
            assert reply.answer.changes
            yield from _changes_blocks(reply.answer.changes)
        case "choices":
            yield "Did you mean one of these?"
            for number, result in enumerate(reply.results, start=1):
                yield f"{number}. {_pointer(result)}\n{result.text}"
        case "not_covered":
            yield ruling.NOT_COVERED
        case _:
            assert_never(reply.kind)


def _card_blocks(reply: JudgeReply) -> Iterator[str]:
    yield f"{reply.card_name} is a card"
    yield from _lines([*brief_parts(reply.cards), *beside_card(reply.cards[0])])
    yield f'More: highlander card "{reply.cards[0].full_name if len(reply.cards) == 1 else reply.card_name}"'
    yield from _related_blocks(reply)


def _lines(parts: Iterable[ruling.TextPart]) -> Iterator[str]:
    for heading, text, _ in parts:
        gap = "\n" if text.startswith(("#", ". ")) else " "  # A grid's rows stand under one another.
        yield f"{heading.removesuffix('…')}:{gap}{text}" if heading else text


def _related_blocks(reply: JudgeReply) -> Iterator[str]:
    if reply.results:
        yield "\n".join(["Related rules:", *map(_pointer, reply.results)])


def _pointer(result: Result) -> str:
    return f"{result.title} (highlander rule {result.id})"


def _runner_up_blocks(reply: JudgeReply, format: str | None) -> Iterator[str]:
    if reply.runners_up and reply.answer.unsure:
        yield "Or did you mean:"
        yield from (f"{_pointer(one)}\n{ruling.preview(one, format, _PREVIEW)}" for one in reply.runners_up)
    elif reply.runners_up:
        yield "\n".join(["Next closest:", *map(_pointer, reply.runners_up)])


def _changes_blocks(changes: ChangeList) -> Iterator[str]:
    title = ruling.changes_title(changes)
    yield _underlined(title) if changes.results else title
    for result in changes.results:
        row = ruling.change_row(result)
        yield f"{row.heading} (highlander rule {result.id})\n{row.text}"


def _underlined(title: str) -> str:
    return f"{title}\n{'=' * min(len(title), _width())}"


def _answer_blocks(result: Result, judge: Judge, args: argparse.Namespace, *, unsure: bool) -> Iterator[str]:
    yield _underlined(ruling.BEST_GUESS + result.title if unsure else result.title)
    if unsure:
        yield ruling.UNSURE
    parts = ruling.lead(result, args.format)
    if isinstance(result, EntryResult):
        if args.detail:
            more = [part for part in ruling.detail(result.entry) if part.text != result.rule]
            parts = [part for part in parts if part not in more and not part.is_source] + more
            if quote := judge.official(result.entry, result.point, args.format):
                first, *rest = ruling.lead(quote, args.format)
                parts += [ruling.TextPart("Official wording", first.text), *rest]
        else:
            parts.append(ruling.TextPart("More", f"highlander rule --detail {result.id}"))
        if related := judge.rulebook.related(result.entry):
            parts.append(ruling.TextPart("Related", "; ".join(entry.title for entry in related)))
    yield from _lines(parts)


def _width() -> int:
    return max(40, min(100, shutil.get_terminal_size().columns))


def _wrap(block: str) -> str:
    """A pipe gets whole lines, so that it can be searched."""
    if not sys.stdout.isatty():
        return block
    return "\n".join(textwrap.fill(line, _width(), break_on_hyphens=False) for line in block.splitlines())
