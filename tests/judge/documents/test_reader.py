import contextlib
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.judge.documents.reader import read_document
from bot.judge.documents.sections import MAX_SECTION, MAX_TEXT
from tests.support.pdfs import column, pdf, text

FEINT = "A feint is announced before the strike, and it costs the fencer’s top card, which everyone at the table sees."
LUNGE = "A lunge reaches one square further than a strike does, and whoever makes one cannot retreat in the next turn."
EXPECTED = [("Footwork", "Feints (new entry)", FEINT), ("Footwork", "Lunges", f"{LUNGE}\n• Once a turn\n• Never twice")]
PLAIN = (
    f"Spring Update\n\nFOOTWORK\n\nFeints (new entry)\n\n{FEINT}\n\nLunges\n\n{LUNGE}\n\n• Once a turn\n• Never twice\n"
)
MARKDOWN = (
    f"---\nauthor: x\n---\n# Spring Update\n## Footwork\n### Feints (new entry)\n{FEINT} ~~It is free.~~\n\n"
    f"**Lunges:** {LUNGE}\n\n- Once a [turn](https://example.org)\n- Never *twice*\n"
)
HTML = (
    "<!DOCTYPE html><html><head><title>Site</title><script>let a = '<p>no</p>'</script></head><body>"
    "<nav><h2>Menu</h2><p>Shop</nav><p>Sign in</p><article><h1>Spring Update</h1><h2>Footwork</h2>"
    f"<p><span style='font-weight:700'>Feints</span> <b>(new entry)</b><br>{FEINT.replace('’', '&rsquo;')}"
    f"<p><strong>Lunges</strong></p>\n<p>{LUNGE}</p><ul><li><p>Once a turn</p><li>Never\n twice</ul></article>"
    "<footer>Cookies</footer></body></html>"
)


def read(data, name=""):
    reading = read_document(data if isinstance(data, bytes) else data.encode(), name)
    return [(one.under.title(), one.heading, one.text) for one in reading.sections]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.replace("\n\n", "\n"),
        "\n".join(textwrap.fill(line, 60) for line in PLAIN.splitlines()),
        PLAIN.replace("\n", " \r\n").encode("utf-16"),
        PLAIN.encode("cp1252"),
        HTML,
    ],
    ids=["spaced", "tight", "wrapped", "utf-16", "windows", "html"],
)
def test_a_post_reads_the_same_however_it_was_saved(data):
    assert read(data) == EXPECTED
    assert read_document(data if isinstance(data, bytes) else data.encode()).title == "Spring Update"


@pytest.mark.parametrize("line_end", ["\n", "  \r\n"])
def test_markdown(line_end):
    feints, lunges = EXPECTED
    assert read(MARKDOWN.replace("\n", line_end), "post.md") == [feints, ("Feints (New Entry)", *lunges[1:])]


def test_a_page_may_nest_to_any_depth():
    assert read("<div>" * 50_000 + HTML.partition("<body>")[2]) == EXPECTED


def test_struck_out_paragraphs_are_left_out():
    assert read(HTML.replace("<ul>", "<s><p>It is free.</p><p>It cannot fail.</p></s><ul>")) == EXPECTED


def test_wrapped_contents_go_and_a_table_with_leaders_stays():
    contents = "Contents\nFeints and How\nTo Make Them .... 2\nLunges and When\nNot To .... 3\nCosts .... 9"
    found = read(f"{contents}\nFEINTS\n{FEINT}\nCOSTS\nLunge .... 3\nFeint .... 1")
    assert [one[2] for one in found] == [FEINT, "Lunge .... 3\nFeint .... 1"]


def test_numbered_titles_are_headings_but_rows_and_steps_are_not():
    post = (
        f"RULES\n1.) First Blood\n{FEINT}\n2.) Second Wind\nA fencer may do each of these things once in any one turn\n"
        f"• Rest\n3.) Ranks\n{LUNGE}\nFoil 2 3\nSabre 4 1\n{LUNGE}\n1. draw a card\n2. Put it down.\n{FEINT}"
    )
    assert [one[1] for one in read(post)] == ["1.) First Blood", "2.) Second Wind", "3.) Ranks"]


def test_a_long_section_is_parted_between_sentences():
    parts = [one[2] for one in read("Feints\n" + " ".join([FEINT] * 40))]
    assert len(parts) > 1
    assert all(len(part) <= MAX_SECTION and part.endswith("sees.") for part in parts)
    assert " ".join(parts) == " ".join([FEINT] * 40)


def test_a_bold_line_with_nothing_under_it_is_kept_as_text():
    found = read(f"# Update\n## Feints\n{FEINT}\n\n**Never in a final**\n\n## Lunges\n{LUNGE}")
    assert found[0][2] == f"{FEINT}\nNever in a final"


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (b"", "a.txt", "no text"),
        (b"<html><body><img src=a></body></html>", "a.html", "no text"),
        (HTML[:400].encode(), "a.html", "cut off"),
        (b"<p>One rule.</p><!-- <p>Another.</p>", "a.html", "cut off"),
        (HTML.encode(), "a.pdf", "named as a PDF"),
        (b"PK\x03\x04word", "a.docx", "not a PDF, text"),
        (bytes(range(256)), "a.txt", "not a text file"),
        (b"a " * MAX_TEXT, "a.txt", "over 2,000,000"),
        (b"<p>" * 400_000, "a.html", "tags"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, name, reason):
    with pytest.raises(UserError, match=reason):
        read_document(data, name)


def check_only_clean_refusals(data, name):
    with contextlib.suppress(UserError):
        reading = read_document(data, name)
        assert reading.title
        assert all(one.heading and 0 < len(one.text.encode().decode()) <= MAX_SECTION for one in reading.sections)


FRAGMENTS = ["<p>", "</p>", "<b>", "</b>", "<h2>", "</h2>", "<ol start=", "<li>", "</ol>", "<![", "<!--", "&#", ">"]
FRAGMENTS += ["# ", "**", "\n", "\n\n", "1.) ", "Term: ", "TITLE", " - ", "... 4", "Contents", FEINT, "- ", "(", ")"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4)), st.sampled_from(["a.txt", "a.md", "a.html", "-"]))
def test_fuzzed_text(pieces, name):
    check_only_clean_refusals("".join(pieces).encode(), name)


@given(st.binary(max_size=200))
def test_fuzzed_bytes(data):
    check_only_clean_refusals(data, "")


@given(st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), max_size=8))
def test_damaged_pdfs(damage):
    data = bytearray(pdf([text(72, 90, "*Feints*", size=18), *column(72, 120, FEINT, ("*Lunges:*", LUNGE))]))
    for place, byte in damage:
        data[place % len(data)] = byte
    check_only_clean_refusals(bytes(data), "")


WORDS = st.sampled_from([LUNGE, "*Term:*", "*-*", "-", "7", "1.) Go", "re-", "*Title*"])


@given(st.lists(st.tuples(st.integers(-50, 700), st.integers(-50, 900), WORDS, st.integers(0, 40)), max_size=25))
def test_lines_anywhere_on_the_page(lines):
    page = [text(x, y, words, size=size) for x, y, words, size in lines]
    check_only_clean_refusals(pdf(page, page[::2]), "")
