from collections import Counter

import pytest

from bot.catalog.card_rulings import all_rulings, namesake, ruling_by_id, rulings_by_title, rulings_of, rulings_titled
from bot.catalog.catalog import shipped_catalog
from bot.catalog.ruling_search import Ruled, look_up_any, rulings_name, suggest
from bot.text import fold

# The pages of each book's FAQ and errata.
PAGES = {
    ("type-two", "ruling"): range(21, 30),
    ("type-two", "erratum"): range(30, 39),
    ("type-one", "ruling"): range(21, 33),
    ("type-one", "erratum"): range(33, 46),
}


def find(query):
    return look_up_any(shipped_catalog(), query)


def test_each_has_an_id_of_its_own_and_a_page_in_its_section():
    for ruling in all_rulings():
        assert ruling_by_id(ruling.id) is ruling
        assert ruling.page in PAGES[ruling.book, ruling.kind], ruling.id
    assert ruling_by_id("ruling:none") is None


def test_all_of_type_two_is_there():
    assert Counter(one.kind for one in all_rulings() if one.book == "type-two") == {"erratum": 105, "ruling": 77}


def test_each_card_that_a_ruling_lists_has_it():
    for ruling in all_rulings():
        assert ruling.shipped or ruling.book == "type-two", ruling.id
        for card_id in ruling.shipped:
            assert ruling in rulings_of(shipped_catalog().get(card_id))


def test_a_card_that_an_erratum_changed_cites_the_same_page():
    changed = [card for card in shipped_catalog() if card.erratum]
    assert changed
    for card in changed:
        pages = [one.page for one in rulings_of(card) if (one.book, one.kind) == ("type-one", "erratum")]
        assert any(f"page {page}" in card.erratum for page in pages), card.id


def test_an_erratum_for_a_later_card_is_not_the_shipped_cards():
    (later,) = (one for one in rulings_titled("berserk") if one.book == "type-two")
    assert namesake(later).id == "TS-150"
    assert later not in rulings_of(namesake(later))


def test_a_ruling_that_both_books_give_is_not_said_to_be_for_another_card():
    assert namesake(ruling_by_id("ruling:type-two-darius-countering")) is None
    assert namesake(ruling_by_id("ruling:type-two-darius-pre-game")).id == "TS-026"


def test_every_title_finds_all_its_rulings():
    for title, rulings in rulings_by_title().items():
        found = find(rulings_name(title))
        assert (fold(found.title), found.rulings, found.exact) == (title, rulings, True)


def test_no_title_hides_a_card():
    for card in shipped_catalog():
        assert find(card.full_name).card == card


@pytest.mark.parametrize(
    ("query", "names", "exact"),
    [
        ("nexus", ["Nexus"], True),
        ("selectiv memory", ["Selective Memory"], False),
        ("prize", ["The Prize"], False),
        ("alertness rulings", ["Alertness (dodge)", "Alertness (block)"], True),
        ("extra shot faith rulings", ["Extra Shot (Faith)"], True),
    ],
)
def test_a_title_that_only_a_rulebook_has(query, names, exact):
    found = find(query)
    assert isinstance(found, Ruled)
    assert ([ruling.name for ruling in found.rulings], found.exact) == (names, exact)


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("berserk", "Berserk"),
        ("guilotine", "Guillotine"),
        ("en garde", "En Guarde"),
        ("hs3166", "Bear Attack"),
        ("HSFV-055", "Alertness"),
        ("mastr attack", "Master's Attack"),
        ("side step", "Left Side Step"),
        ("luck rulings", "Luck"),
    ],
)
def test_a_card_wins_over_a_rulebook_title(query, title):
    assert find(query).card.title == title


@pytest.mark.parametrize("query", ["HS3-168", "lightning bolt", "pizza rulings"])
def test_a_near_number_or_a_strange_name_finds_nothing(query):
    assert find(query) is None


def test_suggestions_put_the_likelier_kind_first():
    assert suggest(shipped_catalog(), "focs", 25) == ["Focus (rulings)"]
    card, title, *_ = suggest(shipped_catalog(), "darius", 25)
    assert (card.id, title) == ("TS-026", "Darius (rulings)")


def test_each_second_edition_card_has_the_erratum_that_gives_its_text():
    for card in (card for card in shipped_catalog() if card.set == "2nd Edition"):
        (erratum,) = (one for one in rulings_of(card) if one.whole_text)
        assert (fold(erratum.title), erratum.page, erratum.shipped) == (fold(card.title), card.page, (card.id,))
