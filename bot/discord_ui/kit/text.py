"""Text that fits Discord's limits and shows as it was typed."""

import re

from bot.text import clip as clip

CONTENT = 2000
DESCRIPTION = 4096
FIELD = 1024
LABEL = 80
CHOICE = 100
CHOICES = 25

_MARKUP = re.compile(r"[\\*_~`|\[\]<]")
_LINE_MARKUP = re.compile(r"^([ \t]*)(?=[#>]|[-+][ #])", re.MULTILINE)
_LINK_OR_PING = re.compile(r"(@|:(?=//)|discord(?=\.gg/))", re.IGNORECASE)
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Most lines hold nothing that any of those could match.
_SUSPECT = re.compile(r"[\\*_~`|\[\]<#>+@/\u202a-\u202e\u2066-\u2069-]")


def escape(text: str) -> str:
    """The text with its pings, links and markup disabled. Labels and choices need no escaping."""
    if not _SUSPECT.search(text):
        return text
    # Functions, as a template with a group in it is slower.
    text = _MARKUP.sub(lambda found: "\\" + found[0], _REORDERING.sub("", text))
    text = _LINE_MARKUP.sub(lambda found: found[1] + "\\", text)
    return _LINK_OR_PING.sub(lambda found: found[1] + "\u200b", text)
