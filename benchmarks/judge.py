"""The judge beside plain rapidfuzz: how often it is right, how quick and how large."""

import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import TypeVar

import msgspec
from rapidfuzz import fuzz, process, utils

from benchmarks.table import Row, percentile
from benchmarks.verdicts import verdict_rows
from bot.judge.entries import Point, Rulebook, RuleEntry, load_rulebook
from bot.judge.judge import Judge
from bot.judge.model import fetch_model
from bot.settings import Settings

# A question, and the entries that answer it: none where it is off topic.
Case = tuple[str, set[str]]

Asked = TypeVar("Asked", RuleEntry, Point)

_FOLDS = 5
_MEMORY = """
import resource, sys
import bot.discord_ui.runtime.serving
from bot.service.ask import open_judge, reply_to
from bot.settings import load_settings
judge = open_judge(load_settings())
judge.warm()
reply_to("does back away stop a thrust", None, judge, load_settings())
import psutil
peak = [line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line] if sys.platform == "linux" else None
print(psutil.Process().memory_info().rss, int(peak[0]) * 1024 if peak else resource.getrusage(0).ru_maxrss)
"""


def questions() -> list[Case]:
    listed = tomllib.loads(Path(__file__).with_name("judge_questions.toml").read_text(encoding="utf-8"))
    cases = []
    for entry, lines in listed.items():
        for question, _, others in (line.partition(" > ") for line in lines):
            cases.append((question, {entry, *others.split(",")} - {"", "off-topic"}))
    return cases


def run(quick: bool) -> list[Row]:
    model = fetch_model(None)
    with tempfile.TemporaryDirectory() as data:
        rows = _processes(data, model, runs=3 if quick else 9)
        cache = Path(data, "cache", "judge")
        judge, cases = Judge(cache, model), questions()
        judge.warm()
        plain = _plain_rapidfuzz(judge.rulebook)
        rows += _speed(judge, plain, [question for question, _ in cases[:: 4 if quick else 1]])
        rows += verdict_rows(judge, Settings(data=Path(data)))
        rows += _accuracy("Judge", judge, cases, targets=True)
        rows += _accuracy("Judge without the model", Judge(cache, use_model=False), cases)
        found = [(plain(question), right) for question, right in cases if right]
        rows.append(Row("Plain rapidfuzz: right first / in three", f"{_hits(found, 1):.1%} / {_hits(found, 3):.1%}"))
        if not quick:
            rows += _accuracy("Judge, a fifth of its asks held out", *_held_out(cache, model))
    return rows


def _plain_rapidfuzz(rulebook: Rulebook) -> Callable[[str], list[str]]:
    texts = {e.id: utils.default_process(" ".join([e.title, e.ruling, *(p.text for p in e.points)])) for e in rulebook}

    def search(query: str) -> list[str]:
        found = process.extract(utils.default_process(query), texts, scorer=fuzz.token_set_ratio, limit=3)
        return [entry for _, _, entry in found]

    return search


def _held_out(cache: Path, model: Path) -> tuple[Judge, list[Case]]:
    cases: list[Case] = []

    def thinned(part: Asked, entry_id: str) -> Asked:
        held = [ask for ask in part.asks if sum(ask.encode()) % _FOLDS == 0]
        cases.extend((ask, {entry_id}) for ask in held)
        return msgspec.structs.replace(part, asks=tuple(ask for ask in part.asks if ask not in held))

    entries = [
        msgspec.structs.replace(thinned(e, e.id), points=tuple(thinned(point, e.id) for point in e.points))
        for e in load_rulebook()
    ]
    return Judge(cache, model, rulebook=Rulebook(entries)), cases


def _hits(found: Sequence[tuple[list[str], set[str]]], depth: int) -> float:
    return mean(bool(right & set(ids[:depth])) for ids, right in found)


def _accuracy(name: str, judge: Judge, cases: list[Case], targets: bool = False) -> list[Row]:
    answers = [(judge.ask(question), right) for question, right in cases]
    found = [([result.id for result in answer.results], right) for answer, right in answers if right]
    refused = [not answer.results for answer, right in answers if not right]
    single = [(answer.results[0].id, right) for answer, right in answers if answer.sure]
    figures = [
        (f"right first, of {len(found)} questions", _hits(found, 1), 0.75),
        ("right in three", _hits(found, 3), 0.90),
        ("answered", mean(bool(ids) for ids, _ in found), 0.95),
        *([(f"refused, of {len(refused)} off topic", mean(refused), 0.75)] if refused else []),
    ]
    rows = [
        Row(
            f"{name}: {measure}",
            f"{value:.1%}",
            f"{target:.0%}" if targets else "",
            value >= target if targets else None,
        )
        for measure, value, target in figures
    ]
    wrong = sum(entry not in right for entry, right in single)
    return [*rows, Row(f"{name}: sure answers that are wrong", f"{wrong} of {len(single)}")]


def _p99(call: Callable[[str], object], queries: Sequence[str]) -> float:
    times = []
    for query in queries:
        start = time.perf_counter()
        call(query)
        times.append((time.perf_counter() - start) * 1000)
    return percentile(times, 0.99)


def _speed(judge: Judge, plain: Callable[[str], object], asked: list[str]) -> list[Row]:
    titles = [entry.title for entry in judge.rulebook]
    typed = [text[:length] for text in (*titles, *asked) for length in range(0, len(text), 3)]

    def plain_titles(text: str) -> object:
        return process.extract(text, titles, processor=utils.default_process, limit=25)

    rows = []
    for measure, ours, theirs, target in (
        ("Autocomplete p99", _p99(judge.suggest, typed), _p99(plain_titles, typed), 5),
        ("Question p99", _p99(judge.ask, asked), _p99(plain, asked), 100),
    ):
        result = f"{ours:.1f} ms, {ours / theirs:.1f}× plain rapidfuzz"
        rows.append(Row(measure, result, f"under {target} ms", ours < target))
    return rows


def _processes(data: str, model: Path, runs: int) -> list[Row]:
    # As for a user, Python keeps its compiled modules.
    environment = os.environ | {"HIGHLANDER_DATA": data, "HIGHLANDER_MODEL": str(model), "PYTHONDONTWRITEBYTECODE": ""}

    def timed(*words: str) -> tuple[float, str]:
        start = time.perf_counter()
        output = subprocess.check_output([sys.executable, *words], env=environment, text=True, timeout=600)
        return time.perf_counter() - start, output

    rows = []
    for start in ("first", "later"):
        seconds, output = timed("-c", _MEMORY)
        steady, peak = (int(size) / 1e6 for size in output.split())
        result = f"{steady:.0f} MB, peak {peak:.0f} MB, ready in {seconds:.1f} s"
        rows.append(Row(f"Bot code and model loaded, {start} start", result, "under 400 MB", peak < 400))
    title = median(timed("-m", "bot", "rule", "Pending Attack Damage")[0] for _ in range(runs))
    question = median(timed("-m", "bot", "rule", "can i block twice with one card")[0] for _ in range(runs))
    verdict = median(timed("-m", "bot", "rule", "i power blow thrust, he blocks, damage?")[0] for _ in range(runs))
    return [
        *rows,
        Row("`highlander rule TITLE`", f"{title:.2f} s", "under 1 s", title < 1),
        Row("`highlander rule QUESTION`", f"{question:.2f} s", "under 1.5 s", question < 1.5),
        Row("The same, with a verdict from the engine", f"{verdict:.2f} s", "under 1.5 s", verdict < 1.5),
    ]
