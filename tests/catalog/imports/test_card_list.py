import contextlib
import csv
import datetime
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog.imports.card_list import MAX_BYTES, MAX_CARDS, read_card_list
from bot.catalog.imports.columns import HEADINGS
from bot.errors import UserError
from tests.support.workbooks import workbook

SAMPLE = (Path(__file__).parent / "sample.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(SAMPLE)))


def table(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def read(text):
    return read_card_list(text.encode() if isinstance(text, str) else text, "Mine")


def one(**cells):
    fields = {"Name": "Test", "Type": "Attack"} | {name.replace("_", " "): cell for name, cell in cells.items()}
    (card,) = read(table([fields, fields.values()])).cards
    return card


def test_the_sample():
    sweep, ferry, stone, guard, stick, cafe = read(SAMPLE).cards
    assert (sweep.kind, sweep.grid, sweep.damage, sweep.power_damage, sweep.limit) == ("attack", "LL LC LR", 3, 5, 4)
    assert (ferry.owners, ferry.signature, ferry.gems) == (("Connor MacLeod", "Duncan MacLeod"), True, ("empathy",))
    assert (stone.kind, stone.reserved, stone.limit, stone.gems) == ("ranged attack", True, 1, ("agility", "agility"))
    assert (guard.kind, stick.pre_game, stick.gems) == ("guard", True, ())
    assert (cafe.title, cafe.printed_text) == ("Café Meeting", "Nobody may Exert.")


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join("\t".join(row) for row in ROWS).encode("cp1252"),
        table(ROWS, delimiter="\t").encode("utf-16"),
        table(ROWS, delimiter=";").encode("utf-8-sig"),
        table([["My cards"], [], [cell.upper() for cell in ROWS[0]], *ROWS[1:3], [], *ROWS[3:]]),
        table([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        table([row[::-1] for row in ROWS]),
        workbook([[int(cell) if cell.isdigit() else cell for cell in row] for row in ROWS]),
        workbook([["Notes"]], ROWS[:3], [ROWS[0], *ROWS[3:]]),
    ],
    ids=["lackey", "utf-16", "semicolons", "title row", "header twice", "column order", "xlsx", "three sheets"],
)
def test_however_it_is_saved_the_cards_are_the_same(saved):
    assert read(saved).cards == read(SAMPLE).cards


def test_lackey_carddata_quotes_nothing_and_qualifies_its_names():
    reading = read(
        "Name\tSet\tImageFile\tType\tText\r\n"
        'Shout (Connor)\thome\tshout1\tEvent\t"Hey, he says.\r\n'
        "Shout (Loud)\thome\tshout2\tEvent\tLouder.<br>Much &amp; more.\r\n"
        "Dirty Trick: Kick\thome\tkick\tAttack - Dirty Trick\tATTACK: 0 Made up.\r\n"
    )
    hey, loud, kick = reading.cards
    assert (hey.title, hey.owners, hey.printed_text) == ("Shout", ("Connor MacLeod",), '"Hey, he says.')
    assert (loud.name, loud.owners, loud.printed_text) == ("Shout: Loud", (), "Louder.\nMuch & more.")
    assert (kick.title, kick.traits, kick.damage) == ("Dirty Trick", ("dirty-trick",), 0)
    assert reading.ignored_columns == ["ImageFile"]
    assert [(note.where, note.text) for note in reading.notes] == [("row 4", "its grid is not given")]


def test_a_checklist_stacks_type_and_text_under_the_title():
    first, second = read("Title,Ref\nRuse,X-1\nSITUATION - Plot\nOne.\n«Flavour»\nTwo.\nNap,X-2\nEVENT\n").cards
    assert (first.kind, first.plot, first.printed_text) == ("situation", True, "One.\nTwo.")
    assert (second.kind, second.printed_text) == ("event", "")


@pytest.mark.parametrize(
    ("cells", "field", "value"),
    [
        ({"Grid": "upper left, Lower Centre"}, "grid", "UL LC"),
        ({"Grid": "left column"}, "grid", "UL ML LL"),
        ({"Grid": "XXO/XXO/OOO"}, "grid", "UL UC ML MC"),
        ({"Grid": "111111111"}, "grid", "all"),
        ({"Type": "Attack/Block", "Grid": "MC or upper"}, "hybrid_grid", "UL UC UR"),
        ({"Type": "Attack: 1/3"}, "power_damage", 3),
        ({"Type": "Defense", "Subtype": "Dodge"}, "kind", "dodge"),
        ({"Type": "Attack", "Subtype": "Ranged"}, "kind", "ranged attack"),
        ({"Type": "Event", "Subtype": "Attack"}, "kind", "event"),
        ({"Type": "Persona Specific Event"}, "kind", "event"),
        ({"Restriction": "S2"}, "signature", True),
        ({"Reserved": "✓"}, "reserved", True),
        ({"Pre_Game": "TRUE"}, "pre_game", True),
        ({"Subtitle": "Katana"}, "owners", ("Katana",)),
        ({"Subtitle": "Corda & Reno"}, "owners", ("Corda and Reno",)),
        ({"Subtitle": "Generic Immortal"}, "owners", ("Generic Immortal",)),
        ({"Subtitle": "Methos and Silas"}, "owners", ("Methos", "Silas")),
        ({"Gems": "AAR"}, "gems", ("agility", "agility", "reason")),
        ({"Gems": "Agi x2 Str"}, "gems", ("agility", "agility", "strength")),
        ({"Gems": "A1 T2"}, "gems", ("agility", "toughness", "toughness")),
        ({"Gems": ""}, "gems", None),
        ({"Agility": "1", "Empathy": "", "Reason": "2"}, "gems", ("agility", "reason", "reason")),
        ({"Agility": "1", "Spirit": "1"}, "icons", ("agility", "spirit")),
        ({"Name": "thrust"}, "power_damage", 5),
    ],
)
def test_cells(cells, field, value):
    assert getattr(one(**cells), field) == value


@pytest.mark.parametrize(
    ("column", "cell", "advice"),
    [
        ("Grid", "center", "name its squares"),
        ("Grid", "123", "name its squares"),
        ("Damage", datetime.date(2026, 2, 4), "into a date"),
        ("Damage", "4-Feb", "into a date"),
        ("Damage", "-1", "write it as 2"),
        ("Restriction", "-2", "write a number"),
        ("Restriction", "1000", "write a number"),
        ("Signature", "maybe", "yes or no"),
        ("Gems", "3", "name them"),
        ("Gems", "blue", "name them"),
        ("Text", "x" * 2001, "over 2,000"),
    ],
)
def test_a_cell_that_would_need_a_guess_skips_its_row(column, cell, advice):
    reading = read(workbook([["Name", "Type", column], ["Good", "Attack"], [], ["Bad", "Attack", cell]]))
    (skipped,) = reading.skipped
    assert [card.title for card in reading.cards] == ["Good"]
    assert skipped[:2] == ("row 4", "Bad")
    assert advice in skipped.text


def test_repeats_headings_and_shifted_rows_are_reported():
    reading = read("Name,Type,Text\nA,Event,x\nA,Event,x\nRares\n,Event,x\nB,Event,x, y\nA,Event,other\n")
    assert [remark.where for remark in reading.skipped] == ["row 3", "row 4", "row 5", "row 6"]
    assert [card.name for card in reading.cards] == ["A: 1", "A: 2"]
    assert len({card.id for card in reading.cards}) == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no Name or Title column"),
        (b"4 Back Away\n", "no Name or Title column"),
        (b"Name,Type\n", "No card could be read"),
        (b"PK\x03\x04 broken", "not a readable"),
        (b"x" * (MAX_BYTES + 1), "over 10 MB"),
        (b"Name,Type\n" + b"A,Event\n" * (MAX_CARDS + 1), "over 10,000 cards"),
    ],
    ids=range(6),
)
def test_refusals(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data)


