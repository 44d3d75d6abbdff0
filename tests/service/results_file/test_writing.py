import csv
import io

import pytest

from bot.errors import UserError
from bot.pairing import SYSTEMS, History, pair, standings
from bot.service.results_file.reading import read_results
from bot.service.results_file.writing import write_results
from tests.support.histories import play_out, told

NAMES = (
    *("=1+1", "+x", "-x", "@x", "'=y", '="z"', "'quoted'", 'say "hi"', "a,b;=c", "a|b", "two  spaces"),
    *("007", "1.0", "bye", "player", "null", "sep=;", "Ann", "ann", "Chloé", "李雷", "🗡️", "#1"),
)


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_pairs_as_the_event_would(system):
    for count in range(2, 14):
        for history, next_round in play_out(count, system, 3, draws=0.15, drops=0.25, late=0.4, swaps=0.2):
            again = read_results(write_results(history, system), system).history
            assert pair(again, system) == next_round
            assert standings(again, system) == standings(history, system)


def test_names_read_back_and_none_is_a_formula():
    data = write_results(History(NAMES), "swiss")
    assert read_results(data, "swiss").history.players == NAMES
    assert not [cell for row in cells(data) for cell in row if cell.startswith(tuple("=+-@"))]


def test_whatever_is_paired_can_be_typed_back_as_it_was_shown():
    pairings = pair(History(NAMES), "swiss").pairings
    typed = io.StringIO()
    csv.writer(typed).writerows((1, a, b, "win" if b else "bye") for a, b in pairings)
    history = read_results(write_results(History(NAMES), "swiss") + typed.getvalue().encode(), "swiss").history
    assert [(match.player, match.opponent) for match in history.played] == pairings


def test_names_that_would_read_back_alike_are_numbered():
    names = dict(zip("abcdefg", ["Bo", " Bo\u200b", "Bo (2)", "\u200b", "a\nb", "x" * 200, "x" * 300], strict=True))
    players = read_results(write_results(told("abcdefg"), "swiss", names), "swiss").history.players
    assert players[:5] == ("Bo", "Bo (3)", "Bo (2)", "Player", "a b") and len(players) == 7


def test_an_unfinished_match_must_be_filled_in():
    data = write_results(told("abcd", "ac"), "swiss", unplayed=[(1, "b", "d")])
    assert cells(data)[-2:] == [["1", "a", "c", "win"], ["1", "b", "d", ""]]
    with pytest.raises(UserError, match="Row 7: b has no result"):
        read_results(data, "swiss")


def test_a_missed_round_is_written_down():
    history = told("abc", "ab c", "ac", "ba c")
    data = write_results(history, "swiss")
    assert ["2", "b", "", "absent"] in cells(data)
    assert read_results(data, "swiss").history.played == history.played
