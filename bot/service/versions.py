"""Which rules version a duel file was played under."""

import re

from bot.engine.model.formats import FIRST_RULES_VERSION, RULES_VERSION
from bot.engine.notation.duel import Duel

_NAMES_RULES = re.compile(r"^[ \t]*rules\b", re.MULTILINE | re.IGNORECASE)
# An export's header, or the seed and the spelled-out cards that a saved duel begins with.
_WRITTEN_BY_THE_BOT = re.compile(r"^# commitment:|^seed .*\n\nA card ", re.MULTILINE)


def played_under(text: str, duel: Duel, *, exported: bool = False) -> str:
    """The version that the file names. Without one, the bot's own files are from the first, and others are of today."""
    if not _NAMES_RULES.search(text) and (exported or _WRITTEN_BY_THE_BOT.search(text)):
        return FIRST_RULES_VERSION
    return duel.opening.state.rules.version


def is_later(version: str) -> bool:
    return [int(part) for part in version.split(".")] > [int(part) for part in RULES_VERSION.split(".")]


def judged_differently(subject: str, version: str) -> str:
    """Says so of a subject such as "Line 12", in a duel that began under another version."""
    return (
        f"{subject} is judged differently since a correction: the duel began under rules version {version}, and this"
        f" is {RULES_VERSION}."
    )