CELLS = st.one_of(
    st.text(max_size=12), st.sampled_from([cell for row in ROWS for cell in row] + ["²", "٣", "2/", "( )"])
)


@given(
    st.lists(st.sampled_from([names[0] for names in HEADINGS.values()]), max_size=8),
    st.lists(st.lists(CELLS, max_size=10), max_size=4),
)
def test_any_table_is_read_or_refused(headings, rows):
    with contextlib.suppress(UserError):
        cards = read(table([["Name", *headings], *rows]).encode(errors="replace")).cards
        assert len({card.id for card in cards}) == len(cards)


@given(st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(data):
    with contextlib.suppress(UserError):
        assert read(b"Name,Type,Grid\n" + data).cards


TWO = "Name,Set,Type,Owned\nMoat,Keeps,Location,3\nTotal Eclipse,Keeps,Event,2\n"


@pytest.mark.parametrize(
    "row",
    [
        *("Total,Keeps,,5", "TOTAL:,,,5", "Grand Total,Keeps,,5", "Subtotal,Keeps,Event,2", "Keeps Total,Keeps,,5"),
        *("Total Keeps,Keeps,,5", "Total cards,Keeps,,5", "Sum,Keeps,,5", "2,Keeps Total,,5", "2,Keeps,Event Total,5"),
        *("2 cards,Keeps,,", "Exported on 3 May,Keeps,,", "Page 1 of 2,Keeps,,", "Total Events,Keeps,,2"),
    ],
)
def test_a_total_or_a_footer_is_skipped_and_reported(row):
    found = read(TWO + row)
    assert [card.title for card in found.cards] == ["Moat", "Total Eclipse"]
    assert [(remark.where, "a total or a footer" in remark.text) for remark in found.skipped] == [("row 4", True)]


def test_a_card_may_be_called_total():
    assert len(read(TWO + "Total,Keeps,Event,1").cards) == 3
    assert len(read("Name,Set\nTotal Eclipse,Keeps\nCount Orlok,Keeps\nSum of Fears,Keeps").cards) == 3


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Attribute", ["Strength", "Intelligence", "Agility"]),
        ("Gems", ["Ruby", "Opal", "none"]),
        ("Limit", ["$4", "$2", ""]),
        ("Damage", ["creased", "mint", ""]),
        ("Master", ["yes", "no", "yes"]),
        ("Signature", ["artist", "actor", "no"]),
        ("Icons", ["a.png", "b.png", "c.png"]),
        ("Owner", ["Dave", "Priya", "Dave"]),
        ("Immortal", ["yes", "no", "no"]),
        ("No", ["2", "2", "1"]),
    ],
)
def test_a_column_that_does_not_fit_its_heading_is_ignored_and_reported(heading, values):
    rows = [["Name", "Type"], ["Moat", "Attack"], ["Pike", "Attack"], ["Sally", "Attack"]]
    found = read(table([[*row, cell] for row, cell in zip(rows, [heading, *values], strict=True)]))
    assert found.cards == read(table(rows)).cards
    assert found.ignored_columns == [heading] and f"{heading} was not read" in found.readings[0]


