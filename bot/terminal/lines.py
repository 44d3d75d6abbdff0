"""Lines from a pipe, each as soon as it arrives."""

import re
from collections.abc import Iterator
from io import BufferedIOBase
from typing import BinaryIO, cast

from bot.text import to_text

_LINE_END = re.compile(r"\r\n?|\n")
_READ_SIZE = 65536


def read_lines(stream: BinaryIO, longest: int) -> Iterator[str]:
    """Every line, blank ones too, cut to `longest` characters. Lines that are not text come out blank."""
    after_return = False
    for data in _whole_lines(cast(BufferedIOBase, stream)):
        text = to_text(data) or "\n" * data.count(b"\n")
        *lines, last = _LINE_END.split(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        if last.strip("\x1a"):
            lines.append(last)
        yield from (line[:longest] for line in lines)


def _whole_lines(stream: BufferedIOBase) -> Iterator[bytes]:
    """The bytes that have arrived, up to their last line end, so that no character is cut in two."""
    pending = b""
    while data := stream.read1(_READ_SIZE):
        pending += data
        end = max(pending.rfind(b"\n"), pending.rfind(b"\r")) + 1
        if end % 2 and pending.startswith(b"\0", end):  # The second byte of a line end in UTF-16.
            end += 1
        if end:
            yield pending[:end]
        # An endless line must not fill the memory. Dropping bytes in pairs keeps UTF-16 aligned.
        pending = pending[end : end + _READ_SIZE + (len(pending) - end) % 2]
    yield pending
