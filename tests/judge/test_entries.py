from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.judge.entries import CHAPTERS, load_off_topic, load_rulebook, load_slang, parse_entry
from bot.judge.ranking.titles import key
from bot.text import fold
from bot.vocabulary import FORMATS

RULEBOOK = load_rulebook()
DOCUMENTS = {
    ("Rules Update", "3.03"),
    ("Rules Update", "3.05"),
    ("Type One Rulebook", "1.8"),
    ("Type Two Rulebook", "1.8"),
    ("The Master Format", ""),
}
SMALL = """title = "Tea"
chapter = "Basics"
formats = ["type2"]
rests_on = "1.8"
ruling = "It’s allowed."
sources = []
[example]
text = "A pours."
"""


def asks_of(entry):
    return [*entry.asks, *(ask for point in entry.points for ask in point.asks)]


def test_the_whole_rulebook_is_there():
    assert len(RULEBOOK) >= 78
    assert sum(map(len, RULEBOOK.chapters().values())) == len(RULEBOOK)
    assert list(RULEBOOK.chapters()) == list(CHAPTERS)


@pytest.mark.parametrize("entry", list(RULEBOOK), ids=lambda entry: entry.id)
def test_an_entry_is_well_formed(entry):
    assert entry.formats and set(entry.formats) <= set(FORMATS)
    assert len({fold(ask) for ask in asks_of(entry)}) >= 20
    assert entry.points and entry.example.text and entry.ruling
    assert all(point.asks and len(point.text) < 600 for point in entry.points)
    assert entry.related and entry.id not in entry.related
    assert [other for other in entry.related if not RULEBOOK.get(other)] == []
    assert all((source.document, source.version) in DOCUMENTS and source.section for source in entry.sources)
    assert all(source.page for source in entry.sources if source.version == "1.8")
    versions = {source.version or "master" for source in entry.sources}
    assert entry.rests_on in versions
    assert {change.version for change in entry.changes} <= versions


def test_a_name_belongs_to_one_entry():
    names = Counter(name for entry in RULEBOOK for name in {key(name) for name in (entry.title, *entry.aliases)})
    assert [name for name, entries in names.items() if entries > 1] == []


def test_changes_are_listed_by_version():
    assert RULEBOOK.versions() == ["3.05", "3.03"]
    added = {entry.id for entry, change in RULEBOOK.changes("3.05") if change.kind == "added"}
    assert "attack-resolution" in added and "pending-attack-damage" not in added
    assert len(RULEBOOK.changes()) == len(RULEBOOK.changes("3.05")) + len(RULEBOOK.changes("3.03"))


def test_slang_and_off_topic_examples_load():
    assert load_slang()["dmg"] == "damage"
    assert len(load_off_topic()) > 100


def test_an_entry_saved_on_windows_reads_the_same():
    assert parse_entry("tea", SMALL.replace("\n", "\r\n").encode("utf-8-sig")) == parse_entry("tea", SMALL.encode())


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_an_entry_must_be_in_utf_8(encoding):
    with pytest.raises(UserError, match=r"tea\.toml.*UTF-8"):
        parse_entry("tea", f"# Renée’s\n{SMALL}".encode(encoding))


def test_a_reading_that_is_relied_on_must_be_there():
    with pytest.raises(UserError, match=r"tea\.toml.*milk"):
        parse_entry("tea", f'{SMALL}relies_on = ["milk"]'.encode())


def test_a_point_that_speaks_of_our_reading_relies_on_one():
    points = [point for entry in RULEBOOK for point in entry.points if "we read" in point.text.lower()]
    assert points and [point.text for point in points if not point.relies_on] == []


def test_a_mistyped_field_is_named():
    with pytest.raises(UserError, match=r"tea\.toml.*aliasses"):
        parse_entry("tea", f"aliasses = []\n{SMALL}".encode())


@given(st.integers(0, len(SMALL)), st.binary(max_size=20))
def test_a_damaged_entry_is_read_or_cleanly_refused(at, junk):
    try:
        assert parse_entry("tea", SMALL[:at].encode() + junk + SMALL[at:].encode()).id == "tea"
    except UserError as error:
        assert "tea.toml" in str(error)
