import pytest

from bot.discord_ui.kit.text import clip, escape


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


def test_clipping():
    assert (clip("abcdef", 6), clip("abcdefg", 6)) == ("abcdef", "abcde…")
