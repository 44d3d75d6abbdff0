import pytest

from bot.catalog.sheet_writing import write_sheet
from bot.errors import UserError
from bot.pairing import MAX_PLAYERS, History, Played
from bot.service.results_file.reading import read_results
from bot.service.results_file.rows import MAX_ROWS

HEADER = "round,player,opponent,result\n"
ENTRIES = HEADER + "0,Ann,,\n0,Bo,,\n0,Chloé,,\n0,Dee,,\n"
FILE = ENTRIES + "1,Ann,Chloé,win\n1,Bo,Dee,draw\n1,Dee,,drop\n"
HISTORY = History(
    ("Ann", "Bo", "Chloé", "Dee"), (Played(1, "Ann", "Chloé", "win"), Played(1, "Bo", "Dee", "draw")), {"Dee": 1}, {}
)
CELLS = [line.split(",") for line in FILE.splitlines()]
SAVED = {
    "plain": FILE.encode(),
    "semicolons in Windows-1252": FILE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "tabs in UTF-16": FILE.replace(",", "\t").encode("utf-16"),
    "a BOM and a sep line": ("sep=;\n" + FILE.replace(",", ";")).encode("utf-8-sig"),
    "a title, blank rows and spaces": ("Friday duels\n\n" + FILE.replace(",", " , ").replace("\n", "\n,,,\n")).encode(),
    "letter case": (ENTRIES.replace(HEADER, HEADER.title()) + FILE.removeprefix(ENTRIES).upper()).encode(),
    "decimal rounds": FILE.replace("\n0,", "\n0.0,").replace("\n1,", "\n1.0,").encode(),
    "other columns": "\n".join(",".join(["a; b; c; d; e", *reversed(row)]) for row in CELLS).encode(),
    "short rows": FILE.replace(",,\n", "\n").encode(),
    "a second header": FILE.replace("1,Ann", HEADER + "1,Ann").encode(),
    "results above entries": (HEADER + FILE.removeprefix(ENTRIES) + ENTRIES.removeprefix(HEADER)).encode(),
    "a workbook": write_sheet(CELLS, "xlsx", "Results", {}),
}


def read(text, system="swiss"):
    return read_results(text.encode(), system)


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_is_saved(how):
    assert read_results(SAVED[how], "swiss") == (HISTORY, [])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Bo,Ann,win", "Row 9: Bo has two results in round 1. Keep one. See also row 7."),
        ("1,Ann,Chloé,win", "Row 9: Ann has two results in round 1. Keep one. See also row 6."),
        ("\n\n2,Ann,Zed,win", "Row 11: Zed is not entered"),
        ("1,Zed,,drop", "Row 9: Zed is not entered"),
        ("2,Ann,ann,win", "Row 9: Ann cannot play themselves"),
        ("2,Ann,Dee,win", "Row 9: Dee is in round 2, but dropped after round 1"),
        ("0,Bo,,", "Row 9: Bo is already entered, in row 3"),
        ("0,BO,,\n2,bo,Ann,win", "Row 10: bo could be Bo or BO"),
        ("2,Dee,,drop", "Row 9: Dee already dropped, in row 8"),
        ("2,Ann,Bo,2-1", "Row 9: “2-1” is not a result"),
        ("2,Ann,Bo,", "Row 9: Ann has no result in round 2"),
        ("2,Ann,,win", "Row 9: A win needs an opponent"),
        ("2,Ann,Bo,bye", "Row 9: A bye has no opponent"),
        ("1,Ann,Bo,drop", "Row 9: “drop” takes no opponent"),
        ("0,Ed,Ann,win", "Row 9: Round 0 enters a player"),
        ("2,,Bo,win", "Row 9: There is no player"),
        ("1.5,Ann,Bo,win", "Row 9: The round is “1.5”"),
        ("-1,Ann,Bo,win", "Row 9: The round is “-1”"),
        (f"{'9' * 5000},Ann,Bo,win", "Row 9: The round is “999"),
        (f"0,{'x' * 101},,", "Row 9: A name has at most 100"),
        ("3,Ann,Bo,win", "Row 9: Round 2 has no results"),
        ("2,Ann,Bo,win", "Row 6: Round 2 has no row for Chloé"),
        ("1,Ann,,absent", "Row 9: Ann is also in round 1 in row 6"),
        ("2,Ann,,absent", "Row 9: Round 2 has no results"),
        ('0,Ed,,,"a note\n2,Ann,Bo,win', "Row 9: A quotation mark is not closed"),
    ],
    ids=lambda value: value[:30],
)
def test_a_contradiction_names_its_row(rows, message):
    with pytest.raises(UserError) as caught:
        read(f"{FILE}{rows}\n")
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "This file is empty"),
        (FILE.replace("opponent", "rival"), "Row 1: There is no column “opponent”"),
        (FILE.replace("result", "result,Result"), "Row 1: Two columns"),
        (HEADER + "1,Ann,Bo,win", "Row 2: Nobody is entered"),
        (HEADER + "".join(f"0,p{n},,\n" for n in range(MAX_PLAYERS + 1)), f"Row 514: .* at most {MAX_PLAYERS}"),
        (HEADER + "0,a\n" * MAX_ROWS, "too many rows"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_is_no_event_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.parametrize(("system", "match"), [("swiss", "Bo,Chloé"), ("single", "Bo,Chloé"), ("double", "Chloé,Bo")])
def test_a_half_typed_round_is_refused(system, match):
    with pytest.raises(UserError, match="Row 2: Round 1 has no row for Ann or Dee"):
        read(f"{ENTRIES}1,{match},win\n", system)


def test_a_name_is_known_after_autocorrect():
    history = read(f"{HEADER}0,Dee O'Hara,,\n0,Chloé,,\n1,Dee  O’hara,chloe\u0301,win\n").history
    assert history.played == (Played(1, "Dee O'Hara", "Chloé", "win"),)


def test_late_entries_are_noted():
    history, notes = read(FILE + "0,Ed,,\n0,Flo,,\n")
    assert history.joined == {"Ed": 2, "Flo": 2} and "Ed has no row before round 2" in notes[0]
    assert read(FILE.replace(HEADER, HEADER + "0,Ed,,\n")).history.joined == {"Ed": 2}


def test_a_player_may_miss_a_round_or_drop_without_playing():
    history, notes = read(FILE + "2,Ann,,bye\n2,Bo,,absent\n2,Chloé,,drop\n")
    assert (len(history.played), history.drops, notes) == (3, {"Dee": 1, "Chloé": 2}, [])


def test_a_drop_after_a_round_still_to_come_is_noted():
    assert "Row 9: Bo stays in until round 2 is over" in read(FILE + "2,Bo,,drop\n").notes[0]
