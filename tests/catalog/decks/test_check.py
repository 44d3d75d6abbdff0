import pytest

from bot.catalog.catalog import load_catalog
from bot.catalog.decks.rules.report import Points
from bot.catalog.imports.card_list import read_card_list
from bot.catalog.imports.stored import save_list
from tests.support.decks import BASICS, basics, catalog_with, check, later

SIXTY = basics(4)
RAISE = "You may increase the Restriction Number of one card by 1."
CATALOG = catalog_with(
    later("Kalas", "persona", owners=("Kalas",), gems=("master", "agility", "reason", "reason")),
    later("Darius", "pre-game", printed_text=RAISE),
    later("Old Tutor", "pre-game", printed_text="Increase the Restriction Number of an Ally by two."),
    later("Rapier", "pre-game"),
    later("Watcher", "pre-game", part="Oath"),
    later("Hunter", "pre-game", part="Oath"),
    later("Quickening", "pre-game", owners=("Amanda",)),
    later("Travel Light", printed_text="Your minimum deck size is 5 lower."),
    *(later("Crystal", "pre-game", part=colour) for colour in ("Red", "Blue")),
    *(later(f"Relic {letter}", "pre-game") for letter in "ABCDEF"),
    later("Flourish", limit=2, gems=("agility", "agility")),
    later("Gambit", limit=2),
    later("Sixth Sense", limit=6),
    later("Keepsake", limit=1, printed_text="A deck with this cannot hold any other copies."),
    later("Heist", owners=("Amanda",), limit=1, signature=True),
    later("Old Friends", owners=("Amanda", "Duncan MacLeod")),
    later("War Cry", owners=("Clan MacLeod",), signature=True),
    later("Riposte", owners=("Rapier",)),
    later("Watcher", part="Tail"),
    later("Feint/Gypsy"),
    later("Back Away", "dodge", owners=("Amanda",)),
)
DARIUS = "1 Darius (Season Nine)"

