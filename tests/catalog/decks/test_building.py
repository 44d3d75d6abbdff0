import pytest
from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks import building
from bot.catalog.decks.contents import look_up
from bot.catalog.decks.deck_list import DeckEntry
from bot.catalog.decks.rules.check import check_deck

CATALOG = shipped_catalog()


@pytest.mark.parametrize(
    ("format", "persona", "extra"),
    [
        ("type2", "The Kurgan", ["English Longsword"]),
        ("type2", "Duncan MacLeod", []),
        ("type2", "", []),
        ("classic", "Richie Ryan", ["Back Away (Amanda)"]),
        ("classic", "Amanda", ["Darius"]),
        ("classic", "", []),
    ],
)
def test_a_card_is_offered_just_when_the_whole_check_would_take_it(format, persona, extra):
    deck = replace(building.basics(), persona=persona).plus(
        DeckEntry(1, name, CATALOG.named(name)[0].pre_game) for name in extra
    )
    contents = look_up(deck, CATALOG, format)
    offered = building.may_hold(CATALOG, contents)
    assert 15 < len(offered) < len(CATALOG.cards)
    for card in CATALOG:
        if card.kind == "persona" or (card.basic and card.reprint_of):
            continue
        added = building.with_copies(card, 1, contents)
        after = look_up(added, CATALOG, format)
        faults = [one.message for one in check_deck(added, format, CATALOG).faults if one.certain]
        taken = building.copies_of(card, after) == building.copies_of(card, contents) + 1
        assert (card in offered) == (taken and all("needs 50" in one for one in faults)), (card.full_name, faults)
        assert not taken or building.with_copies(card, -1, after) == deck
