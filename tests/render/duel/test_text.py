import pytest

from bot.discord_ui.kit.text import escape
from bot.engine import Said, legal_actions, view
from bot.render.duel import words
from bot.render.duel.held import held_cards
from bot.render.duel.text import board_text, hand_text, log_lines
from tests.support.positions import position

NAMES = {"A": "Ann", "B": "Bo"}
ATTACKED = (
    "A hand: Upper Left Attack | B hand: Upper Left Block, Lower Left Block, Thrust | A: attack Upper Left Attack"
)


def board(text, seat=None, names=NAMES, **options):
    return "\n".join(board_text(view(position(text), seat), names, **options))


def test_a_block_is_laid_over_its_attack():
    text = board(f"{ATTACKED} | A: end | B: defend Upper Left Block")
    assert "1) Upper Left Attack (2 damage): blocked by Upper Left Block" in text
    assert "  # o ·\n  o o ·\n  · · ·" in text
    assert "Just blocked by Bo: upper left, upper center, middle left, middle center" in text
    assert text.endswith("▶ Bo to move")


def test_pending_damage_shows_its_sum():
    text = board("A persona: Amanda | A hand: Thrust | A: attack Thrust | A: end | B: take")
    assert "Pending -2: -2 from attacks\nAttack damage 2: 3 (printed) -1 (Amanda)" in text
    assert "1) Thrust (2 damage = 3 (printed) -1 (Amanda)): hit" in text


def test_conditions_cards_in_play_and_effects_are_shown():
    text = board("A is: disarmed prone | A in-play: Carl | A: effect B restrict dodge (for Challenge)")
    assert "Ability 15/15 · Disarmed · Prone" in text
    assert "In play: Carl" in text
    assert "• Bo cannot play a dodge (Challenge)" in text


def test_a_hidden_attack_is_named_only_to_its_player():
    duel = "A hand: Thrust | A: effect A may-hide | A: attack Thrust (hidden)"
    assert "Thrust" in board(duel, "A")
    for seat in ("B", None):
        assert "Thrust" not in board(duel, seat)
        assert "? ? ?" in board(duel, seat)


def test_a_finished_duel_names_the_winner():
    assert board("A: concede").endswith("▶ Bo wins by concession")


def test_the_hand_marks_only_what_can_be_played():
    state = position(f"{ATTACKED} | A: end")
    assert hand_text(view(state, "B"), legal_actions(state, "B"))[0].splitlines()[1:] == [
        "▶ Upper Left Block (Block: UL UC ML MC)",
        "· Thrust (Attack 3: MC)",
        "· Lower Left Block (Block: ML MC LL LC)",
    ]


def test_the_hand_says_how_much_of_a_card_is_applied():
    state = position("A hand: Darius, 2 Angry Mob")
    lines = hand_text(view(state, "A"), legal_actions(state, "A"))[0].splitlines()
    assert lines[1].startswith("▶ Angry Mob ×2 (Event) ") and lines[1].endswith("[automatic]")
    assert lines[2].endswith("[partial]")


def test_an_exertion_is_apart_from_the_hand():
    state = position("A hand: Thrust | A: exert attack")
    held = held_cards(view(state, "A"), legal_actions(state, "A"))
    assert [(h.copies, h.playable, h.exerted) for h in held] == [(5, True, True), (1, False, False)]


def test_names_and_card_titles_stay_text():
    duel = "card @here *x*: attack UL | A hand: @here *x* | A: attack @here *x*"
    text = board(duel, names={"A": "@everyone\n# {B}", "B": "```"}, escape=escape)
    assert "@everyone" not in text and "@here" not in text and "*x*" not in text
    assert text.count("```") == 2
    assert log_lines([Said("{A} hits {B}.")], {"A": "{B}", "B": "_b_"}, escape) == [r"{B} hits \_b\_."]


def test_a_blank_name_gets_a_stand_in():
    assert words.player({"A": " \u202e "}, "A") == "Player A"


@pytest.mark.parametrize("limit", [200, 2000])
def test_pages_fit_and_lose_nothing(limit):
    titles = [f"Card{n} {'_' * 60}" for n in range(60)]
    cards = " | ".join(f"card {title}: situation" for title in titles)
    state = position(f"{cards} | A in-play: {', '.join(titles)} | A hand: {', '.join(titles)}")
    seen = view(state, "A")
    for pages in (
        board_text(seen, {"A": "🗡" * 99, "B": "*" * 99}, escape, limit),
        hand_text(seen, [], escape, limit),
    ):
        assert len(pages) > 1
        assert all(0 < len(page.encode("utf-16-le")) // 2 <= limit for page in pages)
        assert all(f"Card{n}" in "".join(pages) for n in range(60))


def test_a_note_does_not_depend_on_the_name_of_its_card():
    duel = "A hand: Thrust | A: attack Thrust | A: effect A1 damage +1 (for Unblocked Fury) | A: effect A1 undodgeable"
    assert "does +1 damage" not in board(duel)
    assert "cannot be dodged" in board(duel)
