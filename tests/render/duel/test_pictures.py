import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops

from bot.engine import FORMATS, Rules, legal_actions, play, start, view
from bot.render.duel import canvas, drawn_hand, lettering
from bot.render.duel.canvas import WIDTH
from bot.render.duel.held import held_cards
from bot.render.duel.palette import NIGHT
from bot.render.duel.pictures import board_picture, can_draw, hand_pages, hand_picture
from tests.support.invariants import random_action, with_other_secrets
from tests.support.positions import position, starter_decks

NAMES = {"A": "Ann", "B": "Bo"}
TITLES = [f"Card {n} {'W' * 40}" for n in range(40)]
CARDS = " | ".join(f"card {title}: situation" for title in TITLES)
CROWDED = " | ".join(
    [CARDS, *(f"{seat} in-play: {', '.join(TITLES)}" for seat in "AB"), "A ability: 99", "B is: broken prone"]
    + ["A hand: 14 Thrust", "A: effect A extra-attack 13", *["A: attack Thrust"] * 14]
    + [f"A: effect both restrict {kind}" for kind in ("dodge", "event", "plot", "object", "ally")]
    + ["A: end", *["B: take"] * 11]
)


def check(picture):
    image = Image.open(io.BytesIO(picture.png)).convert("RGB")
    assert image.width == WIDTH and image.height < 2 * WIDTH
    assert len(picture.png) < 150_000
    assert 0 < len(picture.alt.encode("utf-16-le")) // 2 <= 1024
    # Nothing runs over the right edge.
    margin = image.crop((WIDTH - 3, min(44, image.height - 1), WIDTH, image.height))
    assert all(abs(high - night) < 8 for (_, high), night in zip(margin.getextrema(), NIGHT, strict=True))


@pytest.mark.parametrize("name", ["Ann", "W" * 500, "剣士", "محارب", "🗡️" * 50, "", "a\nb\0\u202e", "Z" + "\u0301" * 99])
def test_a_crowded_board_fits_whatever_the_names(name):
    check(board_picture(view(position(CROWDED), None), {"A": name, "B": name}))


def test_which_names_can_be_drawn():
    assert all(map(can_draw, ["Björn", "Боец", "Ξίφος", "Nguyễn 🗡", "𝓐𝓷𝓷"]))
    assert not any(map(can_draw, ["剣士", "محارب", "🗡"]))


@pytest.mark.parametrize("rules", [Rules(), Rules("master", FORMATS["master"].options), Rules("classic", table=True)])
def test_pictures_of_a_random_duel_hold_no_secret(rules):
    rng, decks = random.Random(2), starter_decks(rules.format)
    state = start(rules, (decks[0], decks[-1]), "2").state
    while seat := state.to_move:
        legal = legal_actions(state, seat)
        if rng.random() < 0.1:
            twin = state if rules.table else with_other_secrets(state, seat, rng)
            board, hand = board_picture(view(state, None), NAMES), hand_picture(view(state, seat), legal)
            check(board)
            check(hand)
            assert board == board_picture(view(twin, None), NAMES)
            assert hand == hand_picture(view(twin, seat), legal_actions(twin, seat))
        state = play(state, random_action(legal, rng)).state
    assert "Duel over" in board_picture(view(state, None), NAMES).alt


def test_a_hidden_attack_looks_the_same_whatever_it_is():
    def pictures(seat):
        duels = (
            f"A hand: {c} | A: effect A may-hide | A: attack {c} (hidden)" for c in ("Thrust", "Upper Left Attack")
        )
        return {board_picture(view(position(duel), seat), NAMES) for duel in duels}

    assert [len(pictures(seat)) for seat in (None, "B", "A")] == [1, 1, 2]


def test_threads_draw_the_same_bytes():
    seen = view(position(CROWDED), None)
    expected = board_picture(seen, NAMES)
    canvas._line.cache_clear()
    lettering._word.cache_clear()
    lettering._letter.cache_clear()
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: board_picture(seen, NAMES), range(6))) == {expected}