def test_a_vague_heading_that_fits_is_read_and_the_report_says_how():
    found = read("Name,Type,Attribute\nMoat,Event,Strength\nPike,Event,Agility")
    assert found.cards[0].gems == ("strength",) and "read as the card's gems" in found.readings[0]


MOAT, PIKE = "Nobody may dodge, or block.", "Keep it.\nDRAW: Draw a card."
SPOILER = f"Name: Moat\nType: Location\nText: {MOAT}\n\nName: Pike\nType: Object\nText: {PIKE}\n"


@pytest.mark.parametrize(
    "text",
    [
        SPOILER,
        SPOILER.replace("\n\n", "\n"),
        SPOILER.replace("\n\n", "\n-----\n"),
        SPOILER.replace("\nT", "\n\nT"),
        SPOILER.replace("Name: ", ""),
        SPOILER.replace("Name:", "Rarity: Rare\nCARD NAME:"),
        SPOILER.replace("\n\n", "\nFlavor: Deep and\ncold.\n\n"),
        SPOILER.replace("Name:", "**Name:**").replace("Type:", "- **Type**:"),
        SPOILER.replace("Name:", "Name -").replace("Type:", "Type ="),
        SPOILER.replace("Text: ", "Text:\n"),
        f"Keeps spoiler, part 1\n\n{SPOILER}",
        table(
            [
                ("Name", "Moat"),
                ("Type", "Location"),
                ("Text", MOAT),
                ("Name", "Pike"),
                ("Type", "Object"),
                ("Text", PIKE),
            ]
        ),
        workbook([[line] for line in SPOILER.split("\n")]),
    ],
    ids=lambda text: repr(text)[:40],
)
def test_a_labelled_spoiler_list(text):
    cards = [(card.title, card.kind, card.printed_text) for card in read(text).cards]
    assert cards == [("Moat", "location", MOAT), ("Pike", "object", PIKE)]


@pytest.mark.parametrize(
    "text",
    [
        "Card\nMoat\nLocation\nNobody may dodge, or block.\nPike\nObject\nKeep it in play.",
        "Moat\nLocation\nNobody may dodge.\n\nPike\nObject\nKeep it in play.",
        "Name\nMoat - Location\nPike - Object",
        "Title\nMoat (Location)\nNobody may dodge.\nPike (Object)\nKeep it in play.",
        "Title\nMoat\nNobody may dodge.\nPike\nKeep it in play.",
    ],
)
def test_a_spoiler_list_without_labels_is_refused(text):
    with pytest.raises(UserError, match="several lines for each card"):
        read(text)


def test_a_bare_list_of_titles_is_still_read():
    titles = ["Moat", "Dodge", "Dr. Who", "Really?", "Upper Left Attack", "Watcher: Oath", "Pike (Amanda)"]
    found = read("\n".join(["Name", "Events", *titles]))
    assert (len(found.cards), [remark.title for remark in found.skipped]) == (len(titles), ["Events"])


def test_a_set_spelt_two_ways_is_one_set():
    assert {card.set for card in read("Name,Set\nMoat,Keeps\nPike,KEEPS.").cards} == {"Keeps"}
