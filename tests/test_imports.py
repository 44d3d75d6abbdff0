"""The top-level folders import one way: tests and benchmarks -> simulator -> bot."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "bot": {"simulator", "benchmarks", "tests"},
    "simulator": {"benchmarks", "tests"},
    "benchmarks": {"tests"},
    "tests": {"benchmarks"},
}


def imported_packages(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_folder_imports_none_that_is_above_or_beside_it(folder):
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py")}
    assert sources
    # Parsing every file would take seconds.
    suspects = {path: text for path, text in sources.items() if any(name in text for name in FORBIDDEN[folder])}
    assert [path for path, text in suspects.items() if FORBIDDEN[folder].intersection(imported_packages(text))] == []
