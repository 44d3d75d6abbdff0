from itertools import combinations_with_replacement

import pytest

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.rules.check import check_deck
from bot.catalog.decks.starters import find_starter, starters
from bot.engine import FORMATS, Rules
from tests.support.decks import BASICS, catalog_with, later
from tests.support.invariants import random_duel

PAIRINGS = [pair for format in FORMATS for pair in combinations_with_replacement(starters(format), 2)]


def frozen(starter, catalog=None):
    return freeze(starter.deck, starter.format, catalog or shipped_catalog())


@pytest.mark.parametrize("format", ["classic", "master"])
def test_each_series_edition_persona_has_a_starter(format):
    personas = [card.title for card in shipped_catalog() if card.kind == "persona" and card.set == "Series Edition"]
    assert [find_starter(name, format).deck.persona for name in personas] == personas
    assert len(starters(format)) == 8


@pytest.mark.parametrize("starter", starters(), ids=lambda starter: starter.key)
def test_a_starter_is_legal_and_plays_unaided(starter):
    assert check_deck(starter.deck, starter.format, shipped_catalog()).legal is True
    deck = frozen(starter)
    assert {card.automation for card in deck.cards + deck.pregame} == {"automatic"}


def test_the_built_in_deck_is_the_basics_and_head_shot_whatever_is_imported():
    starter = find_starter("", "type2")
    assert {card.name for card in frozen(starter).cards} == {*BASICS, "Head Shot"}
    assert frozen(starter, catalog_with(later("Head Shot"))) == frozen(starter)


@pytest.mark.parametrize("number", range(len(PAIRINGS)), ids=[f"{a.key}-{b.key}" for a, b in PAIRINGS])
def test_every_pairing_plays_to_the_end(number):
    first, second = PAIRINGS[number]
    options = FORMATS[first.format].options if number % 2 else ()
    state, _, _ = random_duel(Rules(first.format, options), (frozen(first), frozen(second)), f"pairing {number}")
    assert state.outcome
