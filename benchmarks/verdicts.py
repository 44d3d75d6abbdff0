"""How often the judge's verdicts are right, and how quick, on model-labelled questions that it was never tuned to."""

import json
import re
import time
from pathlib import Path
from typing import Any

from benchmarks.table import Row, percentile
from bot.judge.judge import Judge
from bot.service.ask import JudgeReply, reply_to
from bot.settings import Settings
from bot.text import fold

Case = dict[str, Any]


def verdict_rows(judge: Judge, settings: Settings) -> list[Row]:
    lines = Path(__file__).with_name("situations.jsonl").read_text(encoding="utf-8").splitlines()
    reply_to("does back away stop a thrust", None, judge, settings)  # Loads the word lists and the engine.
    pairs, times = [], []
    for case in map(json.loads, lines):
        start = time.perf_counter()
        pairs.append((case, reply_to(case["query"], None, judge, settings)))
        times.append((time.perf_counter() - start) * 1000)
    decided = [(case, reply) for case, reply in pairs if _given(reply) and (_wanted(case) or case["kind"] == "trap")]
    p99 = percentile(times, 0.99)
    return [
        Row("Reply to a question about cards or a position, p99", f"{p99:.0f} ms", "under 100 ms", p99 < 100),
        _share("definite questions decided rightly", [_is_right(*pair) for pair in pairs if _wanted(pair[0])], 0.60),
        _share("verdicts that are wrong", [_is_wrong(*pair) for pair in decided], 0.02, at_most=True),
        _share("traps with no verdict", [not _given(reply) for case, reply in pairs if case["kind"] == "trap"], 0.95),
        _share("named cards shown", [_shows_cards(*pair) for pair in pairs if "cards" in pair[0]], 0.90),
        _share("menus", [reply.kind == "choices" for _, reply in pairs], 0.20, at_most=True),
    ]


def _wanted(case: Case) -> dict[str, object]:
    return {key: case[key] for key in ("verdict", "number") if key in case}


def _given(reply: JudgeReply) -> dict[str, object]:
    given = {"verdict": reply.verdict.word, "number": reply.verdict.finding.number} if reply.verdict else {}
    return {key: value for key, value in given.items() if value is not None}


def _is_right(case: Case, reply: JudgeReply) -> bool:
    return all(_given(reply).get(key) == value for key, value in _wanted(case).items())


def _is_wrong(case: Case, reply: JudgeReply) -> bool:
    return case["kind"] == "trap" or any(_wanted(case).get(key, value) != value for key, value in _given(reply).items())


def _shows_cards(case: Case, reply: JudgeReply) -> bool:
    shown = {fold(one.title) for one in reply.named}
    return all(fold(re.split(r"[:(]", title)[0]) in shown for title in case["cards"])


def _share(measure: str, results: list[bool], target: float, *, at_most: bool = False) -> Row:
    share = sum(results) / len(results)
    result = f"{share:.1%}, {sum(results)} of {len(results)}"
    if at_most:
        return Row(f"Verdicts: {measure}", result, f"at most {target:.0%}", share <= target)
    return Row(f"Verdicts: {measure}", result, f"{target:.0%}", share >= target)
