from hypothesis import given
from hypothesis import strategies as st

from bot.discord_ui.kit.text import escape
from bot.render.pages import line_pages, pack, paginate


def test_a_page_takes_all_that_fits_with_its_gaps():
    assert pack(["aa", "bb", "c", "too large", "d"], 5, len, gap=1) == [["aa", "bb"], ["c"], ["too large"], ["d"]]
    assert pack([], 5, len) == []


def test_a_page_ends_where_the_caller_allows_no_more():
    assert pack("abcde", 100, len, allowed=lambda page: len(page) <= 2) == [["a", "b"], ["c", "d"], ["e"]]


def test_a_blank_line_neither_begins_nor_ends_a_page():
    assert line_pages(["abc", "", "defg", "", "hi", "", "j"], 4) == ["abc", "defg", "hi", "j"]


@given(st.text("ab \n*\\", max_size=200), st.integers(2, 30))
def test_pages_fit_and_lose_nothing(typed, limit):
    text = escape(typed)
    pages = paginate(text, limit)
    assert all(len(page) <= limit for page in pages)
    assert "".join("".join(pages).split()) == "".join(text.split())
    assert not any(page.replace("\\\\", "").endswith("\\") for page in pages)


def test_pages_break_between_lines_before_words():
    assert paginate("one two\nthree four five", 15) == ["one two", "three four five"]