# Persona, cards on top of sixty basics, verdict, and each fault as its entry and some of its words.
CASES = [
    ("", "", True),
    ("Richie", "2 Thrust", True),
    ("Richie", "3 Thrust", False, "deck-construction: Remove 1."),
    ("Richie", "4 Police: Remove\n3 Police: Counter", False, "deck-construction: 7 cards are titled Police"),
    ("Richie", "6 Watcher", True),
    ("Richie", "3 Street Punk", True),
    ("Richie", "5 Street Punk", False, "deck-construction: Restriction Number is 3. Remove 2."),
    ("Duncan", "3 Master's Dodge\n2 Master's Attack\n1 Master's Advice", True),
    ("Duncan", "3 Master's Dodge\n2 Master's Attack\n2 Master", False, "deck-construction: may have 6. Remove 1"),
    ("Slan", "1 Master", None, "deck-construction: limit for Slan Quince is unknown"),
    ("Slan", "1 Master\n3 Berserk", False, "deck-construction: Remove 1.", "deck-construction: unknown"),
    ("Connor", "2 Seduce (Amanda)", False, "reserved-and-signature: Reserved for Amanda, not Connor MacLeod. Remove 2"),
    ("Connor", "1 Dodge (Luther)", False, "reserved-and-signature: Swap 1 for your own Dodge"),
    ("", "1 Luck", False, "reserved-and-signature: Persona: Richie Ryan"),
    ("Generic Immortal", "1 Luck", False, "reserved-and-signature: not Generic Immortal"),
    ("Connor", "2 Seduce (Amanda)\n2 Darius", True),
    ("Connor", "2 Seduce (Amanda)\n1 Luck\n2 Darius", False, "reserved-and-signature: or add 1 Darius"),
    ("Connor", "1 Luck\n1 Darus", None, "deck-construction: Did you mean Darius", "reserved-and-signature: Darus"),
    ("Richie", "1 Steal\n1 Taunt\n1 Hook\n1 Jump", True),
    ("Richie", "1 Steal\n1 Distract", False, "reserved-and-signature: only one card of Amanda"),
    ("Richie", "2 Steal\n1 Darius", True),
    ("Richie", "1 Acrobat", None, "reserved-and-signature: whether Acrobat"),
    ("Xavier", "4 Sea Witch: Hook\n4 Sea Witch: Line\n4 Sinker", True),
    ("Xavier", "5 Sea Witch: Hook\n4 Sea Witch: Line\n4 Sinker", False, "deck-construction: 12 is the most"),
    ("Xavier", "7 Trip", False, "deck-construction: 6 is the most"),
    ("Amanda", "3 Sea Witch: Hook\n4 Sinker", False, "deck-construction: 6 is the most"),
    ("Amanda", "2 Back Awy", None, "deck-construction: Did you mean Back Away"),
    ("Amanda", "1 Upper Centre Attack", None, "deck-construction: Did you mean Upper Center Attack?"),
    ("Amanda", "7 Zzyzx", False, "deck-construction: Remove 1.", "deck-construction: not a known card"),
    ("Amamda", "2 Seduce", None, "pre-game-cards: Did you mean Amanda"),
    ("Amanda", "1 Luther", False, "pre-game-cards: Remove 1 Luther"),
    ("Kern", "1 Rage", True),
    ("Kern", "1 Luck", False, "reserved-and-signature: not Kern"),
    ("The Kurgan", "2 Power Blow", None, "deck-construction: may be a card of The Kurgan"),
    ("Methos", "1 Luck\n2 Feint", None, "deck-construction: say whose you borrow: Luck (Richie Ryan)"),
    ("Methos", "1 Powr Blow", None, "deck-construction: Did you mean Power Blow (Connor MacLeod)"),
    ("Methos", "1 Luck (Richie)", False, "reserved-and-signature: not Methos"),
    ("Methos", "1\tLuck\tRichie", False, "reserved-and-signature: not Methos"),
    ("Methos", "1 Power Blow (Connor)\n1 Darius", True),
    ("Kern", "2 Rage", None, "deck-construction: no Restriction Number"),
    ("Slan", "2 Shooting Blade\n2 Berserk", True),
    ("Slan", "3 Shooting Blade", False, "deck-construction: is 2. Remove 1. An erratum changed Shooting Blade"),
    ("Luther", "2 Holy Ground: Escape\n2 Holy Ground: Forfeit", True),
    ("Luther", "3 Holy Ground: Escape", False, "deck-construction: Remove 1. An erratum changed Holy Ground"),
    ("Luther", "2 Holy Ground: Forfeit\n2 Holy Ground", True),
    ("Luther", "4 Holy Ground", None, "deck-construction: say how many of each"),
    ("Luther", "6 Holy Ground", False, "deck-construction: Remove 2, and name the versions"),
    ("Richie", "1 Berserk", False, "reserved-and-signature: page 34"),
    ("Luther", "1 Berserk\n1 Darius", False, "reserved-and-signature: Signature"),
    ("Luther", "3 Left Guard\n3 Right Guard\n3 Dodge\n3 Back Away", True),
    ("Luther", "4 Left Guard\n3 Right Guard", False, "deck-construction: Remove 1 of Left Guard or Right Guard. An"),
    ("Luther", "4 Dodge\n3 Back Away", False, "deck-construction: 7 cards are titled Evade"),
    ("Duncan", "6 Dodge\n3 Master's Dodge\n6 Jump", True),
    ("Amanda", "2 Jump\n2 Left Side Step\n2 Right Side Step\n6 Back Away\n6 Distract\n6 Police: Counter", True),
    ("Amanda", "3 Jump\n2 Left Side Step\n2 Right Side Step", False, "deck-construction: titled Counter"),
    ("", "1 Master: Sword Master", False, "deck-construction: no Master card"),
    ("Generic Immortal 5 4 5 4 4", "1 Master: Sword Master\n1 Darius", False, "deck-construction: no Master card"),
    ("", "1 Power Blow (Connor)\n1 Power Blow (Duncan)\n1 Back Away (Connor)", True),
    ("Generic Immortal 5 4 5 4 4", "1 Jump (Amanda)\n1 Jump", True),
    ("", "2 Power Blow (Connor)", False, "reserved-and-signature: Remove 1 Power Blow (Connor MacLeod)"),
    ("", "2 Power Blow (Connor)\n1 Darius", True),
    ("", "2 Jump", None, "reserved-and-signature: Say whose each Jump is"),
    ("", "3 Jump", False, "reserved-and-signature: one copy of each"),
    ("", "1 Berserk", False, "reserved-and-signature: Signature"),
    ("", "1 Acrobat", None, "reserved-and-signature: Reserved or Signature"),
    ("Luther", "1 Holy Ground: Avoid Attacks", None, "deck-construction: mean Holy Ground: Escape or Holy Ground: F"),
    ("Luther", "1 Watcher (heals)", None, "deck-construction: mean Watcher: Treatment, "),
    ("Luther", "1 Police - stops damage", None, "deck-construction: mean Police: Counter or Police: Remove"),
    ("Luther", "1 no attacks Pedestrian", None, "deck-construction: mean Pedestrian: Two Turns or"),
]
IMPORTED_CASES = [
    ("Amanda", "1 Heist\n1 Old Friends", True),
    ("Amanda", "6 Back Away\n6 Back Away (Season Nine)", True),
    ("Duncan", "1 Old Friends\n1 War Cry", True),
    ("Luther", "1 Old Friends", False, "dual-subtitled-cards: Amanda and Duncan MacLeod"),
    ("Richie", "1 Old Friends\n1 Steal", True),
    ("Richie", "1 Heist\n1 Darius", False, "reserved-and-signature: Signature"),
    ("Richie", "1 War Cry", False, "reserved-and-signature: members of Clan MacLeod"),
    ("Amanda", "1 Riposte", False, "weapons-and-hand-icons: Rapier"),
    ("Amanda", "1 Riposte\n1 Rapier", True),
    ("Amanda", "1 Watcher: Tail", False, "generic-cards: Add the Watcher Pre-Game"),
    ("Amanda", "1 Watcher: Tail\n1 Watcher: Oath", True),
    ("Amanda", "1 Watcher: Oath (Season Nine)\n1 Hunter: Oath", False, "pre-game-cards: Keep only one"),
    ("Amanda", "1 Quickening", False, "pre-game-cards: own Quickening"),
    ("Luther", "1 Quickening", True),
    ("Amanda", "2 Rapier", False, "pre-game-cards: only once"),
    ("Amanda", "".join(f"1 Relic {x}\n" for x in "ABCDE") + "1 Crystal: Red", True),
    ("Amanda", "".join(f"1 Relic {x}\n" for x in "ABCDEF"), False, "pre-game-cards: 7 Pre-Game cards"),
    ("Amanda", "2 Feint/Gypsy\n5 Gypsy", False, "deck-construction: 7 cards are titled Gypsy"),
    ("Amanda", f"3 Flourish\n{DARIUS}", True),
    ("Amanda", f"4 Flourish\n{DARIUS}", False, "increasing-restriction-numbers: only once, here by 1. Remove 1."),
    ("Amanda", f"3 Flourish\n3 Gambit\n{DARIUS}", False, "increasing-restriction-numbers: used up"),
    ("Amanda", f"2 Heist\n{DARIUS}", False, "increasing-restriction-numbers: Signature"),
    ("Amanda", f"2 Keepsake\n{DARIUS}", False, "increasing-restriction-numbers: bars other copies"),
    (
        "Amanda",
        f"7 Sixth Sense\n{DARIUS}",
        False,
        "deck-construction: 6",
        "increasing-restriction-numbers: more than 6",
    ),
    ("Amanda", f"3 Luck\n3 Darius\n{DARIUS}", False, "increasing-restriction-numbers: another Persona"),
    ("Amanda", "3 Flourish\n1 Old Tutor", None, "increasing-restriction-numbers: Old Tutor may allow it"),
]


