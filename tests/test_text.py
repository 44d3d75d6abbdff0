import pytest

from bot.errors import UserError
from bot.text import decode

TEXTS = {
    "one line": "4 Master’s Attack\n",
    "one accent": "2 Thrust\n1 Renée Delaney\n",
    "figures": "| A blow | 6.2× (29.9 against 4.8; median 3.0×) | within 2× |\n| A block | 0.22× | 0.5× |\n",
    "empty": "",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_a_short_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_a_binary_file_is_refused():
    with pytest.raises(UserError, match="not a text file"):
        decode(bytes(range(256)))