def test_alt_text_tells_the_position():
    state = position("A hand: Seduce [Amanda], Thrust | A: play Seduce [Amanda] | A: attack Thrust (power) | A: end")
    alt = board_picture(view(state, None), NAMES).alt
    assert alt.startswith("Bo to defend. Turn 2, Defense Phase. Ann: Ability 15 of 15")
    assert "1, Thrust, Power Blow, to middle center, 5 damage, No block, No dodge, pending" in alt


def hand_of(duel, seat="B"):
    state = position(duel)
    return hand_picture(view(state, seat), legal_actions(state, seat))


def pixels(picture):
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


def test_fifteen_different_cards_make_one_low_picture():
    picture = hand_of(f"{CARDS} | A hand: {', '.join(TITLES[:15])}", "A")
    assert all(title in picture.alt for title in TITLES[:15])
    assert pixels(picture).height < 0.62 * WIDTH


def test_playable_cards_come_first():
    state = position(
        "A hand: Thrust | B hand: Thrust, Upper Center Block, Upper Left Block | A: attack Thrust | A: end"
    )
    cards = held_cards(view(state, "B"), legal_actions(state, "B"))
    assert [(held.card.name, held.playable) for held in cards] == [
        ("Upper Left Block", True), ("Thrust", False), ("Upper Center Block", False),
    ]  # fmt: skip


def test_the_attack_to_answer_is_marked_on_each_defense():
    duel = "A hand: {0} | B hand: Lower Center Block, Thrust | A: attack {0} | A: end"
    left, right = (hand_of(duel.format(f"Upper {side} Attack")) for side in ("Left", "Right"))
    assert left.alt.endswith("their attack, to upper left.")
    # Only the top row of the block's grid differs.
    x, y, right_end, low = ImageChops.difference(pixels(left), pixels(right)).getbbox()
    assert 40 < right_end - x < 60 and low - y < 20


def test_a_hidden_attack_is_not_marked():
    duel = "A hand: {0} | B hand: Upper Left Block | A: effect A may-hide | A: attack {0} (hidden) | A: end"
    one, other = (hand_of(duel.format(card)) for card in ("Thrust", "Lower Right Attack"))
    assert one == other and "their attack" not in one.alt


def test_an_attacker_has_no_marks_on_their_own_defenses():
    assert "their attack" not in hand_of("A hand: Thrust, Upper Left Block | A: attack Thrust | A: end", "A").alt


def test_both_grids_of_a_hybrid_are_drawn():
    faces = ("attack UL or block LL LC", "attack UR or block LL LC", "attack UL or block LC LR")
    assert len({hand_of(f"card Bind: {both} | A hand: Bind", "A").png for both in faces}) == 3


def test_the_fonts_have_every_sign_that_is_drawn(monkeypatch):
    drawn, text = set(), canvas.Canvas.text

    def recorded(self, x, y, line, font, *rest):
        drawn.update((letter, font) for letter in line if letter != " ")
        return text(self, x, y, line, font, *rest)

    monkeypatch.setattr(canvas.Canvas, "text", recorded)
    drawn_hand._card.cache_clear()
    board_picture(view(position(CROWDED), None), NAMES)
    hand_of("A hand: Thrust | B hand: 2 Upper Left Block | A: attack Thrust | A: end")
    assert {"•", "▶", "×", "✕"} <= {letter for letter, _ in drawn}
    assert [letter for letter, font in drawn if not lettering.legible(letter, font, "")] == []


def test_a_large_hand_pages():
    state = position(f"{CARDS} | A hand: {', '.join(f'card {n} ' + 'W' * 40 for n in range(40))}")
    seen, legal = view(state, "A"), legal_actions(state, "A")
    assert hand_pages(seen, legal) == 3
    pages = [hand_picture(seen, legal, page) for page in range(3)]
    assert all(any(f"{title}" in page.alt for page in pages) for title in TITLES)
    assert hand_picture(seen, legal, 9) == pages[2] and hand_picture(seen, legal, -1) == pages[0]
    check(pages[0])
    assert hand_picture(seen, [], 0).png != pages[0].png
