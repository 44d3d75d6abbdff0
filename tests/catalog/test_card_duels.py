"""Each card's duels are `duels/NUMBER-*.duel`. A reprint plays those of its original."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.catalog import playable
from bot.catalog.cards import SECOND_EDITION
from bot.catalog.catalog import shipped_catalog
from bot.vocabulary import SQUARES
from tests.support.duels import check_duel

DUELS = Path(__file__).parent / "duels"
PLAYED = [card for card in shipped_catalog() if card.label != "manual" and card.set != SECOND_EDITION]


def duels_of(card):
    return [path.read_text() for path in sorted(DUELS.glob(f"{(card.reprint_of or card.id).lower()}-*.duel"))]


def play_with(monkeypatch, card, stand_in):
    real = playable.engine_card

    def engine_card(record, persona=""):
        if record.id != (card.reprint_of or card.id):
            return real(record, persona)
        return replace(real(stand_in, persona), name=real(record, persona).name)

    monkeypatch.setattr(playable, "engine_card", engine_card)
    for duel in duels_of(card):
        check_duel(duel)


def weakened(card):
    """The card without each part of its text in turn."""
    for field in ("effects", "needs", "traits"):
        for phrase in getattr(card, field):
            yield phrase, replace(card, **{field: tuple(other for other in getattr(card, field) if other != phrase)})
    if card.lasts:
        yield "lasts", replace(card, lasts="")
    if card.plot and not card.needs:
        yield "plot", replace(card, plot=False)
    if card.grid and not card.effects:
        elsewhere = " ".join(square for square in SQUARES if square not in card.squares)
        yield "grid", replace(card, grid=elsewhere or "UL")


def test_nine_in_ten_are_automatic():
    series = [card for card in shipped_catalog() if card.set == "Series Edition"]
    assert sum(card.label == "automatic" for card in series) >= 0.9 * len(series)


def test_a_card_says_what_is_left_to_do_by_hand_unless_it_is_automatic():
    assert [card.id for card in shipped_catalog() if bool(card.by_hand) == (card.label == "automatic")] == []


@pytest.mark.parametrize("card", PLAYED, ids=lambda card: card.full_name)
def test_a_card_has_a_duel_and_plays_it(monkeypatch, card):
    assert duels_of(card)
    play_with(monkeypatch, card, card)


@pytest.mark.parametrize(
    ("card", "weaker"),
    [
        pytest.param(card, weaker, id=f"{card.id} {part}")
        for card in PLAYED
        if not card.reprint_of
        for part, weaker in weakened(card)
    ],
)
def test_a_duel_fails_without_any_one_part_of_the_card(monkeypatch, card, weaker):
    with pytest.raises(AssertionError):
        play_with(monkeypatch, card, weaker)
