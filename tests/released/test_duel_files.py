"""Two exports and a saved duel that the first release wrote. In one export, a correction refuses a move."""

import io
import re
import sys
from pathlib import Path

import pytest

from bot.catalog.playable import library
from bot.engine.model.formats import FIRST_RULES_VERSION, RULES_VERSION
from bot.engine.notation import read_duel, replay
from bot.errors import UserError
from bot.terminal.cli import main
from tests.released.stored import FIXTURES

SAME, CORRECTED, SAVED = (
    (FIXTURES / f"release-1-{name}.duel").read_text("utf-8") for name in ("same", "corrected", "saved")
)
BOTH_VERSIONS = (
    f"since a correction: the duel began under rules version {FIRST_RULES_VERSION}, and this is {RULES_VERSION}"
)
DIFFERS = f"Line 114 is judged differently {BOTH_VERSIONS}"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, text, typed=""):
        Path("old.duel").write_text(text, "utf-8")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return main([*command.split(), "old.duel"]), "".join(capsys.readouterr())

    return run


def under(version, text):
    return text.replace("\nseed ", f"\nrules {version}\nseed ")


def test_an_export_that_no_correction_touches_is_verified(run):
    code, said = run("verify", SAME)
    assert code == 0 and "Verified" in said and "A wins" in said and f"{FIRST_RULES_VERSION}, and was checked" in said


@pytest.mark.parametrize(
    ("text", "difference"),
    [
        (CORRECTED, DIFFERS),
        (under(FIRST_RULES_VERSION, CORRECTED), DIFFERS.replace("114", "115")),
        (SAME.rstrip().rpartition("\n")[0], "the duel has not ended there"),
        (f"# result: B wins\n{SAME}", "Today: A wins"),
    ],
    ids=["refused", "went on under the new rules", "no end", "another end"],
)
def test_a_difference_proves_the_shuffle_and_says_what_it_does_not_prove(run, text, difference):
    code, said = run("verify", text)
    assert code == 0 and difference in said and BOTH_VERSIONS in said
    assert "shuffle is proved" in said and "Not checked: any later move, who won" in said
    assert "verified" not in said.lower()
    assert run("verify", re.sub("\nrules .*", "", text).replace("\nseed ", f"\nrules {RULES_VERSION}\nseed "))[0] == 1


@pytest.mark.parametrize("version", [None, "1.0", FIRST_RULES_VERSION, RULES_VERSION, "99.0"])
def test_a_false_deal_fails_whatever_version_is_claimed(run, version):
    text = under(version, CORRECTED) if version else CORRECTED
    for true in ("# commitment: ", "# secret: ", "\nseed ", "# B added: "):
        code, said = run("verify", text.replace(true, f"{true}0"))
        assert code == 1 and "NOT VERIFIED" in said


def test_a_later_version_asks_for_an_upgrade(run):
    code, said = run("verify", under("99.0", CORRECTED))
    assert code == 2 and "Upgrade" in said


@pytest.mark.parametrize("command", ["replay", "replay --json"])
def test_replay_names_the_first_move_that_is_judged_differently(run, command):
    said = run(command, CORRECTED)[1]
    assert DIFFERS in said and said.count("judged differently") == 1
    said = run(command, SAME)[1]
    assert f"played under rules version {FIRST_RULES_VERSION}" in said and "differently" not in said


def test_a_saved_duel_goes_on_in_its_file(run):
    code, said = run("play --resume", SAVED, "1\n1\n")
    assert code == 0 and f"played under rules version {FIRST_RULES_VERSION}" in said
    now = Path("old.duel").read_text("utf-8")
    assert now.startswith(SAVED) and now != SAVED


def test_a_duel_that_is_judged_differently_goes_on_in_a_new_file_and_loses_no_line(run):
    saved = re.sub("(?m)^#.*", "", CORRECTED)
    code, said = run("play --hot-seat --resume", saved, "\n1\n1\n")
    assert code == 0 and DIFFERS in said
    assert Path("old.duel").read_text("utf-8") == saved
    (path,) = Path("data/duels").iterdir()
    text = path.read_text("utf-8")
    assert path.name in said and text.replace("# set aside: ", "").startswith(saved)
    assert "Refused" not in run("replay", text)[1]


def test_a_title_that_several_later_cards_share_keeps_its_meaning_in_a_file_with_no_format():
    duel = "A hand: Master's Attack\nA: attack Master's Attack\n"
    (step,) = replay(read_duel(duel, library()))
    assert step.refusal is None and step.state.a.chain[0].face.kind == "special attack"
    with pytest.raises(UserError, match="Several different cards"):
        read_duel(f"format type2\n{duel}", library())
