from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.catalog import shipped_catalog
from bot.catalog.personas import generic_immortal
from bot.catalog.rulings import related_rulings
from bot.catalog.search import look_up, look_up_persona, search_cards
from bot.errors import UserError
from bot.judge.entries import load_rulebook
from bot.vocabulary import ATTRIBUTES

CATALOG = shipped_catalog()
SERIES = [card for card in CATALOG if card.set == "Series Edition"]


def card(name):
    found = look_up(CATALOG, name)
    assert found.exact
    return found.card


def test_the_series_edition_is_whole():
    assert [card.number for card in SERIES] == [f"TS-{number:03}" for number in range(1, 174)]
    assert Counter(card.kind for card in SERIES)["persona"] == 8
    assert sum(card.basic for card in SERIES) == 15
    assert all(card.summary and not card.printed_text for card in CATALOG)


def test_every_card_is_found_by_its_id_and_by_its_full_name():
    for each in CATALOG:
        assert card(each.id) is each
        assert card(each.full_name) is each


def test_a_reprint_has_the_title_of_its_original():
    for each in CATALOG:
        assert not each.reprint_of or CATALOG.get(each.reprint_of).title == each.title


def test_owners_icons_and_rulings_are_ones_we_know():
    for each in CATALOG:
        assert all(CATALOG.persona(owner).name == owner for owner in each.owners)
        assert set(each.icons or ()) <= set(ATTRIBUTES)
        assert [entry for entry in related_rulings(each) if not load_rulebook().get(entry)] == []


@pytest.mark.parametrize(
    ("name", "icons"),
    [
        ("Battle Rage (Duncan)", ("strength",)),
        ("Battle Rage (Richie)", ("strength", "strength")),
        ("Combination (Connor)", ("strength",)),
        ("Combination (Kalas)", ("agility",)),
        ("Intimidate (Luther)", ("intelligence",)),
        ("Intimidate (Slan)", ("spirit",)),
        ("Seduce (Amanda)", ("spirit",) * 3),
        ("Watcher: Counter", ("intelligence",)),
        ("Watcher: Treatment", ("spirit",)),
        ("Watcher (Watcher Chronicles)", ("intelligence",)),
        ("Upper Center Attack", ("intelligence",)),
        ("Upper Center Attack 2", ("toughness",)),
        ("Hogg", ("toughness", "intelligence", "spirit")),
        ("Richie Ryan", ()),
    ],
)
def test_a_cost_goes_by_set_persona_and_title(name, icons):
    assert card(name).icons == icons


def test_the_one_missing_cost_is_unknown_and_not_free():
    assert [card.name for card in SERIES if card.icons is None] == ["Middle Right Attack"]


def test_four_back_aways_leave_richie_eight_agility_points():
    (back_away,) = CATALOG.versions("Back Away", "Richie Ryan")
    assert CATALOG.persona("richie").points["agility"] - 4 * back_away.icons.count("agility") == 8


@pytest.mark.parametrize(
    ("query", "number"),
    [
        ("Master’s Attack", "TS-084"),
        ("masters attack duncan", "TS-109"),
        ("RICHIE'S back  away", "TS-137"),
        ("ts5", "TS-005"),
        ("lights out", "TS-029"),
        ("hook", "TS-160"),
        ("xavier", "TS-154"),
    ],
)
def test_names_as_players_type_them(query, number):
    assert card(query).number == number


@pytest.mark.parametrize(
    ("query", "title"),
    [("hed shot", "Head Shot"), ("beserk", "Berserk"), ("poison", "Poison Gas"), ("gas poi", "Poison Gas")],
)
def test_a_near_miss_is_found_and_marked_as_one(query, title):
    found = look_up(CATALOG, query)
    assert (found.card.title, found.exact) == (title, False)


@pytest.mark.parametrize("query", ["lightning bolt", "TS-999", "TS-174"])
def test_what_is_no_card_finds_none(query):
    assert look_up(CATALOG, query) is None


def test_a_bare_title_is_the_personas_own_version_from_the_earliest_set():
    assert [card.number for card in CATALOG.versions("Dodge", "Luther")] == ["TS-119"]
    assert [card.set for card in CATALOG.versions("Trip", "Kern")] == ["The Watcher Chronicles"]
    assert [card.part for card in CATALOG.versions("Police", "Luther")] == ["Remove", "Counter"]


def test_personas():
    assert sum(not persona.later for persona in CATALOG.personas) == 31
    assert look_up_persona(CATALOG, "kurgen").attributes == (8, 3, 6, 2, 3)
    assert CATALOG.persona("Slan").master_limit is None
    with pytest.raises(UserError, match="Connor MacLeod or Duncan MacLeod"):
        look_up_persona(CATALOG, "macleod")


def test_a_generic_immortal_has_22_points_of_attributes():
    assert look_up_persona(CATALOG, "Generic Immortal 9/1/4/4/4").points["strength"] == 27
    with pytest.raises(UserError, match=r"Strength is 10.*Toughness is 0.*take away 1"):
        generic_immortal([10, 0, 5, 4, 4])
    with pytest.raises(UserError, match="five attributes"):
        look_up_persona(CATALOG, "generic")


@given(st.text(max_size=250))
def test_any_query_is_answered_or_refused(query):
    for find in (look_up, look_up_persona, search_cards):
        try:
            find(CATALOG, query)
        except UserError as error:
            assert str(error).endswith((".", "?"))
