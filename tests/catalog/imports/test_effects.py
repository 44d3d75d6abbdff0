"""Card lists that say what their cards do."""

import json

import pytest

from bot.catalog.catalog import load_catalog, shipped_catalog
from bot.catalog.imports import stored
from bot.catalog.imports.card_list import read_card_list
from bot.catalog.imports.merge import merged_cards
from bot.terminal.cli import main
from tests.support.workbooks import workbook

LIST = """Name,Type,Grid,Damage,Effects,Needs,Traits,Lasts,By Hand
Second Breath,Event,,,me heal 2; me draw 1,behind; armed,,,
Deep Cut,Attack,MC,3/5,this unblockable; on hit opponent discard 1,,,,
Cold Stare,Situation,,,while opponent attack-damage -1; while me attack-damage +1,,unique; in place,2 turns,Name a card.
"""


def read(text):
    return read_card_list(text.encode(), "Mine")


def one(**cells):
    fields = {"Name": "Test", "Type": "Event"} | {name.replace("_", " "): cell for name, cell in cells.items()}
    return read_card_list(workbook([list(fields), list(fields.values())]), "Mine").cards[0]


def test_semicolons_part_phrases_and_not_cells_even_on_every_row():
    cards = read(LIST + "".join(f"Card {n},Event,,,me draw 1; me heal {n}\n" for n in range(1, 20))).cards
    breath, cut, stare = cards[:3]
    assert (breath.effects, breath.needs, breath.label) == (
        ("me heal 2", "me draw 1"),
        ("behind", "armed"),
        "automatic",
    )
    assert (cut.grid, cut.damage, len(cut.effects)) == ("MC", 3, 2)
    assert (stare.traits, stare.lasts, stare.label) == (("unique", "in-place"), "2 turns", "partial")
    assert len(cards) == 22


def test_an_imported_card_is_refereed_in_a_replay(tmp_path, capsys):
    (tmp_path / "mine.csv").write_text(LIST)
    assert main(["import", "cards", str(tmp_path / "mine.csv")]) == 0
    assert "With effects for the referee: 3." in capsys.readouterr().out
    assert main(["card", "second breath"]) == 0 and "its player draws" in capsys.readouterr().out

    def replay(ability):
        duel = f"A ability: {ability}\nA hand: Second Breath\nA endurance: Thrust, Thrust\nA: play Second Breath\n"
        (tmp_path / "duel.txt").write_text(duel)
        main(["replay", str(tmp_path / "duel.txt"), "--json"])
        return json.loads(capsys.readouterr().out)

    assert replay(10)["A"]["hand"] == 1
    assert not replay(15)["ok"]  # It needs its player to be behind.


@pytest.mark.parametrize(
    ("column", "cell", "named"),
    [
        ("Effects", "me draw 1; me drwa 1", "“drwa”"),
        ("Effects", "me draw lots", "at “lots”"),
        ("Effects", "me draw 500", "at “500”"),
        ("Effects", "on hitt me draw 1", "“hitt”"),
        ("Effects", "me draw 1 if sunny", "“sunny”"),
        ("Effects", "me draw 1;" * 13, "12 phrases at most"),
        ("Needs", "armed; sleepy", "“sleepy”"),
        ("Traits", "unique; shiny", "“shiny”"),
        ("Traits", "declared", "“declared”"),
        ("Lasts", "ages", "'ages'"),
        ("Hand Icons", "3", "2 Hand Icons at most"),
    ],
)
def test_a_bad_cell_names_its_row_and_word_however_many_there_are(column, cell, named):
    heading, filler = ("Needs", "") if column == "Effects" else ("Effects", "me draw 1")
    bad = "".join(f"Bad {n},Event,{filler},{cell}\n" for n in range(3))
    card_list = read(f"Name,Type,{heading},{column}\nGood,Event,,\n{bad}")
    assert [card.title for card in card_list.cards] == ["Good"]
    assert [remark.where for remark in card_list.skipped] == ["row 3", "row 4", "row 5"]
    assert named in card_list.skipped[0].text


def test_an_effects_column_of_sentences_is_printed_text():
    card_list = read("Name,Type,Effects,Traits\nNap,Event,Draw a card.,Sleepy\nRest,Event,Gain 1 Ability.,Calm\n")
    assert [(card.printed_text, card.label) for card in card_list.cards] == [
        ("Draw a card.", "manual"),
        ("Gain 1 Ability.", "manual"),
    ]
    assert "read as printed text" in card_list.readings[0] and "Traits" in card_list.ignored_columns


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"Effects": "none"}, {"label": "automatic", "effects": ()}),
        ({"Effects": ""}, {"label": "manual"}),
        ({"Needs": "armed"}, {"label": "partial"}),
        ({"Effects": "me draw 1\nme heal 1;"}, {"effects": ("me draw 1", "me heal 1")}),
        ({"Traits": "signature, unique"}, {"signature": True, "traits": ("unique",)}),
        ({"Type": "Weapon of Choice", "Hand_Icons": "2"}, {"weapon": "primary", "hands": 2, "pre_game": True}),
        ({"Type": "Weapon", "Hand_Icons": "off-hand"}, {"weapon": "off-hand", "hands": 1}),
        ({"Type": "Weapon of Choice"}, {"weapon": "", "kind": "pre-game"}),
        ({"Type": "Pre-Game", "Weapon": "Off hand"}, {"weapon": "off-hand"}),
        ({"Weapon": "Rapier"}, {"weapon": "", "for_weapon": "Rapier"}),
        ({"Subtitle": "english longsword"}, {"for_weapon": "English Longsword"}),
    ],
)
def test_cells(cells, expected):
    card = one(**cells)
    assert {field: getattr(card, field) for field in expected} == expected


def test_a_shipped_card_gains_the_grid_that_it_lacks_and_keeps_its_effects():
    (ours,) = shipped_catalog().named("Femme Fatale")
    rows = "Name,Subtitle,Set,Type,Grid,Effects\nFemme Fatale,Faith,2nd edition,Special Attack,UL UR,\n"
    merged = {card.id: card for card in merged_cards(read(rows + "Thrust,,SE,Attack,UL,me draw 9\n").cards)}
    assert (merged[ours.id].grid, merged[ours.id].effects, merged[ours.id].label) == ("UL UR", ours.effects, ours.label)
    assert merged[(thrust := shipped_catalog().named("Thrust")[0]).id] == thrust


def test_a_2nd_edition_namesake_of_a_shipped_card_is_not_lost_in_it():
    rows = "Name,Set,Number,Type\nFollow Up,2nd Edition,ZZ-1,Event\nBear Attack,2nd Edition,,Attack\n"
    assert len(merged_cards(read(rows).cards)) == len(shipped_catalog().cards) + 2


@pytest.mark.parametrize(
    ("format", "fields", "label"),
    [(1, {}, "manual"), (2, {"effects": ["me draw 1"], "label": "automatic", "hands": 1}, "automatic")],
)
def test_a_list_in_each_stored_format_opens(tmp_path, format, fields, label):
    card = {"id": "old/generic/nap", "title": "Nap", "set": "Old", "kind": "event", "origin": "imported"}
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "old.json").write_text(json.dumps({"format": format, "cards": [card | fields]}))
    (nap,) = load_catalog(tmp_path).named("Nap")
    assert (nap.label, bool(nap.by_hand)) == (label, label == "manual")
    assert format <= stored.FORMAT
