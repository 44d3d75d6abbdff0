import json
import shutil
from pathlib import Path

import pytest

from bot.catalog.catalog import load_catalog, shipped_catalog
from bot.terminal.cli import main

IMPORTS = Path(__file__).parents[1] / "catalog" / "imports"
SAMPLE = str(IMPORTS / "sample.csv")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(words) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def add(run, tmp_path):
    def add(text, *options, status=0):
        (tmp_path / "carddata.txt").write_text(text, encoding="utf-8")
        return run("import", "cards", str(tmp_path / "carddata.txt"), *options, status=status)

    return add


def test_a_card_shows_its_grid_cost_label_and_rulings(run):
    shown = run("card", "jump", "duncan")
    for text in ("TS-107", "  . . .\n  # # #\n  # # #", "2 Agility", "In a match", "(dodges)", "Jump (Amanda)"):
        assert text in shown


def test_a_guess_and_an_unknown_cost_say_so(run):
    shown = run("card", "midle right atack")
    assert shown.startswith("Closest match: Middle Right Attack")
    assert "Unknown: the icon list" in shown


def test_no_such_card(run):
    assert "Check the spelling" in run("card", "lightning bolt", status=1)
    assert json.loads(run("card", "lightning bolt", "--json", status=1))["card"] is None


def test_json_leaves_unknown_facts_null(run):
    card = json.loads(run("card", "acrobat", "--json"))["card"]
    assert (card["icons"], card["reserved"], card["label"]) == (["agility", "agility"], None, "manual")


def test_a_persona_with_no_card_still_has_attributes(run):
    assert "Intelligence 9: 27 points" in run("card", "methos")


def test_a_running_process_sees_a_list_come_and_go(run, data):
    assert not load_catalog(data).named("Wide Sweep")
    assert "Read 6 cards" in run("import", "cards", SAMPLE)
    assert load_catalog(data) is load_catalog(data)
    assert [card.label for card in load_catalog(data).named("Wide Sweep")] == ["manual"]
    assert "A made-up card" in run("card", "wide sweep")
    assert "sample: 6 cards" in run("import", "cards", "--list")
    run("import", "cards", "--remove", "Sample")
    assert not load_catalog(data).named("Wide Sweep")
    assert "Imported lists: none" in run("import", "cards", "--remove", "../sample", status=2)


def test_a_dry_run_keeps_nothing(run, data):
    assert "Read 6 cards" in run("import", "cards", SAMPLE, "--dry-run")
    assert not data.exists()


def test_a_list_is_not_lost_to_a_bad_file_or_a_namesake(add, data):
    add("Name\tType\nNap\tEvent\n")
    assert "no Name or Title" in add("nonsense", status=2)
    assert "--replace" in add("Name\tType\nDoze\tEvent\n", status=2)
    assert "Replaced" in add("Name\tType\nNap\tEdge\nDoze\tEvent\n")
    assert load_catalog(data).named("Nap")[0].kind == "edge"
    add("Name\tType\nDoze\tEvent\n", "--replace")
    assert not load_catalog(data).named("Nap")
    assert [path.name for path in (data / "cards").iterdir()] == ["carddata.json"]


def test_a_built_in_card_gains_text_and_keeps_its_effect(add, data):
    report = add("Name,Set,Immortal,Type,Text\nDodge,SE,Luther,Event,Their words.\nPolice,SE,,Event,Which?\n")
    assert "row 3 (Police): Series Edition has several" in report
    before, after = shipped_catalog().get("TS-119"), load_catalog(data).get("TS-119")
    assert (after.printed_text, after.kind, after.label) == ("Their words.", "dodge", before.label)
    assert len(load_catalog(data).cards) == len(shipped_catalog().cards)


def test_a_card_known_only_by_its_cost_is_filled_in(add, data):
    add("Name,Set,Immortal,Type,Grid\nDuck,Watcher Chronicles,Duncan,Dodge,upper\n")
    (duck,) = load_catalog(data).named("Duck (Duncan)")
    assert (duck.kind, duck.grid, duck.icons) == ("dodge", "UL UC UR", ("agility",))
    assert duck.id == shipped_catalog().named("Duck (Duncan)")[0].id


