"""Real Type 2 decks: what a title means, unknown cards, weapons and gems."""

import pytest
from msgspec.structs import replace

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.contents import look_up, usual_format
from bot.catalog.decks.files.writing import FILE_TYPES, write_deck
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.rules.check import check_deck
from bot.engine import Rules
from bot.errors import UserError
from tests.catalog.decks.test_check import assert_report
from tests.support.decks import basics, catalog_with, check, later, read
from tests.support.invariants import random_duel

SHIPPED = shipped_catalog()
SIXTY = basics(4)
REAL = f"""Persona: Duncan MacLeod
Pre-Game:
1 Katana
1 Watcher
Deck:
{basics(2)}3 Back Away
2 Jump
2 Master's Attack
2 Combination
2 Kick
2 Two-Handed Stance
2 Holy Ground
2 Watcher
3 Flurry of Steel
"""


def taught(title, kind="event", **fields):
    return replace(later(title, kind, **fields), origin="library")


LIBRARY = SHIPPED.with_cards(
    [
        taught("Claymore", "pre-game", weapon="primary", hands=2),
        taught("Dirk", "pre-game", weapon="off-hand", hands=1),
        taught("Rapier", "pre-game", weapon="primary", hands=1, gems=("agility",)),
        taught("Mara", "persona", owners=("Mara",), gems=("master", "agility", "reason")),
        taught("Flourish", gems=("agility", "agility")),
        taught("Feint", owners=("Duncan MacLeod",)),
    ]
)


def meant(name, persona="", *weapons, type_two=True):
    return [card.id for card in SHIPPED.versions(name, persona, type_two=type_two, weapons=weapons)]


def test_a_bare_title_is_the_plain_basic_then_ones_own_the_generic_anyones_and_the_series_editions():
    assert meant("Middle Left Attack", "", "Broad-Bladed Spear") == ["TS-004"]
    assert meant("Upper Center Attack") == ["TS-002"]
    assert meant("Extra Shot", "Mako") == ["HS2-104"]
    assert meant("Slash", "Amanda", "Mongolian Broadsword") == ["HS3-245", "HS3-246"]
    assert meant("Holy Ground", "Amanda") == ["HSFV-096"]
    assert meant("Trip", "Duncan MacLeod") == ["HTG-165"]
    assert len(meant("Extra Shot", "Luther")) == 3
    assert meant("Feint") == ["TS-032"]


def test_no_name_of_a_first_edition_card_means_another_outside_type_two():
    early = [card for card in SHIPPED if card.set != "2nd Edition"]
    before = type(SHIPPED)(early, [persona for persona in SHIPPED.personas if not persona.later])
    shared = {name for tier in before.names for name in tier if SHIPPED.named(name) != before.named(name)}
    assert {"berserk", "watcher", "slash", "vengeance"} <= shared
    for name in shared:
        for persona in before.personas:
            assert SHIPPED.versions(name, persona.name) == before.versions(name, persona.name)
            deck = read(f"Persona: {persona.name}\n1 {name}", before).deck
            old, new = look_up(deck, before), look_up(deck, SHIPPED)
            assert (new.known, new.persona_card) == (old.known, old.persona_card)


def test_a_library_card_takes_no_classic_cards_place_and_a_hosts_list_outranks_the_rulebook():
    deck = read("Persona: Duncan\n1 Feint").deck
    assert [look_up(deck, LIBRARY, one).known[0].card.origin for one in ("classic", "type2")] == ["shipped", "library"]
    assert (
        look_up(read("1 Guillotine").deck, catalog_with(later("Guillotine")), "type2").known[0].card.origin
        == "imported"
    )


def test_a_real_deck_cannot_be_told_legal_and_names_what_to_teach():
    deck = read(REAL).deck
    report = check_deck(deck, "type2", SHIPPED)
    assert (report.legal, report.cards, report.obstacles, usual_format(deck, SHIPPED)) == (None, 50, [], "type2")
    unknown = ["Back Away", "Combination", "Flurry of Steel", "Jump", "Master's Attack", "Katana", "Watcher: Pre-Game"]
    assert list(look_up(deck, SHIPPED, "type2").untaught) == ["Duncan MacLeod", *unknown, "Kick"]


@pytest.mark.parametrize("file_type", FILE_TYPES)
def test_a_real_deck_means_the_same_after_an_export(file_type):
    deck = read(REAL).deck
    assert read(write_deck(deck, "Mine", file_type, SHIPPED)).deck == deck


@pytest.mark.parametrize("table", [False, True])
def test_unknown_cards_an_unknown_persona_and_unknown_pre_game_cards_play(table):
    text = f"Persona: Zed\nPre-Game:\n1 Katana\n1 Watcher\nDeck:\n{basics(3)}2 Watcher\n2 Unknown card\n1 Zed\n"
    deck = freeze(read(text).deck, "type2", SHIPPED)
    assert (deck.persona, deck.size) == ("Zed", 50)
    in_play = [("Zed", "persona"), ("Katana", "pregame"), ("Watcher [2]", "pregame")]
    assert [(card.name, card.kind) for card in deck.pregame] == in_play
    assert {card.name for card in deck.cards if card.kind == "unknown"} == {"Unknown card [2]", "Zed [2]"}
    assert random_duel(Rules("type2", table=table), (deck, freeze(read(REAL).deck, "type2", SHIPPED)), "1")[0].outcome


