"""The keyboard and the screen, or a pipe in their place."""

import contextlib
import shutil
import sys
import textwrap
from importlib import import_module
from io import TextIOWrapper
from typing import cast

from bot.engine.notation.moves import LONGEST_MOVE
from bot.text import printable

# The screen and what has scrolled off it.
_CLEAR = "\033[H\033[2J\033[3J"


class Console:
    def __init__(self) -> None:
        self._piped = not sys.stdin.isatty()
        if self._piped:
            # Moves are typed text, too short for their encoding to be told from them.
            cast(TextIOWrapper, sys.stdin).reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
        else:
            # Importing it is what gives `input` its line editing. Windows has none.
            with contextlib.suppress(ImportError):
                import_module("readline").set_auto_history(False)

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` when there is no more to read."""
        line = input("" if self._piped else prompt)[: LONGEST_MOVE + 1]
        if self._piped:
            self.say(prompt + line)
        return printable(line).strip()

    def say(self, *blocks: str) -> None:
        for line in (line for block in blocks for line in block.split("\n")):
            shown = printable(line)
            if sys.stdout.isatty():
                width = max(30, shutil.get_terminal_size().columns)
                shown = textwrap.fill(shown, width, subsequent_indent="    ", break_on_hyphens=False)
            print(shown, flush=True)

    def clear(self) -> None:
        if sys.stdout.isatty():
            print(_CLEAR, end="", flush=True)
