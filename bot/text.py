"""Plain text: decoding it, comparing it and shortening it."""

import re
import unicodedata

from bot.errors import UserError

_APOSTROPHES = re.compile(r"['’‘ʼ`´]")
_NOT_WORD = re.compile(r"[\W_]+")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u00ad\x1a"))
_CONTROLS = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# With every encoding allowed, a short Windows-1252 list is often taken for Central European: `Masterĺs`.
# With "ascii" among them, the library takes valid UTF-8 at once. Without, `6.2×` can come out as `6.2Ã—`.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def fold(text: str) -> str:
    """Lower-case words with single spaces, so that `Master’s  Attack` equals `masters attack`."""
    if text.isascii() and text.replace(" ", "").isalnum():  # Most names are, and a library has thousands.
        return " ".join(text.lower().split())
    plain = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text.translate(_INVISIBLE)))
    if not plain.isascii():
        plain = "".join(c for c in plain if not unicodedata.combining(c))
    return _NOT_WORD.sub(" ", plain.casefold()).strip()


def printable(text: str) -> str:
    """The text with a space in place of each line end and control character."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def without_controls(text: str) -> str:
    """The text without colour codes, control characters and marks that reorder it. Line feeds and tabs stay."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def length(text: str) -> int:
    """The length in UTF-16 units, which is never less than the number of characters."""
    return len(text) if text.isascii() else len(text.encode("utf-16", "replace")) // 2 - 1  # less the BOM


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def normalize(text: str) -> str:
    """The text with `\\n` line ends, plain spaces and no invisible characters."""
    return text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def to_text(data: bytes) -> str | None:
    """The characters that the bytes encode, or None if they are not text."""
    from charset_normalizer import from_bytes

    # In the default sample of 512 bytes, a table's punctuation can make a text look binary.
    match = from_bytes(data, cp_isolation=_ENCODINGS, chunk_size=4096).best()
    return None if match is None else str(match)


def decode(data: bytes) -> str:
    """The normalized text of a file. Not for typed text: a few characters alone can be taken for UTF-16."""
    text = to_text(data)
    if text is None or "\0" in text:
        raise UserError("This is not a text file. Save it as plain text (UTF-8) and try again.")
    return normalize(text)
