from hypothesis import given
from hypothesis import strategies as st

from bot.judge.answer import EntryResult, Passage
from bot.judge.entries import Source, load_rulebook
from bot.judge.sentences import split
from bot.render.pages import pack
from bot.render.ruling import TextPart, cite, cut_parts, detail, lead

RULEBOOK = load_rulebook()


def pages(parts, limit):
    return pack(cut_parts(parts, limit), limit, lambda part: part.size)


def by_heading(parts):
    return {part.heading: part.text for part in parts}


def test_only_an_entrys_citation_is_marked_as_its_source():
    entry = RULEBOOK.get("attack-phase")
    for parts in (lead(EntryResult(entry, 2)), detail(entry)):
        assert [part.heading for part in parts if part.is_source] == ["Source"]


def test_the_answering_point_comes_before_the_ruling():
    entry = RULEBOOK.get("attack-phase")
    assert lead(EntryResult(entry, 2))[:2] == [TextPart("", entry.points[2].text), TextPart("Ruling", entry.ruling)]
    assert lead(EntryResult(entry))[0] == TextPart("", entry.ruling)
    assert "Rules Update 3.05" in by_heading(lead(EntryResult(entry)))["Source"]


def test_a_reading_is_shown_only_with_what_relies_on_it():
    entry = RULEBOOK.get("guards")
    shown = [by_heading(lead(EntryResult(entry, point))).get("Our reading") for point in (None, 0, 3, 7)]
    assert shown == [None, entry.readings["unprovoked"], None, entry.readings["squares"]]
    assert all(text in by_heading(detail(entry))["Our reading"] for text in entry.readings.values())
    exhaustion = RULEBOOK.get("exhaustion")
    assert "last card" in by_heading(lead(EntryResult(exhaustion)))["Our reading"]
    assert "Our reading" not in by_heading(lead(EntryResult(exhaustion, 4)))


def test_a_rule_of_another_format_says_so():
    result = EntryResult(RULEBOOK.get("master-tests"))
    assert by_heading(lead(result, "type2"))["Format"] == "This applies in the Master Format, not in Type 2."
    assert by_heading(lead(result))["Format"] == "This applies only in the Master Format."
    assert "Format" not in by_heading(lead(result, "master"))


def test_a_passage_says_whose_it_is():
    assert lead(Passage("h", "house", "Tea", "Yes.", "Ann, 1 May"))[1] == TextPart("House ruling", "Ann, 1 May")
    assert lead(Passage("d", "document", "Tea", "Yes.", "Rulebook", 4))[1] == TextPart(
        "Quoted from", "Rulebook, page 4"
    )


def test_a_citation_has_document_version_section_and_page():
    assert cite(Source("Type Two Rulebook", "Guard", "1.8", 15)) == "Type Two Rulebook 1.8, “Guard”, page 15"


def test_every_entry_pages_whole_and_between_sentences():
    for entry in RULEBOOK:
        parts = detail(entry)
        book = pages(parts, 700)
        assert all(sum(len(heading) + len(text) for heading, text, _ in page) <= 700 for page in book)
        shown = [part for page in book for part in page]
        assert " ".join(part.text for part in shown).split() == " ".join(part.text for part in parts).split()
        assert all(part.text.rstrip("\"”')").endswith((".", "?", "!")) for part in shown if "“" not in part.text)


def test_abbreviations_and_versions_do_not_end_a_sentence():
    text = "Go on. Since 3.05 it is Block vs. Dodge, e.g. Evade. He said “no.” Done."
    assert split(text, 48) == ["Go on.", "Since 3.05 it is Block vs. Dodge, e.g. Evade.", "He said “no.” Done."]


@given(st.text("aB .?\n”", max_size=200), st.text("H", max_size=30), st.integers(4, 60))
def test_any_text_fits_its_pages_and_loses_nothing(text, heading, limit):
    book = pages([TextPart(heading, text)], limit)
    assert all(sum(len(part.heading) + len(part.text) for part in page) <= limit for page in book)
    assert "".join("".join(part.text for page in book for part in page).split()) == "".join(text.split())
