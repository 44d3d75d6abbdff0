from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.files.writing import FILE_TYPES, write_deck
from bot.catalog.decks.rules.check import check_deck
from bot.errors import UserError
from tests.support.decks import catalog_with, counts, later, read
from tests.support.workbooks import with_first_sheet, workbook

DECK = DeckList(
    (DeckEntry(4, "Back Away"), DeckEntry(2, "Master's Block"), DeckEntry(1, "Police: Counter")), "Richie Ryan"
)
TYPED = "Persona: Richie Ryan\n4 Back Away\n2 Master’s Block\n1 Police: Counter\n"
CARD = '<card><name id="{}">{}</name><set>SE</set></card>'
DEK = (
    '<deck version="0.8"><meta><game>highlander</game></meta><superzone name="Deck">'
    + CARD.format("ba.jpg", "Back Away") * 4
    + CARD.format("", "Master&apos;s Block") * 2
    + CARD.format("TS-052", "Police")
    + f'</superzone><superzone name="Pre-Game">{CARD.format("", "Richie Ryan")}</superzone></deck>'
)
ROWS = [[1, "Richie Ryan"], [4, "Back Away"], [2, "Master’s Block"], [1, "Police: Counter"]]
SAVED = {
    "typed": TYPED,
    "bom": TYPED.encode("utf-8-sig"),
    "utf-16": TYPED.replace("\n", "\r\n").encode("utf-16"),
    "windows": TYPED.encode("cp1252"),
    "headings": "Richie’s Rush\n\npersona: richie\nDodges (4)\n4x back away\n\n== Blocks ==\nMASTERS BLOCK x2\n"
    "The good stuff\n1 police - counter\nTotal: 7\n",
    "markdown": "```\n# Rush\n**Persona:** Richie Ryan\n- 4 Back Away\n- **2 Master's Block**\n* 1 TS-052 // new\n```",
    "year first": "2024 Nationals\n" + TYPED,
    "one line": "Immortal: Richie\nCards: 4 Back Away, 2 Master's Block, 1 Police (Counter)",
    "count last": "Richie Ryan\nBack Away 4\nMaster's Block 2\nPolice TS-052",
    "a copy a line": "Rush\nRichie Ryan\n" + "Back Away\n" * 4 + "Master's Block\n" * 2 + "Police: Counter",
    "persona twice": "Richie Ryan\n" + TYPED + "Pre-Game:\n1 Richie Ryan",
    "lackey txt": "4\tBack Away (Richie)\n2\tMaster's Block\n1\tPolice: Counter\nPre-Game:\n1\tRichie Ryan\n",
    "dek": DEK,
    "dek utf-16": ('<?xml version="1.0" encoding="UTF-16"?>\n' + DEK).encode("utf-16"),
    "csv": "My deck;;\n\nCard;Qty;Notes\n" + "".join(f'"{name}";{n},0;fun\n' for n, name in ROWS) + "Total;8",
    "csv, no header": "".join(f'"{name}",{n}\n' for n, name in ROWS),
    "csv, columns": "Persona,Richie Ryan\n#,Title,Subtitle,Copies\n1,Back Away,Richie,4\n2,Master's Block,,2\n"
    "3,Police,Counter,1\n4,Thrust,Generic,0",
    "csv, persona row": "Card,Count\nPersona: Richie Ryan,1\n" + "".join(f"{name},{n}\n" for n, name in ROWS[1:]),
    "csv, zone first": "Zone,Qty,Name,Price\n" + "".join(f"Deck,{n}E+00,{name},3\n" for n, name in ROWS),
    "coloured": TYPED.replace("4 Back Away", "\x1b[32m4 Back Away\x1b[0m"),
    "xlsx": workbook([["Read me"]], [[], ["Rush"], [None, "Quantity", "Name"], *([None, *row] for row in ROWS)]),
    "xlsx, one column": workbook([[line] for line in TYPED.splitlines()]),
}


@pytest.mark.parametrize("way", SAVED)
def test_one_deck_saved_in_any_way_reads_the_same(way):
    assert read(SAVED[way]).deck == DECK


@pytest.mark.parametrize(
    "line",
    ["4 Trip", "4x trip", "4 x Trip", "4xTrip", "x4 Trip", "4× Trip", "Trip x4", "Trip X 4", "Trip ×4", "Trip (4)",
     "Trip - 4", "Trip: 4", "Trip 4x", "4 - Trip", "(4) Trip", "1. 4 Trip", "4 Richie's Trip",
     "4 Trip (Richie) [TS-147]"],
)  # fmt: skip
def test_counts_as_people_type_them(line):
    assert counts(f"Persona: Richie\n{line}") == {"Trip": 4}


def test_numbers_before_a_list_are_not_counts():
    assert counts("1. Thrust\n2. Feint\n3) Thrust") == {"Thrust": 2, "Feint": 1}


def test_a_near_miss_is_kept_as_typed_even_where_a_title_or_heading_could_be():
    assert counts("Back Awy\n2 Thrust\nHead Shott\n2 Feint") == {
        "Back Awy": 1,
        "Thrust": 2,
        "Head Shott": 1,
        "Feint": 2,
    }


