"""The words that a question can be read in, from the two files beside this one."""

import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

IGNORED = "ignored"

Phrase = tuple[str, ...]


class Meaning(NamedTuple):
    tag: str
    value: str = ""


@cache
def meanings() -> dict[Phrase, Meaning]:
    """A phrase that is written out outranks the same phrase as another's form, and a tag outranks being ignored."""
    rows = [(IGNORED, phrases) for phrases in read_toml("ignored.toml").values()] + list(
        read_toml("words.toml").items()
    )
    derived: dict[Phrase, Meaning] = {}
    written: dict[Phrase, Meaning] = {}
    for key, phrases in rows:
        tag, _, value = key.partition(" ")
        for words in filter(None, map(str.split, phrases.split(","))):
            spellings = [tuple(forms(word[:-1])) if word.endswith("*") else (word,) for word in words]
            first, *others = product(*spellings)
            written[first] = Meaning(tag, value)
            derived |= dict.fromkeys(others, written[first])
    return derived | written


def forms(word: str) -> Iterator[str]:
    """The word and its regular endings. Some of them are no English, and do no harm."""
    stem = word.removesuffix("e")
    yield from (word, f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing", f"{word}{word[-1]}ed", f"{word}{word[-1]}ing")


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
