import io
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.terminal.cli import main
from bot.terminal.lines import read_lines


@pytest.fixture(autouse=True)
def _no_model(monkeypatch):
    monkeypatch.setenv("HIGHLANDER_MODEL", "off")


def rule(capsys, *words):
    assert main(["rule", *words]) == 0
    return capsys.readouterr().out


def test_a_title_prints_its_ruling_and_source(capsys):
    printed = rule(capsys, "pending", "attack", "damage")
    assert printed.startswith("Pending Attack Damage\n") and "Source: Rules Update 3.0" in printed
    assert "Example:" not in printed and "Example:" in rule(capsys, "--detail", "pending attack damage")


def test_a_question_leads_with_its_point_and_off_topic_is_refused(capsys):
    blocks = rule(capsys, "am i allowed to skip the primary attack").split("\n\n")
    assert "skip the Primary" in blocks[1] and blocks[2].startswith("Ruling: ")
    assert rule(capsys, "how do i bake bread") == "The rules I have don't cover this.\n"


def test_a_close_call_lists_choices(capsys):
    printed = rule(capsys, "power blo")
    assert printed.startswith("Did you mean") and "highlander rule power-block" in printed


def test_a_best_guess_says_so_and_has_its_runners_up_under_it(capsys):
    question = "he had a guard up and then did some edge thing with an exertion, so what now"
    reply, printed = json.loads(rule(capsys, "--json", question)), rule(capsys, question)
    first, *others = reply["results"]
    assert (reply["outcome"], reply["sure"]) == ("answer", False)
    assert printed.startswith(f"Best guess: {first['title']}") and "I am not sure" in printed
    assert all(f"highlander rule {other['id']}" in printed.partition("Or did you mean:")[2] for other in others)
    assert json.loads(rule(capsys, "--json", "prone"))["sure"] and "Next closest" not in rule(capsys, "prone")


def test_what_an_update_changed_is_listed(capsys):
    assert "Attack Resolution: added in 3.05" in rule(capsys, "What changed in 3.05?")
    reply = json.loads(rule(capsys, "--json", "anything new in 3.03"))
    assert reply["outcome"] == "answer" and len(reply["results"]) == 3 < len(reply["changes"])
    assert {change["version"] for change in reply["changes"]} == {"3.03"}
    assert rule(capsys, "what changed in 3.04").startswith("I know what changed in 3.05 and 3.03.")


def test_the_format_is_named_where_a_rule_does_not_apply(capsys):
    assert "not in Classic" in rule(capsys, "--format", "Classic", "urgent attacks")


def test_a_cards_name_points_to_the_card_and_keeps_the_rule(capsys):
    reply = json.loads(rule(capsys, "--json", "head shot"))
    assert (reply["results"][0]["id"], reply["card"]) == ("head-shot", "Head Shot")
    assert 'highlander card "Head Shot"' in rule(capsys, "head shot")


def test_a_name_that_only_a_card_has_leads_with_the_card(capsys):
    printed = rule(capsys, "angry mob")
    assert printed.startswith("Angry Mob is a card\n") and 'highlander card "Angry Mob"' in printed
    assert rule(capsys, "head shot").startswith("Head Shots\n")
    keys = {"outcome", "results", "sure", "card", "verdict", "number", "cards"}
    assert set(json.loads(rule(capsys, "--json", "angry mob"))) == keys


def test_a_wait_for_the_index_is_announced_once_and_not_among_the_results(tmp_path):
    command = [sys.executable, "-m", "bot", "rule", "--json", "am i allowed to skip the primary attack"]
    environment = os.environ | {"HIGHLANDER_DATA": str(tmp_path)}
    first, second = (subprocess.run(command, capture_output=True, env=environment, check=True) for _ in range(2))
    assert (first.stderr.count(b"Indexing the rules"), second.stderr) == (1, b"")
    assert json.loads(first.stdout) == json.loads(second.stdout)


def test_a_long_query_is_refused(capsys):
    assert main(["rule", "a" * 501]) == 2
    assert "500 characters" in capsys.readouterr().err


def test_each_line_is_answered_before_the_next_is_read():
    command = [sys.executable, "-m", "bot", "rule", "--json", "-"]
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
        for line, expected in [
            (b"\xef\xbb\xbfprone\r\n", ["prone"]),
            (b"\n", []),
            (b"x" * 200_000 + b"\n", []),
            (b"\x93Head Shots\x94\n", ["head-shot"]),
            (b"\x81\0\x8d\x90\n", []),
            (b"???\n", []),
            (b"allies\n", ["allies"]),
        ]:
            process.stdin.write(line)
            process.stdin.flush()
            assert [result["id"] for result in json.loads(process.stdout.readline())["results"]][:1] == expected
        process.stdin.close()
        assert process.stdout.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_read_the_same_however_they_were_saved(encoding, end):
    lines = ["who’s first", "", "prone"]
    assert list(read_lines(io.BytesIO(end.join(lines).encode(encoding)), 100)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_no_character_is_cut_where_one_read_of_a_long_input_ends(encoding):
    lines = ["Renée’s “Head Shot” is a card"] * 4000
    assert list(read_lines(io.BytesIO("\r\n".join(lines).encode(encoding)), 100)) == lines


@given(st.binary(max_size=60))
def test_any_bytes_give_short_printable_lines(data):
    for line in read_lines(io.BytesIO(data), 10):
        assert len(line.encode().decode()) <= 10 and "\n" not in line


@pytest.mark.parametrize(
    ("question", "verdict", "number", "cards"),
    [
        ("I power blow Thrust and he blocks, how much does he take?", None, 2, []),
        ("Can I run 3 Holy Ground?", "no", None, ["Holy Ground"]),
        ("can luther block stalk", "no", None, ["Stalk", "Luther"]),
        ("what does fortune teller do", None, None, ["Fortune Teller"]),
        ("Tessa", None, None, ["Tessa"]),
        ("pending attack damage", None, None, []),
        ("in chess can I attack upper left after an upper left block", None, None, []),
    ],
)
def test_json_has_the_verdict_the_figure_and_the_cards(capsys, question, verdict, number, cards):
    found = json.loads(rule(capsys, "--json", question))
    assert (found["verdict"], found["number"], found["cards"]) == (verdict, number, cards)


def test_the_detail_of_a_verdict_is_a_position_that_replays(capsys, tmp_path):
    printed = rule(capsys, "--detail", "I blocked with lower right block, can I thrust?")
    assert printed.startswith("No\n")
    (tmp_path / "duel").write_text(printed.partition("highlander replay:\n")[2].partition("\n\n")[0])
    assert main(["replay", str(tmp_path / "duel")]) == 0
    assert "Your last block covers middle center" in capsys.readouterr().out