def test_what_was_left_out_or_assumed_is_said():
    reading = read("Rush\n2 Thrust\nTricks\n2 Feint\nGypsy\n1 Carl\nSideboard:\n3 Trip")
    assert reading.name == "Rush"
    assert reading.deck.size == 6
    assert ["Tricks" in reading.notes[0], "Gypsy" in reading.notes[1], "sideboard" in reading.notes[2]] == [True] * 3


def test_a_column_that_names_another_owner_or_set_never_gives_our_version():
    text = "Persona,Richie\nQty,Card,Owner,Set\n1,Dodge,Luther,\n1,Trip,Slan,\n1,Luck,,The Watcher Chronicles"
    assert counts(text) == {"Dodge (Luther)": 1, "Trip (Slan)": 1, "Luck (The Watcher Chronicles)": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Persona: Generic Immortal 7 2 4 5 4",
        "Persona: Generic Immortal (7/2/4/5/4)",
        "Persona: generic\nAttributes: 7, 2, 4, 5, 4",
        "STR 7 TOU 2 AGI 4 INT 5 SPI 4",
        "Attributes: AGI 4 STR 7 SPI 4 TOU 2 INT 5",
        "Persona: Generic Immortal\nStrength: 7\nToughness: 2\nAgility: 4\nIntelligence 5\nSpirit = 4",
    ],
)
def test_a_generic_immortal_has_attributes(text):
    assert read(f"{text}\n1 Thrust").deck == DeckList((DeckEntry(1, "Thrust"),), "Generic Immortal", (7, 2, 4, 5, 4))


def test_a_pre_game_card_is_not_taken_for_the_event_of_that_title():
    assert counts("1 Darius\nPre-Game:\n1 Darius") == {"Darius": 1, "Darius (Pre-Game)": 1}
    assert counts("Pre-Game:\n1 Amanda\n\n1 Darius\n2 Thrust") == {"Darius": 1, "Thrust": 2}


def test_lackeys_bare_ampersand_is_read():
    assert counts(DEK.replace("Back Away", "Lean & Mean"))["Lean & Mean"] == 4


