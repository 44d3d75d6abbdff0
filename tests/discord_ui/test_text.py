import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.discord_ui.kit.text import clip, escape, paginate


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Master’s Attack: 2 - 1", "Master’s Attack: 2 - 1"),
        ("@everyone <@&1>", "@\u200beveryone \\<@\u200b&1>"),
        ("**a** ||b|| `c` \\", "\\*\\*a\\*\\* \\|\\|b\\|\\| \\`c\\` \\\\"),
        ("# big\n> quote\n-# small", "\\# big\n\\> quote\n\\-# small"),
        ("[free](https://example.com)", "\\[free\\](https:\u200b//example.com)"),
        ("abc\u202edef", "abcdef"),
    ],
)
def test_users_text_stays_text(typed, sent):
    assert escape(typed) == sent


@given(st.text("ab \n*\\", max_size=200), st.integers(2, 30))
def test_pages_fit_and_lose_nothing(typed, limit):
    text = escape(typed)
    pages = paginate(text, limit)
    assert all(len(page) <= limit for page in pages)
    assert "".join("".join(pages).split()) == "".join(text.split())
    assert not any(page.replace("\\\\", "").endswith("\\") for page in pages)


def test_pages_break_between_lines_before_words():
    assert paginate("one two\nthree four five", 15) == ["one two", "three four five"]
    assert (clip("abcdef", 6), clip("abcdefg", 6)) == ("abcdef", "abcde…")
