from bot.service.servers import FORMAT_LABELS
from bot.vocabulary import FORMATS


def test_every_format_has_a_label():
    assert tuple(FORMATS) == tuple(FORMAT_LABELS)