LAUGHS = '<!DOCTYPE deck [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>' + DEK.replace("Back Away", "&b;")
REFUSED = {
    "big": (b"1 Thrust\n" + b" " * 1_000_000, "1 MB"),
    "many": ("1001 Thrust", "1,000 cards"),
    "absurd": ("99999999999999999999 Thrust", "1,000 cards"),
    "absurd first line": ("2000 Thrust\n1 Feint", "1,000 cards"),
    "digits": ("9" * 5000 + " Thrust", "too long"),
    "many lines": ("Thrust\n" * 100_000, "too many rows"),
    "negative": ("1 Feint\n-4 Thrust", "line 2"),
    "fraction": ("Qty,Card\n2.5,Thrust", "row 2"),
    "entities": (LAUGHS, "entities"),
    "external": ('<!DOCTYPE d [<!ENTITY x SYSTEM "deck.txt">]><deck>&x;</deck>', "entities"),
    "default attribute": ('<!DOCTYPE deck [<!ATTLIST card a CDATA "b">]>' + DEK, "entities"),
    "long namespace": (DEK.replace("<deck ", f'<deck xmlns="{"n" * 500}" '), "entities"),
    "broken": (DEK[:-20], "damaged"),
    "other xml": ("<html></html>", "not a LackeyCCG deck"),
    "bomb": (with_first_sheet(workbook(ROWS), lambda xml: xml + b" " * 6_000_000), "unpacks"),
    "empty": ("\n\n", "No cards"),
    "prose": ("hello there\nhow are you", "No cards"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    "attributes": ("Attributes: 1 2 3\n1 Thrust", "five numbers"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(UserError, match=cause):
        read(data)


PIECES = st.sampled_from(
    [*'\n\n\t ,;:x4-0()"#=*²٣', "Thrust", "Police", "Persona", "Amanda", "Qty", "Card", "Pre-Game", "Attributes", "Str"]
)


@given(
    st.binary()
    | st.text()
    | st.lists(PIECES, max_size=40).map("".join)
    | st.builds(lambda at, junk: DEK[:at] + junk + DEK[at + 3 :], st.integers(0, len(DEK)), st.text(max_size=4))
)
def test_anything_is_read_and_checked_or_refused_cleanly(data):
    with suppress(UserError):
        deck = read(data).deck
        assert check_deck(deck, "master", shipped_catalog()).cards == deck.size


def test_several_copies_of_the_persona_are_one():
    reading = read("2 Amanda\n1 Thrust")
    assert reading.deck == DeckList((DeckEntry(1, "Thrust"),), "Amanda") and "count as one" in reading.notes[0]


@pytest.mark.parametrize("title", ["2024 Connor", "Richie 2024", "50 Shades of Connor", "Rush (2024)"])
def test_a_number_in_a_title_is_no_count(title):
    reading = read(f"{title}\n{TYPED}")
    assert (reading.deck, reading.name) == (DECK, title)


@pytest.mark.parametrize("first", ["2024 Thrust", "2024 Back Awy", "999999 Zzyzx"])
def test_an_absurd_count_on_the_first_line_is_no_title(first):
    with pytest.raises(UserError, match="1,000 cards"):
        read(f"{first}\n{TYPED}")


@pytest.mark.parametrize("first", range(5))
def test_a_generic_immortals_attributes_may_start_with_any(first):
    named = ["str 1", "Toughness 3", "agi 9", "int 4", "Spirit 5"]
    deck = read(f"Persona: Generic Immortal {' '.join(named[first:] + named[:first])}\n1 Thrust").deck
    assert (deck.persona, deck.attributes) == ("Generic Immortal", (1, 3, 9, 4, 5))


ODD_TITLES = (
    "9 Lives",
    "40 Paces",
    "9MM",
    "1066",
    "X Marks the Spot",
    "X-Ray",
    "Catch 22",
    "Total",
    "Side",
    "2-Handed",
)
ODD = catalog_with(*map(later, (*ODD_TITLES, "Catch", "Verona, 1637 AD")))


@pytest.mark.parametrize("title", [*ODD_TITLES, "Verona, 1637 AD"])
@pytest.mark.parametrize(
    "layout", ["2 {}", "2\t{}", "2x {}", "2 x {}", "- 2 {}", "{} x2", "{} (2)", "2 {} (Season Nine)"]
)
def test_a_title_that_looks_like_a_count_or_a_heading(title, layout):
    assert counts(f"{layout.format(title)}\n4 Thrust", ODD) == {title: 2, "Thrust": 4}


@pytest.mark.parametrize("title", ODD_TITLES)
def test_such_a_title_in_columns_and_in_an_export(title):
    for text in (f"Qty,Card\n2,{title}\n4,Thrust", f"2,{title}\n4,Thrust", f"{title};2\nThrust;4"):
        assert counts(text, ODD) == {title: 2, "Thrust": 4}
    deck = read(f"2 {title}\n4 Thrust", ODD).deck
    assert [read(write_deck(deck, "Odd", kind, ODD), ODD).deck for kind in FILE_TYPES] == [deck] * len(FILE_TYPES)


def test_such_a_title_with_no_count_or_not_imported():
    assert counts("40 Paces\n9 Lives\nCatch 22\n4 Thrust", ODD) == {
        "40 Paces": 1,
        "9 Lives": 1,
        "Catch 22": 1,
        "Thrust": 4,
    }
    assert counts("4 Thrust, 2 9 Lives\n3\t9MM") == {"Thrust": 4, "9 Lives": 2, "9MM": 3}
    assert "write “Lives x9”" in read("4 Thrust\n9 Lives", catalog_with(later("9 Lives"), later("Lives"))).notes[0]


ZONE = '<superzone name="{}">{}</superzone>'
THRUSTS, FEINTS = CARD.format("", "Thrust") * 4, CARD.format("", "Feint") * 3


@pytest.mark.parametrize(
    "text",
    [
        *(f"4 Thrust\n{heading}\n3 Feint" for heading in ("Bench:", "[Bench]", "## Bench", "// Bench", "**Bench**")),
        "Bench:\n3 Feint\nDeck:\n4 Thrust",
        f"<deck>{ZONE.format('Deck', THRUSTS)}{ZONE.format('Bench', FEINTS)}</deck>",
        f"<deck>{ZONE.format('Deck', THRUSTS + f'<zone name=~Bench~>{FEINTS}</zone>')}</deck>".replace("~", '"'),
        "Qty,Card,Zone\n3,Feint,Bench\n4,Thrust,Deck",
        "Qty,Card,Type\n4,Thrust,Attack\nBench:,,\n3,Feint,Event",
        workbook([["Qty", "Card", "Section"], [3, "Feint", "Bench"], [4, "Thrust", None]]),
    ],
    ids=lambda text: repr(text)[:40] if isinstance(text, str) else "workbook",  # its bytes hold the time
)
def test_an_unknown_zone_is_named(text):
    assert counts(text) == {"Thrust": 4, "Feint": 3}
    assert [note for note in read(text).notes if "“Bench” (3)" in note]


def test_what_follows_a_sideboard_or_is_not_read_is_never_taken_in_silence():
    assert "“Events” (3)" in read("4 Thrust\nSideboard:\nEvents:\n3 Feint").notes[0]
    assert counts("Qty,Card,Type\n4,Thrust,Attack\nSideboard,,\n3,Feint,Event") == {"Thrust": 4}
    assert "“Owned” was not read" in read("Card,Type,Owned\nThrust,Attack,4\nFeint,Event,3").notes[0]
    assert "“Sideboard” was not read" in read("Card,Qty,Sideboard\nThrust,4,1").notes[0]


@pytest.mark.parametrize("total", ["Grand Total,7", "Sub-total,7", "Sum,7", "Attacks total,4"])
def test_a_total_row_is_no_card(total):
    assert counts(f"Card,Qty\nThrust,4\nFeint,3\n{total}") == {"Thrust": 4, "Feint": 3}
