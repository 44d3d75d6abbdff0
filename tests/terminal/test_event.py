import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.terminal.cli import main

FILE = "round,player,opponent,result\n0,ann,,\n0,bo,,\n0,cy,,\n1,ann,bo,win\n1,cy,,bye\n"


@pytest.fixture
def run(tmp_path, capsys):
    def pair(text, *options):
        path = tmp_path / "results.csv"
        path.write_text(text, encoding="utf-8")
        return main(["event", "pair", str(path), *options]), *capsys.readouterr()

    return pair


def test_json_has_exactly_the_promised_keys(run):
    status, out, err = run(FILE, "--system", "swiss", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "round": 2,
        "done": False,
        "pairings": [["cy", "ann"], ["bo", None]],
        "standings": [{"player": "ann", "points": 3}, {"player": "cy", "points": 3}, {"player": "bo", "points": 0}],
    }


def test_an_event_that_is_over_still_has_standings(run):
    report = json.loads(run(FILE, "--system", "swiss", "--rounds", "1", "--json")[1])
    assert (report["done"], report["pairings"], len(report["standings"])) == (True, [], 3)
    assert run(FILE, "--system", "swiss", "--rounds", "1")[1].endswith("The event is over. ann is first.\n")


def test_a_contradiction_exits_2_and_prints_no_result(run):
    status, out, err = run(FILE + "1,cy,bo,win\n", "--system", "double", "--json")
    assert (status, out) == (2, "") and "Row 7" in err


def test_notes_stay_out_of_the_json(run):
    _, out, err = run(FILE + "0,dee,,\n", "--system", "round-robin", "--rounds", "9", "--json")
    assert json.loads(out)["round"] == 2 and "late entry" in err and "Swiss only" in err


def test_the_manuals_example_prints_what_it_shows(run):
    page = (Path(__file__).parents[2] / "docs/terminal.md").read_text("utf-8")
    example = re.search(r"```csv\n(.*?)```.*?\$ highlander event pair \S+ (.*?)\n(.*?)```", page, re.DOTALL)
    assert run(example[1], *example[2].split()) == (0, example[3], "")


def test_only_a_matching_loads_the_heavy_libraries():
    code = "import sys, bot.terminal.commands.event; print({'rustworkx', 'numpy', 'discord'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
