import os
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.judge.answer import Passage
from bot.judge.documents.document_store import DocumentStore, passages_reader
from bot.judge.documents.sections import Section

STORED = Path(__file__).with_name("format-1.json").read_text()


def test_the_first_stored_format_still_reads_beside_files_that_do_not(tmp_path):
    store = DocumentStore(tmp_path)
    store.folder.mkdir()
    store.path("fencing").write_text(STORED)
    store.path("broken").write_text(STORED[:50])
    store.path("later").write_text('{"format": 2}')
    first, second = passages_reader(tmp_path)()
    text, source = "A feint costs one card.", "Fencing 4.1, Footwork"
    assert first == Passage(first.id, "document", "Feints", text, source, 3, version="4.1")
    assert (second.source, second.page) == ("Fencing 4.1", None)
    with pytest.raises(UserError, match="newer version"):
        store.read("later")


def test_a_running_reader_follows_imports_and_removals(tmp_path):
    store, read = DocumentStore(tmp_path), passages_reader(tmp_path)
    assert read() == ()
    name = store.add("Old", "old.txt", [Section("Feints", "Free.")])
    store.add("New", "new.txt", [Section("Feints", "One card.")])
    assert [passage.source for passage in read()] == ["New", "Old"]
    assert read() is read()
    store.remove(name)
    assert [passage.source for passage in read()] == ["New"]


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    store = DocumentStore(tmp_path)
    with pytest.raises(UserError, match="No space left"):
        store.add("New", "new.txt", [Section("Feints", "One card.")])
    assert list(store.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("title", "formats", "version"),
    [
        ("TYPE ONE RULE BOOK 1.8", ("classic", "master"), "1.8"),
        ("The Master Format", ("master",), ""),
        ("V3.06 Rules Update", ("type2", "classic", "master"), "3.06"),
        ("League notes 5.12.26", (), ""),
    ],
)
def test_an_import_stored_with_no_format_goes_by_its_title(tmp_path, title, formats, version):
    store = DocumentStore(tmp_path)
    store.folder.mkdir()
    store.path("old").write_text(STORED.replace("Fencing 4.1", title))
    assert {(passage.formats, passage.version) for passage in passages_reader(tmp_path)()} == {(formats, version)}
