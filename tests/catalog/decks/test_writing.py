import csv
import io

import openpyxl
import pytest

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.contents import look_up
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.files.writing import FILE_TYPES, write_deck
from bot.catalog.decks.titles import CardTitles
from tests.support.decks import catalog_with, later, read

CATALOG = catalog_with(
    later("Dodge", "dodge", owners=("Richie Ryan",)), later("Feint"), later("Darius", "pre-game"), later("Cut & Run")
)


@pytest.mark.parametrize("persona", ["Richie Ryan", ""])
@pytest.mark.parametrize("file_type", FILE_TYPES)
def test_every_card_comes_back_as_itself(file_type, persona):
    cards = [card for card in CATALOG if card.kind != "persona"]
    titles = CardTitles(CATALOG, persona)
    deck = DeckList(persona=persona).plus(DeckEntry(2, titles.name_for(card), card.pre_game) for card in cards)
    again = read(write_deck(deck, "All <of> them", file_type, CATALOG), CATALOG).deck
    assert again == deck
    assert {held.card for held in look_up(again, CATALOG).known} == set(cards)


@pytest.mark.parametrize("file_type", FILE_TYPES)
@pytest.mark.parametrize("persona", ["Generic Immortal 5 4 5 4 4", "Nobody Known", "Kalas", "Richie"])
def test_what_is_unknown_or_unclear_comes_back_unchanged(file_type, persona):
    deck = read(
        f"Persona: {persona}\n2 Police\n3 Back Awy\n1 Feint\n1 Dodge\nPre-Game:\n1 Katana of Doom", CATALOG
    ).deck
    assert read(write_deck(deck, "Mine", file_type, CATALOG), CATALOG).deck == deck


@pytest.mark.parametrize("file_type", ["txt", "csv", "xlsx"])
def test_no_cell_starts_a_formula(file_type):
    deck = DeckList(persona="=A1").plus(DeckEntry(1, f"{mark}SUM(A{n})") for n, mark in enumerate("=+@"))
    data = write_deck(deck, "-2+3", file_type, shipped_catalog())
    if file_type == "xlsx":
        rows = list(openpyxl.load_workbook(io.BytesIO(data)).active.values)
    else:
        rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter="," if file_type == "csv" else "\t"))
    assert not [cell for row in rows for cell in row if str(cell).startswith(tuple("=+-@"))]
    assert read(data).deck == deck


def test_the_txt_is_in_lackeys_layout():
    deck = read("Persona: Amanda\n2 Jump").deck
    assert write_deck(deck, "Mine", "txt", shipped_catalog()) == b"2\tJump\nPre-Game:\n1\tAmanda\n"
