"""Reading a question about what an update changed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.text import fold

_VERSION = re.compile(r"(?<![\w.])(?:v(?:ersion)? ?)?(?:(\d)[.,](\d\d?)|(3)(0\d))(?!\w|\.\d)", re.IGNORECASE)
_CHANGE = "chang(?:e|es|ed)|changelog|new|different|differences?|differs?|add(?:s|ed)|amend(?:s|ed|ments?)|notes"
_UPDATE = "updates?|patch|version|revision"
_NAMES_CHANGE = re.compile(rf"\b(?:{_CHANGE}|updated)\b")
_LATEST = re.compile(rf"\b(?:latest|last|newest|new|recent|current) (?:rules? )?(?:{_UPDATE})\b")
# Without a version, "change" and "new" are everyday words: "can I change my attack", "what changes after a block".
_WITHOUT_VERSION = re.compile(
    r"^(?:so )?(?:whats?|what has|what have they|what got|has anything|did anything|anything) (?:been )?changed\b"
    r"|^(?:whats|what is|anything) new(?: (?:in|about|with|for)\b|$)|\brules? changes\b|\b(?:changelog|patch notes)\b"
    r"|^(?:did|have|has|how did|how have|how has) (?:the )?(?:\w+ ){0,3}rules? (?:\w+ ){0,4}changed?$"
)
_NO_TOPIC = """updated what whats which how did does do has have had is are was were been got get the a an any anything
everything all in on of to for from with about regarding since after between and vs versus compared by at there they it
that this me us i you can could tell show list give explain summary summari[sz]e please pls so hey hi ok exactly
actually main big biggest major rules? rulebook game stuff things latest last newest recent recently lately current now
removed? add someone anyone know need should quick overview rundown thanks"""
_IS_NO_TOPIC = re.compile("|".join([_CHANGE, _UPDATE, *_NO_TOPIC.split()])).fullmatch
# The rulebook that the updates amend. It changed nothing, so "since 1.8" asks for every update.
_BASE = "1.8"


class ChangesAsked(NamedTuple):
    version: str  # Empty for every update.
    topic: str  # Empty for every rule.


def changes_asked(query: str, versions: Sequence[str]) -> ChangesAsked | None:
    """None unless the query asks what changed. `versions` are the known updates, the latest first."""
    named = [f"{found[1] or found[3]}.{found[2] or found[4]}" for found in _VERSION.finditer(query)]
    words = fold(_VERSION.sub(" ", query))
    topic = _topic(words)
    latest = _LATEST.search(words)
    if not (named or latest):
        return ChangesAsked("", topic) if _WITHOUT_VERSION.search(words) else None
    if topic and not _NAMES_CHANGE.search(_LATEST.sub("", words)):
        return None
    version = max(named, key=float) if named else versions[0]
    if len(named) == 1 and re.search(r"\b(?:since|after)\b", words):
        later = [one for one in versions if float(one) > float(version)]
        version = "" if len(later) > 1 else next(iter(later), version)
    return ChangesAsked("" if version == _BASE else version, topic)


def _topic(words: str) -> str:
    """The words from the first to the last that could name a rule."""
    split = words.split()
    places = [place for place, word in enumerate(split) if not _IS_NO_TOPIC(word)]
    return " ".join(split[places[0] : places[-1] + 1]) if places else ""
