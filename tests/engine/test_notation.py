import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.playable import engine_card, library
from bot.engine import view
from bot.engine.effects.table import VERBS
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.model.kinds import KINDS
from bot.engine.notation import Names, read_card, read_duel, read_move, replay, write_card
from bot.engine.notation.duel import version_note
from bot.errors import UserError
from bot.terminal.cli import main
from tests.support.odd_cards import ODD_CARDS

DUEL = "card Master's Cut: attack UL damage 3/5\nA hand: 2 Master's Cut\n\nA: attack Master's Cut (power)\nB: take\n"


def run(tmp_path, capsys, data, *flags):
    (tmp_path / "a.duel").write_bytes(data if isinstance(data, bytes) else data.encode())
    status = main(["replay", str(tmp_path / "a.duel"), *flags])
    return status, *capsys.readouterr()


def test_json_has_a_line_for_each_move(tmp_path, capsys):
    status, out, _ = run(tmp_path, capsys, DUEL, "--json")
    played, refused = map(json.loads, out.splitlines())
    assert status == 0
    assert (played["line"], played["ok"], played["attacks"], played["A"]["endurance"]) == (4, True, 1, 25)
    assert (refused["ok"], refused["rule"], refused["turn"], refused["winner"]) == (False, "golden-rules", "A", None)
    assert refused["A"] == played["A"]


def test_text_tells_the_duel_with_citations(tmp_path, capsys):
    _, out, _ = run(tmp_path, capsys, DUEL)
    assert "A Exerts 5 cards for the Power Blow. [hard-exertions]" in out
    assert "Refused: It is not your turn. [golden-rules]" in out


@pytest.mark.parametrize(
    "saved",
    [
        DUEL.replace("\n", "\r\n").encode("utf-8-sig"),
        DUEL.encode("utf-16"),
        DUEL.replace("A: attack Master's", "a :\tATTACK  master’s").encode("cp1252"),
        DUEL.replace("2 Master's", "2x masters").encode(),
    ],
)
def test_a_file_as_people_save_it_plays_the_same(tmp_path, capsys, saved):
    assert run(tmp_path, capsys, saved, "--json") == run(tmp_path, capsys, DUEL, "--json")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("A: atack Thrust", "is not a move"),
        ("A: attack Thrusst", "Did you mean Thrust"),
        ("A: attack Thrust (sneaky)", "not an option"),
        ("A: attack Thrust (power", "brackets"),
        ("A: effect B restrikt dodge", "closest are restrict"),
        ("A: effect B exertion-size", "exertion-size +N|-N"),
        ("A: effect C draw", "target"),
        ("A: end draw lots", "end draw N"),
        ("A hand: 99999999 Thrust", "at most 1,000"),
        ("A ability: -3", "one number"),
        ("A attributes: 1 2", "five numbers"),
        ("card Slash: attack XX", "squares"),
        ("card Slash", "a colon"),
        ("format modern", "type2"),
        ("hello", "neither a move"),
    ],
)
def test_a_malformed_file_exits_2_and_names_the_line(tmp_path, capsys, line, hint):
    status, out, err = run(tmp_path, capsys, f"# a duel\nB hand: Thrust\n{line}\nA: exert nothing\n", "--json")
    assert (status, out) == (2, "")
    assert "line 3:" in err and hint in err


@pytest.mark.parametrize(("data", "hint"), [("A: take\n" * 10_001, "10,000 moves"), ("#" * 1_000_001, "1 MB")], ids=len)
def test_a_file_past_a_limit_is_refused(tmp_path, capsys, data, hint):
    status, out, err = run(tmp_path, capsys, data)
    assert (status, out) == (2, "") and hint in err


def test_every_card_reads_back_from_its_line():
    for card in (*ODD_CARDS, *map(engine_card, shipped_catalog())):
        assert read_card(write_card(card)) == replace(card, summary="")


_WORDS = "A B A1 B1 Thrust X ( ) , ; : 0 2 -1 +3 ٣ ² 999999999999 UL all or min max for if per from to hand does needs"
_MORE = 'on while this hidden power with primal as none {A} { 3/5 "'
WORDS = [*VERBS, *KINDS, *CONDITIONS, *_WORDS.split(), *_MORE.split(), "Head Shot"]
STARTS = [
    *("", "A:", "B:", "A: attack", "A: pick", "A: effect A", "A: effect B", "A: effect A1", "A: end", "A: choose"),
    *("A: declare", "card X:", "card X: event; does", "card X: edge; needs", "A hand:", "A in-play:", "A deck:"),
    *("A persona:", "options"),
]
LINES = st.builds(
    lambda start, words: " ".join([start, *words]),
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(WORDS), max_size=4),
)


@settings(max_examples=400)
@given(st.lists(LINES | st.text(max_size=30), min_size=1, max_size=2))
@example(['card X: event; does me damage 1 per "{"', "A: play X"])
def test_any_text_is_played_or_cleanly_refused(lines):
    text = "\n".join(
        ["card X: event", "A hand: Thrust, X", *lines, "A: attack Thrust", "A: play X", "A: end", "B: take"]
    )
    try:
        duel = read_duel(text, library())
    except UserError as error:
        assert str(error).startswith("line ")
    else:
        assert all(view(step.state, "A") for step in replay(duel))


@pytest.mark.parametrize(
    ("labelled", "written"),
    [
        ("attack Thrust (Power Blow, Hidden, with Head Shot)", "attack Thrust (power, hidden, with Head Shot)"),
        ("defend Upper Left Block (Power Block, as if from an Exertion)", "defend Upper Left Block (power, as-if)"),
        ("attack Thrust (grid 1, Martial, Primal)", "attack Thrust (as 1, martial, primal)"),
    ],
)
def test_a_move_may_have_its_options_as_a_menu_labels_them(labelled, written):
    assert read_move("A", labelled, Names(library())) == read_move("A", written, Names(library()))


def test_a_duel_of_another_rules_version_says_so():
    assert version_note(read_duel("A hand: Thrust", library())) == ""
    assert "version 3.04, and" in version_note(read_duel("rules 3.04", library()))
    with pytest.raises(UserError, match="line 1: Write the rules version as"):
        read_duel("rules new", library())