@pytest.mark.parametrize(
    ("text", "format", "words"),
    [
        (f"{SIXTY}1 Blood Egale", "type2", "Did you mean Blood Eagle"),
        (SIXTY + "".join(f"1 Art {n}\n" for n in range(30)) + "1 Guilotine", "type2", "Did you mean Guillotine"),
        (SIXTY.replace("4 Thrust", "4 Thrust Home"), "type2", "Add 1 Thrust"),
        (f"{basics(1)}Pre-Game:\n1 Lucky Coin", "type2", "teach Lucky Coin with its text"),
        (f"Persona: Zed\n{SIXTY}9 Head Shot", "type2", "teach Zed with its text"),
        (f"{SIXTY}4 Lunge: High\n4 Lunge: Low", "type2", "8 are too many"),
        (f"{SIXTY}Pre-Game:\n2 Lucky Coin", "type2", "only once"),
        (f"Persona: Amanda\n{SIXTY}1 Lunge\n1 Blood Eagle", "type2", "Reserved for Kanwulf"),
        (f"Persona: Zed\n{SIXTY}1 Guardian", "type2", "Signature card of Kenny Ross"),
        (f"Persona: Zed\n{SIXTY}", "master", "attributes of Zed are unknown"),
    ],
)
def test_what_is_known_still_stops_a_deck_with_unknown_cards(text, format, words):
    with pytest.raises(UserError, match=words):
        freeze(read(text).deck, format, SHIPPED)


def test_a_persona_that_is_taught_after_the_import_becomes_the_decks():
    deck = freeze(read(f"{SIXTY}Pre-Game:\n1 Mara\n1 Dirk").deck, "type2", LIBRARY)
    assert (deck.persona, [card.name for card in deck.pregame]) == ("Mara", ["Mara", "Dirk"])


def test_katana_is_the_persona_only_where_the_list_has_no_other():
    assert read(f"Katana\n{SIXTY}").deck.persona == read(f"Persona: Katana\n{SIXTY}").deck.persona == "General Katana"
    deck = read(f"1 Katana\n1 Amanda\n{SIXTY}").deck
    assert (deck.persona, [entry.name for entry in deck.entries if entry.pre_game]) == ("Amanda", ["Katana"])


WEAPON = "weapons-and-hand-icons: "
UNKNOWN = "deck-construction: not a known card"
GEMS = "attribute-gems: are unknown"
CASES = [
    ("Amanda", "2 Quick Slash", False, f"{WEAPON}needs the Single Handed Broadsword"),
    ("Amanda", "2 Quick Slash\n1 Single Handed Broadsword", None, UNKNOWN),
    ("Amanda", "2 Quick Slash\n1 Katana", False, f"{WEAPON}Single Handed", UNKNOWN),
    ("Amanda", "2 Quick Slash\n2 Weapons Expert", None, UNKNOWN, f"{WEAPON}Weapons Expert may allow"),
    ("Zed", "1 Two-Handed Stance", False, f"{WEAPON}needs the Katana", "pre-game-cards: Zed"),
    ("Martin Hyde", "2 Conqueror's Hilt", False, f"{WEAPON}needs the English Longsword"),
    ("Martin Hyde", "2 Conqueror's Hilt\n1 English Longsword", True),
    ("Amanda", "1 English Longsword\n2 Counter: Duck", False, f"{WEAPON}may hold no Counter", UNKNOWN),
    ("Amanda", "1 English Longsword\n1 Claymore", False, f"{WEAPON}one Primary"),
    ("Amanda", "1 Claymore\n1 Dirk", False, f"{WEAPON}3 Hand Icons"),
    ("Kanwulf", "1 English Longsword\n1 Hand Axe\n4 Blood Eagle", True),
    ("Amanda", "1 Hand Axe", False, "reserved-and-signature: Kanwulf"),
    ("Amanda", "1 Blood Eagle\n1 Teacher of Many", None, UNKNOWN, "reserved-and-signature: Teacher of Many may"),
    ("Amanda", "2 Watcher", False, "generic-cards: Add the Watcher Pre-Game"),
    ("Amanda", "4 Holy Ground", False, "deck-construction: Restriction Number is 3"),
    ("Amanda", "1 Upper Center Attack: Promo\n2 Extra Weapon", True),
    ("Ramirez", "12 Slash", None, "deck-construction: may be a card of Ramirez"),
    ("Mara", "1 Flourish", None, GEMS),
    ("Mara", "2 Flourish", False, "attribute-gems: 4 Agility gems of 3", GEMS),
    ("Mara", "3 Flourish\n1 Rapier", None, GEMS),
    ("Brian Cullen", "6 Flourish", None, GEMS),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} {case[1]}")
def test_weapons_gems_and_deck_text(case):
    assert_report(check(f"Persona: {case[0]}\n{SIXTY}{case[1]}", "type2", LIBRARY), *case[2:])


def test_brian_cullens_figures_are_totals_already():
    catalog = SHIPPED.with_cards([taught("Charm", gems=("empathy",) * 2)])
    report = check(f"Persona: Brian Cullen\n{SIXTY}5 Charm", "type2", catalog)
    assert_report(report, False, "attribute-gems: 10 Empathy gems of 9", GEMS)


def test_a_card_that_needs_a_hand_is_noted_where_the_weapons_take_both():
    assert "Pistol can be played only" in " ".join(check(f"{SIXTY}1 Claymore\n1 Pistol", "type2", LIBRARY).notes)


def test_a_bugged_card_is_for_type_two_only():
    deck = f"{SIXTY}1 Waiting to Strike\n1 Dr. Paul Wilder\n1 Labyrinth"
    assert_report(check(deck, "type2"), True)
    assert_report(check(deck), False, "deck-construction: Remove Dr. Paul Wilder and Waiting to Strike,")