def assert_report(report, legal, *expected):
    assert (report.legal, len(report.faults)) == (legal, len(expected)), report.faults
    for fault, wanted in zip(report.faults, expected, strict=True):
        rule, words = wanted.split(": ", 1)
        assert fault.rule == rule and words in fault.message, fault


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} {case[1]}")
def test_classic(case):
    assert_report(check(f"Persona: {case[0]}\n{SIXTY}{case[1]}" if case[0] else SIXTY + case[1]), *case[2:])


@pytest.mark.parametrize("case", IMPORTED_CASES, ids=lambda case: f"{case[0]} {case[1]}")
def test_imported_cards(case):
    assert_report(check(f"Persona: {case[0]}\n{SIXTY}{case[1]}", catalog=CATALOG), *case[2:])


def test_fifty_cards_leave_out_the_persona():
    deck = f"Persona: Amanda\n{basics(3)}"
    assert_report(check(deck + "4 Jump"), False, "deck-construction: has 49 cards and needs 50. Add 1.")
    assert_report(check(deck + "5 Jump"), True)
    assert_report(check(deck + "1 Travel Light", catalog=CATALOG), None, "deck-construction: Travel Light may allow")


@pytest.mark.parametrize("title", BASICS)
def test_each_basic_is_needed(title):
    assert_report(check(SIXTY.replace(f"4 {title}\n", "")), False, f"deck-construction: Add 1 {title}.")


def test_a_misspelt_basic_leaves_it_open_and_a_crystal_stands_in_for_one():
    assert_report(check(SIXTY.replace("Thrust", "Thurst")), None, "deck-construction: Did you mean Thrust?")
    assert_report(check(SIXTY.replace("4 Thrust", "1 Crystal: Red"), catalog=CATALOG), True)


def test_every_fault_comes_at_once_and_the_certain_ones_first():
    report = check("Persona: Connor\n1 Feynt\n7 Thrust\n4 Street Punk\n1 Luck\n6 Left Guard\n1 Right Guard", "master")
    rules = ["deck-construction"] * 5 + ["reserved-and-signature", "master-attribute-points", "deck-construction"]
    assert [fault.rule for fault in report.faults] == rules
    assert [fault.certain for fault in report.faults] == [True] * 7 + [False]