def test_an_imported_persona_can_be_named(add, data):
    add("Name,Type,Master,Agility\nIvo Marsh,Persona,4,5\n")
    persona = load_catalog(data).persona("ivo")
    assert (persona.master_limit, persona.attributes) == (4, None)


def test_format_1_is_still_read(data):
    (data / "cards").mkdir(parents=True)
    shutil.copy(IMPORTS / "format-1.json", data / "cards")
    stone = load_catalog(data).get("home-set/amanda/thrown-stone-hm-003")
    assert (stone.kind, stone.grid, stone.damage, stone.reserved) == ("ranged attack", "MC", 1, True)


@pytest.mark.parametrize(("stored", "cause"), [("{", "cannot be read"), ('{"format": 3}', "newer highlander")])
def test_an_unreadable_list_is_named_and_spares_the_rest(run, data, stored, cause):
    run("import", "cards", SAMPLE)
    (data / "cards" / "other.json").write_text(stored)
    assert cause in run("import", "cards", "--list")
    assert load_catalog(data).named("Wide Sweep")


def test_an_erratum_and_a_plot_in_text_and_json(run):
    assert "Changed by an erratum" in run("card", "berserk")
    assert "Changed by an erratum" not in run("card", "feint")
    blade, jump, step = (json.loads(run("card", "--json", name))["card"] for name in ("TS-153", "TS-107", "TS-023"))
    assert blade["limit"] == 2 and "page 43" in blade["erratum"]
    assert (jump["title"], jump["deck_title"], step["type"], step["erratum"]) == ("Jump", "Counter", "Plot", "")
    for name in ("TS-023", "TS-025"):
        assert run("card", name).splitlines()[1] == f"Plot · Generic · Series Edition {name}"


def test_a_card_shows_its_rulings_in_text_and_json(run):
    shown = run("card", "holy ground escape")
    assert "Type One ruling, page 27" in shown and "HSFV-096" not in shown
    assert "HSFV-096" in run("card", "Holy Ground (rulings)")
    (ruling,) = json.loads(run("card", "--json", "amanda"))["card_rulings"]
    assert (ruling["book"], ruling["kind"], ruling["page"]) == ("type-one", "ruling", 23)


def test_a_title_that_only_a_rulebook_has(run):
    shown = run("card", "selectiv memory")
    assert shown.startswith("Closest match: Selective Memory") and "Type Two ruling, page 29" in shown
    answer = json.loads(run("card", "--json", "selective memory", status=1))
    assert (answer["card"], [ruling["page"] for ruling in answer["card_rulings"]]) == (None, [29])


def test_a_second_edition_card_gives_its_page_and_says_what_is_unknown(run):
    shown = " ".join(run("card", "pistol").split())
    assert shown.count("Type Two erratum, page 36") == 1
    for text in ("Grid Unknown", "/library add", "Hand Icons 1,", "Gems Unknown", "Type Two ruling, page 28"):
        assert text in shown
    assert "Only with the Katana Weapon of Choice" in " ".join(run("card", "two-handed stance").split())
    card = json.loads(run("card", "--json", "english longsword"))["card"]
    assert (card["page"], card["weapon"], card["hands"]) == (33, "primary", 1)


def test_cards_of_one_title_in_two_editions_are_kept_apart(run):
    early, later = run("card", "berserk"), run("card", "berserk 2nd edition")
    assert "TS-150" in early and "Berserk (Slan Quince, 2nd Edition)" in early and "page 31" not in early
    assert "HS1-191" in later and "Type One" not in later and "different" not in later


def test_a_persona_with_no_card_shows_its_rulings(run):
    shown = run("card", "kurgan")
    assert "Strength 8" in shown and "Type Two erratum, page 35" in shown
