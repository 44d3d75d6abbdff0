import os
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.judge.answer import Passage
from bot.judge.documents import passages_reader
from bot.judge.documents.document_store import DocumentStore
from bot.judge.documents.sections import Section

STORED = Path(__file__).with_name("format-1.json").read_text()


def test_the_first_stored_format_still_reads_beside_files_that_do_not(tmp_path):
    shelf = DocumentStore(tmp_path)
    shelf.folder.mkdir()
    shelf.path("fencing").write_text(STORED)
    shelf.path("broken").write_text(STORED[:50])
    shelf.path("later").write_text('{"format": 2}')
    first, second = passages_reader(tmp_path)()
    assert first == Passage(first.id, "document", "Feints", "A feint costs one card.", "Fencing 4.1, Footwork", 3)
    assert (second.source, second.page) == ("Fencing 4.1", None)
    with pytest.raises(UserError, match="newer version"):
        shelf.read("later")


def test_a_running_reader_follows_imports_and_removals(tmp_path):
    shelf, read = DocumentStore(tmp_path), passages_reader(tmp_path)
    assert read() == ()
    name = shelf.add("Old", "old.txt", [Section("Feints", "Free.")])
    shelf.add("New", "new.txt", [Section("Feints", "One card.")])
    assert [passage.source for passage in read()] == ["New", "Old"]
    assert read() is read()
    shelf.remove(name)
    assert [passage.source for passage in read()] == ["New"]


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    shelf = DocumentStore(tmp_path)
    with pytest.raises(UserError, match="No space left"):
        shelf.add("New", "new.txt", [Section("Feints", "One card.")])
    assert list(shelf.folder.iterdir()) == []