def test_type_two_takes_the_basics_and_head_shot_but_no_other_series_edition_card():
    assert_report(check(f"Persona: Amanda\n{SIXTY}2 Head Shot", "type2"), True)
    assert_report(check(f"Persona: Amanda\n{SIXTY}2 Back Away", "type2"), False, "deck-construction: classic or master")
    assert_report(check(f"Persona: Amanda\n{SIXTY}2 Back Away", "type2", CATALOG), True)
    assert check(f"Persona: Amanda\n{SIXTY}2 TS-078", "type2", CATALOG).legal is False


def test_gems_are_three_times_the_personas_rating():
    unknown = "attribute-gems: are unknown"
    assert_report(check(f"Persona: Kalas\n{SIXTY}1 Flourish", "type2", CATALOG), None, unknown)
    over = "attribute-gems: 4 Agility gems of 3. Save 1: remove 1 Flourish"
    assert_report(check(f"Persona: Kalas\n{SIXTY}2 Flourish", "type2", CATALOG), False, over, unknown)


def test_richie_has_twelve_agility_points_and_four_back_aways_leave_eight():
    points = check(f"Persona: Richie Ryan\n{basics(1)}4 Back Away", "master").points
    assert points == {
        "strength": (0, 21), "toughness": (0, 6), "agility": (4, 12), "intelligence": (0, 15), "spirit": (0, 12)
    }  # fmt: skip


@pytest.mark.parametrize(
    ("persona", "line", "attribute", "points"),
    [
        ("Duncan", "2 Battle Rage", "strength", Points(2, 15)),
        ("Nefertiri", "2 Battle Rage", "strength", Points(4, 24)),
        ("Annie Devlin", "3 Combination", "agility", Points(3, 24)),
        ("Amanda", "2 Thrust", "spirit", Points(2, 18)),
        ("Amanda", "1 Watcher: Counter", "intelligence", Points(1, 12)),
        ("Generic Immortal 1 3 9 8 1", "1 Head Shot", "strength", Points(1, 3)),
    ],
)
def test_costs_depend_on_the_persona_and_the_card(persona, line, attribute, points):
    assert check(f"Persona: {persona}\n{basics(1)}{line}", "master").points[attribute] == points


@pytest.mark.parametrize(
    ("text", "certain", "rule", "words"),
    [
        ("Persona: Amanda\n4 Seduce\n5 Gypsy\n4 Carl", True, "master-attribute-points", "21 Spirit points of 18"),
        ("Persona: Amanda\n4 Seduce\n5 Gypsy\n4 Carl", True, "master-attribute-points", "remove 1 Seduce,"),
        ("Persona: Amanda\n1 Middle Right Attack", False, "master-attribute-points", "unknown. Remove 1"),
        ("Persona: Generic Immortal 5 5 5 5 5", True, "master-attributes", "take away 3"),
        ("Persona: Generic Immortal 10 3 3 3 3", True, "master-attributes", "Strength is 10"),
        ("Persona: Generic Immortal", True, "master-attributes", "needs attributes"),
        ("", True, "master-attributes", "Name a Persona"),
    ],
)
def test_master_format_faults(text, certain, rule, words):
    _too_small, fault = check(f"{text}\n{basics(1)}", "master").faults
    assert (fault.certain, fault.rule) == (certain, rule) and words in fault.message


def test_a_shared_title_is_checked_and_asked_about():
    assert "Say which: Police: Remove or Police: Counter" in check(f"{SIXTY}2 Police").notes[0]


def test_a_card_that_may_be_the_personas_own_is_not_charged_at_anothers_cost():
    deck = f"Persona: Methos\n{basics(1)}"
    assert check(deck + "2 Back Away", "master").points == check(deck, "master").points
    assert check(deck + "2 Back Away (Amanda)", "master").points != check(deck, "master").points


def test_errata_reach_imported_first_edition_cards(tmp_path):
    rows = "Name,Set,Type\nUpper Guard,WC,Block\nHoly Ground,WC,Event\n"
    save_list(tmp_path, "mine", read_card_list(rows.encode(), "Mine").cards)
    deck = f"Persona: Luther\n{SIXTY}4 Upper Guard\n3 Left Guard\n3 Holy Ground (The Watcher Chronicles)"
    assert_report(
        check(deck, catalog=load_catalog(tmp_path)), False, "deck-construction: page 38", "deck-construction: page 39"
    )


def test_type_ones_deck_rules_do_not_reach_type_two():
    assert_report(check(f"{SIXTY}1 Old Friends", "type2", CATALOG), False, "dual-subtitled-cards: names no Persona")
