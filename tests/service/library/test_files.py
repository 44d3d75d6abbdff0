import csv
import io

import openpyxl
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord
from bot.catalog.catalog import shipped_catalog
from bot.catalog.imports.card_list import read_card_list
from bot.catalog.imports.exact import COLUMNS, exact_rows
from bot.catalog.imports.merge import merged_cards
from bot.catalog.imports.taught import TRAITS
from bot.catalog.sheet_writing import write_sheet
from bot.errors import UserError
from bot.service.library.cards import checked
from bot.service.library.files import read_file
from bot.vocabulary import ATTRIBUTES, GEMS, SQUARES

HOST = shipped_catalog()
GRIDDED = (*ATTACKS, *DEFENSES)
AWKWARD = (
    *("=1+1", "'=1", "''-x", '="a"', "@all", "+1", "#N/A", "007", "2/4", "TRUE", "Total", "Name", "none", "Generic"),
    *("A: B", "A (Connor)", "Connor", "a/b", 'say "hi"', "a;b", "a,b", "a\tb", "a\n\nb", "<b>x</b> &amp;", "Guard"),
    *("Master’s", "Thrust", "SE", "sep=;", "_x0041_", "_x005F_x", "é 剣 🗡", "Follow Up", "a\x07b", "a\u200db\u00a0c"),
)
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), max_size=3).map(" ".join)
names = st.lists(texts.filter(str.strip), max_size=2).map(tuple)
figures = st.none() | st.integers(0, 99)
grids = st.just("all") | st.lists(st.sampled_from(SQUARES), unique=True).map(" ".join)


def some(values, most=4):
    return st.lists(st.sampled_from(sorted(values)), max_size=most).map(tuple)


taught = st.builds(
    CardRecord,
    id=st.just(""),
    **dict.fromkeys(("title", "part", "set", "number", "printed_text", "summary", "by_hand", "for_weapon"), texts),
    **dict.fromkeys(("limit", "damage", "power_damage"), figures),
    **dict.fromkeys(("reserved", "signature", "pre_game", "plot", "basic"), st.booleans()),
    owners=names,
    deck_bars=names,
    grid=grids,
    hybrid=st.none() | st.sampled_from(GRIDDED),
    hybrid_grid=grids,
    gems=st.none() | some(GEMS),
    icons=st.none() | some(ATTRIBUTES),
    traits=some(TRAITS),
    effects=some({phrase for card in HOST for phrase in card.effects}),
    needs=some({phrase for card in HOST for phrase in card.needs}),
    lasts=st.sampled_from(("", "1 turn", "3 defenses")),
    label=st.sampled_from(("automatic", "partial", "manual")),
    weapon=st.sampled_from(("", "primary", "off-hand")),
    hands=st.integers(0, 2),
)
supplied = st.builds(replace, st.sampled_from([card for card in HOST if card.lacks_grid]), grid=grids, gems=some(GEMS))


def kept(cards):
    found = {}
    for card in cards:
        try:
            card = checked(card, HOST)
        except UserError:
            continue
        found[card.id] = card
    return list(found.values())


def exported(cards, file_type):
    return write_sheet(exact_rows(cards), file_type, "Cards", {})


def awkward():
    return [CardRecord(id="", title=f"{text}", set=text, kind="block", printed_text=text) for text in AWKWARD]


@pytest.mark.parametrize("file_type", ["csv", "xlsx"])
@settings(max_examples=60)
@given(st.lists(taught | supplied, min_size=1, max_size=6))
@example(awkward())
@example(list(HOST))
def test_an_export_reads_back_as_the_same_cards(file_type, cards):
    assume(cards := kept(cards))
    card_list = read_file(exported(cards, file_type), HOST)
    assert (card_list.skipped, card_list.ignored_columns) == ([], [])
    assert card_list.cards == cards


def test_every_fact_of_a_card_has_a_column():
    assert {column.attribute for column in COLUMNS} == set(CardRecord.__struct_fields__) - {"id", "origin"}


def test_no_cell_of_an_export_is_a_formula():
    cards = kept(awkward())
    sheet = openpyxl.load_workbook(io.BytesIO(exported(cards, "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
    rows = list(csv.reader(io.StringIO(exported(cards, "csv").decode("utf-8-sig"))))
    assert "'=1+1" in rows[1] and not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_title_and_a_grid_complete_a_shipped_card():
    (ours,) = HOST.named("Follow Up")
    card_list = read_file(b"Name,Grid,Gems\nFollow Up,upper row,Agility\n", HOST)
    assert card_list.cards == [replace(ours, origin="library", grid="UL UC UR", gems=("agility",))]
    assert not card_list.notes


def test_a_row_that_a_library_cannot_keep_is_skipped_alone():
    rows = f"Name,Type,Text\nNap,Event,Fine.\nSaga,Event,{'x' * 1600}\nFollow Up,Event,Mine.\n"
    card_list = read_file(rows.encode(), HOST)
    assert [card.title for card in card_list.cards] == ["Nap"]
    assert [(remark.where, remark.title) for remark in card_list.skipped] == [("row 3", "Saga"), ("row 4", "Follow Up")]


def test_an_exact_row_that_someone_edited():
    (card,) = read_file(b"Name,Type,Limit,Damage,Effects,Exact\nJab,attack,n/a,0,me draw 1,YES\n", HOST).cards
    assert (card.limit, card.damage, card.label) == (None, 0, "automatic")


def test_a_host_imports_an_export_with_its_effects_and_supplied_grids():
    (ours,) = HOST.named("Follow Up")
    nap = CardRecord(id="", title="Nap", set="", kind="event", effects=("me draw 1",), label="automatic")
    data = exported(kept([replace(ours, grid="LL"), nap]), "xlsx")
    merged = {card.title: card for card in merged_cards(read_card_list(data, "Mine").cards)}
    assert merged["Follow Up"] == replace(ours, grid="LL")
    assert (merged["Nap"].effects, merged["Nap"].label) == (nap.effects, "automatic")
