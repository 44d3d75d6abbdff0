"""The 2nd Edition cards. Each duel in `duels/second-edition/` stands under its card's full name."""

from collections import Counter, defaultdict
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.catalog import playable
from bot.catalog.cards import SECOND_EDITION
from bot.catalog.catalog import shipped_catalog
from tests.support.duels import check_duel, titled_duels

CARDS = [card for card in shipped_catalog() if card.set == SECOND_EDITION]
AUTOMATIC = [card for card in CARDS if card.label == "automatic"]
DUELS = defaultdict(list)
for name, duel in titled_duels(Path(__file__).parent / "duels" / "second-edition"):
    DUELS[name].append(duel)


def play_as(monkeypatch, card, stand_in):
    real = playable.engine_card
    monkeypatch.setattr(
        playable, "engine_card", lambda record, persona="": real(stand_in if record.id == card.id else record, persona)
    )
    for duel in DUELS[card.full_name]:
        check_duel(duel)


def weakened(card):
    """The card without its effects, and without each effect and need in turn. One with none loses what it does have."""
    if not card.effects:
        yield "everything", replace(card, traits=(), hands=0, for_weapon="")
    elif len(card.effects) > 1:
        yield "every effect", replace(card, effects=())
    for field in ("effects", "needs"):
        for phrase in getattr(card, field):
            yield phrase, replace(card, **{field: tuple(other for other in getattr(card, field) if other != phrase)})


def test_the_rulebook_prints_94_cards_and_79_are_automatic():
    printed = [card for card in shipped_catalog() if card.page]
    # The six basic blocks are one erratum.
    entries = {"blocks" if card.basic and card.kind == "block" else card.id: card.label for card in printed}
    assert Counter(entries.values()) == {"automatic": 79, "partial": 15}
    assert all(30 <= card.page <= 38 and card.summary for card in printed)


def test_no_grid_or_gem_is_invented():
    assert sum(card.lacks_grid for card in CARDS) == 19
    assert {card.title: card.gems for card in CARDS if card.gems is not None} == {
        "Hunter": ("toughness",),
        "Persistence": ("agility",),
    }


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card.full_name)
def test_a_card_has_a_duel_and_plays_it(monkeypatch, card):
    assert DUELS[card.full_name]
    play_as(monkeypatch, card, card)


@pytest.mark.parametrize(
    ("card", "weaker"),
    [
        pytest.param(card, weaker, id=f"{card.full_name} {part}")
        for card in AUTOMATIC
        for part, weaker in weakened(card)
    ],
)
def test_a_duel_fails_without_the_cards_text(monkeypatch, card, weaker):
    with pytest.raises(AssertionError, match="line "):
        play_as(monkeypatch, card, weaker)
