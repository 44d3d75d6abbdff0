import sys
import zlib

import pytest

from bot.errors import UserError
from bot.judge.documents import pdf_process
from bot.judge.documents.reader import read_document
from tests.support.pdfs import column, pdf

PAGE = column(
    50, 100, "*Halts*", "Only the referee calls a halt, and both players stop at once.", "Play resumes on a word."
)


def padded(megabytes):
    """A sound page that unpacks to this size."""
    packer = zlib.compressobj(1)
    packed = b"".join([*(packer.compress(b" " * 2**20) for _ in range(megabytes)), packer.flush()]).hex()
    data = pdf(PAGE, [packed])
    return data.replace(b"<< /Length %d >>" % len(packed), b"<< /Length %d /Filter [/AHx /Fl] >>" % len(packed))


def test_a_pdf_reads_as_it_does_in_this_process():
    assert pdf_process.read_with_limits(padded(1), "-book.pdf") == read_document(padded(1), "-book.pdf")


def test_a_refusal_keeps_its_words():
    with pytest.raises(UserError, match="encrypted"):
        pdf_process.read_with_limits(pdf(PAGE, encrypted=True))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
def test_a_pdf_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(pdf_process, "MAX_MEMORY", 128 * 2**20)
    assert pdf_process.read_with_limits(padded(1)).sections
    with pytest.raises(UserError, match="128 MB of memory"):
        pdf_process.read_with_limits(padded(160))


def test_a_pdf_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(pdf_process, "MAX_SECONDS", 0.001)
    with pytest.raises(UserError, match="seconds to read"):
        pdf_process.read_with_limits(pdf(PAGE))
