"""Plain text: read as people really save and type it, and made fit to show."""

import codecs
import re
import unicodedata

from bot.errors import UserError

_APOSTROPHES = re.compile(r"['’‘ʼ`´]")
_NOT_WORD = re.compile(r"[\W_]+")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u00ad\x1a"))
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def fold(text: str) -> str:
    """Lower-case words with single spaces, so that `Master’s  Attack` equals `masters attack`."""
    plain = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text.translate(_INVISIBLE)))
    return _NOT_WORD.sub(" ", "".join(c for c in plain if not unicodedata.combining(c)).casefold()).strip()


def printable(text: str) -> str:
    """With a space for each line end, and for anything else that could steer a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text) if text.isascii() else len(text.encode("utf-16", "replace")) // 2 - 1  # less the BOM


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def decode(data: bytes) -> str:
    """A text file in UTF-8, UTF-16 or Windows-1252, with or without a BOM, as text with `\\n` line ends."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise UserError("This is not a text file. Save it as plain text (UTF-8) and try again.")
    return text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def _encoding(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # Without a BOM, UTF-16 shows by a zero in every other byte of Latin text.
    head = data[:200]
    if head[1::2].count(0) > len(head) // 3:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 3:
        return "utf-16-be"
    return "utf-8"
