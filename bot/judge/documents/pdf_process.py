"""Reading a PDF in a process of its own. A small one can unpack to gigabytes, and PDFium has no limit to set."""

import contextlib
import subprocess
import sys
from pathlib import Path

import msgspec

from bot.errors import UserError
from bot.judge.documents.reader import ParsedDocument, is_pdf, read_document

MAX_MEMORY = 512 * 2**20
MAX_SECONDS = 120.0

_ADVICE = "Get the publisher's own PDF, or save its text and import that."


def read_with_limits(data: bytes, file_name: str = "") -> ParsedDocument:
    """Runs `read_document`. A PDF is read in a child process with limits on memory and time."""
    if not is_pdf(data):
        return read_document(data, file_name)
    command = [sys.executable, "-m", __name__, str(MAX_MEMORY), file_name]
    try:
        # `-m` looks in the working folder first, so that must be ours and not the host's.
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, cwd=Path(__file__).parents[3], check=False
        )
    except subprocess.TimeoutExpired as error:
        raise UserError(f"The PDF takes over {MAX_SECONDS:g} seconds to read. {_ADVICE}") from error
    if child.returncode:
        raise UserError(f"The PDF is damaged, or needs over {MAX_MEMORY // 2**20} MB of memory to read. {_ADVICE}")
    outcome: ParsedDocument | str = msgspec.json.decode(child.stdout, type=ParsedDocument | str)
    if isinstance(outcome, str):
        raise UserError(outcome)
    return outcome


def _child_main(memory: int, file_name: str) -> None:
    """Parses standard input, and writes the document or the error message as JSON."""
    if sys.platform != "win32":
        import resource

        # Not RLIMIT_AS, which also counts addresses that are reserved and never used.
        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, memory)):
            with contextlib.suppress(ValueError, OSError):  # The host's own limit is lower, or there is none to set.
                resource.setrlimit(limit, (most, most))
    try:
        outcome: ParsedDocument | str = read_document(sys.stdin.buffer.read(), file_name)
    except UserError as error:
        outcome = str(error)
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    _child_main(int(sys.argv[1]), sys.argv[2])
