import io
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.terminal.cli import main
from bot.terminal.duel.session import HELP
from tests.support.positions import position


@pytest.fixture
def duel(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HIGHLANDER_DATA", str(tmp_path / "data"))

    def run(options, *typed, status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(f"{t}\n" for t in typed).encode())))
        assert main(["play", *options.split()]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def saved(name):
    return position(Path(name).read_text(encoding="utf-8"))


def write(text):
    Path("p.duel").write_text(text.replace(" | ", "\n"))


@pytest.mark.parametrize("options", ["", "--format classic --deck amanda", "--primal --martial --urgent"])
def test_a_whole_duel_by_menu_is_saved_to_the_same_end(duel, options):
    printed = duel(f"--seed 1 --save d.duel {options}", *["1"] * 900)
    winner = {"A": "Player", "B": "Opponent"}[saved("d.duel").outcome.winner]
    assert f"▶ {winner} wins" in printed
    assert "Opponent draws" in printed and "{A}" not in printed and "{B}" not in printed


def test_resuming_is_as_if_never_stopped(duel):
    duel("--seed 1 --save whole.duel", *["1"] * 40)
    name = re.search(r"--resume (\S+)", duel("--seed 1", *["1"] * 20, "quit"))[1]
    stopped = saved(name)
    duel(f"--resume {name}", *["1"] * 40)
    whole = Path("whole.duel").read_text(encoding="utf-8")
    assert saved(name) != stopped
    assert Path(name).read_text(encoding="utf-8").startswith(whole)


def test_a_resumed_hand_still_says_what_its_cards_do(duel):
    before = duel("--format classic --seed 1 --save d.duel")
    hand = before[before.index("Your hand") : before.index("Type a number")]
    assert ". [automatic]" in hand and hand in duel("--resume d.duel")


def test_looking_without_moving_leaves_no_file(duel):
    write("A hand: Thrust")
    printed = duel("--resume p.duel", "help", "board", "hand", "log", "", "odds", "odds thrust", "0", "99", "end")
    assert "finds a playable attack: certain" in printed and "turns over Thrust" in printed
    assert "The menu goes from 1 to" in printed
    assert Path("p.duel").read_text() == "A hand: Thrust"
    assert not Path("data/duels").exists()


def test_typed_moves_and_a_refusal_with_its_entry(duel):
    write("A hand: 2 Thrust")
    typed = ["ATTACK thrust # go", "attack Thrust", "effect B damage 2 (for Mugging)", "end", "B: concede"]
    printed = duel("--resume p.duel", *typed)
    assert "Refused: You have used every attack opportunity" in printed and "type ?attack-phase" in printed
    assert "Pending -2: -2 from Mugging" in printed
    assert "“end draw 0” to draw nothing" in printed and "The opponent makes its own moves" in printed
    assert saved("p.duel").turn.number == 1 and len(saved("p.duel").a.chain) == 1


def test_a_position_with_discards_replays(duel):
    write("A hand: 4 Thrust | A ability: 2 | A: attack Thrust")
    duel("--resume p.duel --hot-seat", "", "1", "1", "quit")
    assert saved("p.duel").turn.number == 2


def test_the_judge_is_asked_in_the_duels_format(duel, monkeypatch):
    asked = []
    monkeypatch.setattr("bot.terminal.commands.rule.run", lambda args: asked.append((args.query, args.format)))
    duel("--primal", "? what is a test")
    assert asked == [(["what is a test"], "master")]


def test_hot_seat_shows_a_hand_only_after_the_hand_over(duel):
    write("A hand: Thrust, Carl | B hand: Tessa")
    printed = duel("--resume p.duel --hot-seat", "", "attack Thrust", "end draw", "", "")
    before, after = printed.split("Player B, press Enter when only you can see")
    assert "Carl" in before and "Tessa" not in before
    assert "Tessa" in after and "Carl" not in after and "You draw" not in after


def test_at_the_table_cards_are_named_or_declared(duel):
    typed = ["play Angry Mob", "declare Slash: attack UL UC", "attack Slash", "end draw", "odds"]
    printed = duel("--table --seed 1 --save t.duel", *typed)
    assert "Refused" not in printed and "cannot give odds" in printed
    assert saved("t.duel").turn.number == 2


def test_a_deck_file(duel):
    Path("deck.txt").write_text("3 Thrust\n")
    assert "cannot be played in Type 2" in duel("--deck deck.txt", status=2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--deck nobody", "one of: basic"),
        ("--format classic --urgent", "--format master"),
        ("--seed a#b", "A seed is"),
        ("--resume missing.duel", "Cannot read"),
        ("--resume p.duel --seed 1", "keeps its rules"),
        ("--save p.duel", "already exists"),
        ("--save no/such/folder.duel", "Cannot write"),
    ],
)
def test_bad_options(duel, options, words):
    write("A hand: Thrust")
    assert words in duel(options, status=2)
    assert Path("p.duel").read_text() == "A hand: Thrust"


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["", "odds ", "attack ", "declare ", "effect ", "A:", "1"]), st.text())))
def test_any_input_is_answered_cleanly(duel, lines):
    printed = duel("--seed 1", *("".join(line).replace("?", "") for line in lines))
    assert "\x1b" not in printed


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_saves_the_duel(duel, stop):
    command = [sys.executable, "-m", "bot", "play", "--seed", "1", "--hot-seat"]

    def as_at_a_terminal():
        # A test run in the background hands on an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, preexec_fn=as_at_a_terminal, **pipes) as process:
        process.stdin.write("\nexert nothing\n")
        process.stdin.flush()
        next(line for line in process.stdout if "Exerts 5" in line)
        process.send_signal(stop)
        assert "--resume" in process.stdout.read()
        assert process.wait(20) == 130
    (name,) = Path("data/duels").iterdir()
    assert saved(name).turn.exertions == 1


def test_typing_1_again_after_an_attack_ends_the_turn_and_burns_no_card(duel):
    write("A hand: Thrust | A endurance: 20 Thrust")
    printed = duel("--resume p.duel --hot-seat", "", "attack Thrust", "1", "quit")
    assert "Exert for nothing" in printed and "Exerts" not in printed
    assert saved("p.duel").turn.number == 2


def test_a_line_that_says_you_is_marked_private(duel):
    printed = duel("--seed 1", "quit")
    assert "\nPlayer draws 15" in printed and "\n  (private) You draw" in printed


def test_a_lone_question_mark_from_a_pipe_is_help(duel):
    assert HELP in duel("--seed 1", "?")
