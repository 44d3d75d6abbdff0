from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, shipped_catalog
from bot.catalog.search import search_cards

SHIPPED = shipped_catalog()


def added(title, kind="event", **facts):
    return CardRecord(id=f"library/{title}", title=title, set="Library", kind=kind, **facts)


def test_an_added_card_is_found_and_the_catalog_under_it_is_unchanged():
    card = added("Moonlit Duel", owners=("Amanda",))
    catalog = SHIPPED.with_cards([card])
    assert catalog.named("moonlit duel") == catalog.named("Amanda's Moonlit Duel") == (card,)
    assert search_cards(catalog, "moonl") == search_cards(catalog, "moonlit dual") == [card]
    assert catalog.get(card.id) is card
    assert not SHIPPED.named("moonlit duel")


def test_a_card_with_a_shipped_id_takes_that_cards_place():
    old = SHIPPED.named("Back Away")[0]
    new = replace(old, gems=("agility",))
    catalog = SHIPPED.with_cards([new])
    assert catalog.named("Back Away") == (new, *SHIPPED.named("Back Away")[1:])
    assert old not in catalog.cards
    assert old not in search_cards(catalog, "back aw")


def test_the_names_are_those_of_a_catalog_built_whole():
    cards = [added("Trip"), added("Feint", part="High"), replace(SHIPPED.named("Gypsy")[0], title="Traveller")]
    catalog = SHIPPED.with_cards(cards)
    assert catalog.names == Catalog(catalog.cards, catalog.personas).names
    assert not catalog.named("Gypsy")


def test_an_added_persona_card_adds_its_persona_and_takes_no_short_name():
    card = added("Duncan Idaho", "persona", pre_game=True)
    catalog = SHIPPED.with_cards([card])
    assert catalog.persona_card(catalog.persona("idaho")) is card
    assert catalog.persona("duncan").name == "Duncan MacLeod"
