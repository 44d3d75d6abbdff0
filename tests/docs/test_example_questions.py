"""A question that the search was fitted on shows nothing about it, so no example or test may use one."""

import re
from pathlib import Path

from bot.judge.entries import load_off_topic, load_rulebook
from bot.text import fold

ROOT = Path(__file__).parents[2]
# What stands before or after a question in prose, code and command lines.
AROUND = re.compile(r"""["“”`\n]|\\n|(?<!\w)'|'(?!\w)| > |(?:/|highlander )rule(?: --\w+)*""")


def training_questions():
    asks = [ask for entry in load_rulebook() for part in (entry, *entry.points) for ask in part.asks]
    names = {fold(name) for entry in load_rulebook() for name in (entry.title, entry.id, *entry.aliases)}
    # A name is looked up, not searched for. A single word, such as "yes", has other uses.
    return {fold(text) for text in (*asks, *load_off_topic()) if " " in fold(text)} - names


def quoted(text):
    return {fold(piece) for piece in set(AROUND.split(text)) if " " in piece.strip()}


def test_no_example_or_test_asks_a_training_question():
    training = training_questions()
    assert quoted(f'$ highlander rule --json "{min(training).title()}?"') & training
    patterns = ("README.md", "docs/*.md", "tests/**/test_*.py", "benchmarks/judge*")
    files = [file for pattern in patterns for file in ROOT.glob(pattern)]
    assert [(file.name, text) for file in files for text in quoted(file.read_text("utf-8")) & training] == []
