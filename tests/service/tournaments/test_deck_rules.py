import pytest

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.deck_list import DeckEntry
from bot.catalog.decks.starters import find_starter, starters
from bot.engine import Rules
from bot.errors import UserError
from bot.service.decks import Decks
from bot.service.tournaments.bans import read_bans
from bot.service.tournaments.deck_rules import DeckRules, admit, check, read_banned

CLASSIC = Rules("classic")
AMANDA = find_starter("Amanda", "classic").deck


def taught(title, **fields):
    fields = {"id": f"x/{title}", "set": "Extra", "kind": "event", "origin": "library"} | fields
    return CardRecord(title=title, **fields)


def checked(*added, cards=(), deck=AMANDA, rules=CLASSIC, size=None, **settings):
    entries = [DeckEntry(1, one) if isinstance(one, str) else one for one in added]
    return check(deck.plus(entries), DeckRules(rules, **settings), shipped_catalog().with_cards(cards), size)


@pytest.mark.parametrize("starter", starters(), ids=lambda starter: starter.key)
def test_every_starter_may_enter_the_strictest_standard_event(starter):
    assert checked(deck=starter.deck, rules=Rules(starter.format), approved_only=True) == ([], [])


@pytest.mark.parametrize(
    ("typed", "bans"),
    [
        ("", ()),
        ("head shot;HEAD SHOT\n back away, ", ("Head Shot", "Back Away")),
        ("Verona, Italy, Head Shot", ("Verona, Italy", "Head Shot")),
        ("Back Away, Amanda", ("Back Away", "Amanda")),
        ("back away (amanda), richie", ("Back Away (Amanda)", "Richie Ryan")),
        ("police: counter", ("Police: Counter",)),
        ('"Gone, Forever", “Zeal”', ("Gone, Forever", "Zeal")),
    ],
)
def test_a_typed_list_is_read(typed, bans):
    assert read_bans(typed, shipped_catalog().with_cards([taught("Verona, Italy")])) == bans


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Head Shoot", "Did you mean Head Shot"),
        ("Qwzx", 'write "Qwzx"'),
        ("Thrust", "Every deck needs Thrust"),
        ("x" * 200, "too long"),
        ("x" * 3000, "2,000 characters"),
        (",".join(f'"card {n}"' for n in range(51)), "50 cards at most"),
    ],
)
def test_a_bad_list_is_refused(typed, said):
    with pytest.raises(UserError, match=said):
        read_bans(typed, shipped_catalog())


def test_a_ban_finds_each_version_a_persona_and_a_disguised_title():
    assert "banned Back Away" in checked(banned=("Back Away",)).faults[0]
    assert checked(banned=("Back Away (Amanda)",)).faults
    assert not checked(banned=("Back Away (Richie Ryan)",)).faults
    assert "banned Amanda" in checked(banned=("Amanda",)).faults[0]
    for name in ("Great Zeal", "Great Zeal (Promo)", "Great Zeel", "Great Zeal: Two", "Great Zeal HS1-001"):
        assert "banned Great Zeal" in checked(name, banned=("Great Zeal",)).faults[0]
    assert checked(DeckEntry(1, "Great Zeal", pre_game=True), banned=("Great Zeal",)).faults
    assert not checked("Great Zeal of Old", banned=("Great Zeal",)).faults


def test_a_ban_of_one_printing_says_what_can_be_told():
    title = "There Can Be Only One"
    assert "bans There Can Be Only One (HTVG-002)" in checked(f"{title} (HTVG-002)").faults[0]
    assert checked(title, cards=[taught(title, number="HTVG-002")]).faults
    assert checked(title, cards=[taught(title, number="HS1-002")]) == ([], [])
    faults, notes = checked(title)
    assert not faults and "cannot tell" in notes[0]


def test_each_format_has_its_own_rulebooks_bans():
    type_two = {"deck": starters("type2")[0].deck, "rules": Rules("type2")}
    assert "page 61" in checked("Zeist").faults[0]
    assert not checked("Zeist", **type_two).faults
    assert "49" in checked("Golden Turkey", **type_two).faults[0]
    assert checked("The Curse", **type_two).faults
    assert not checked(DeckEntry(1, "The Curse", pre_game=True), **type_two).faults


def test_unknown_cards_and_drafts_are_noted_or_barred():
    for cards in ([], [taught("Great Zeal", traits=("declared",))]):
        faults, notes = checked("Great Zeal", cards=cards)
        assert not faults and "No judge has approved Great Zeal" in notes[0]
        assert "only known and approved" in checked("Great Zeal", cards=cards, approved_only=True).faults[0]
    assert checked("Great Zeal", cards=[taught("Great Zeal")], approved_only=True) == ([], [])


def test_lean_and_mean_takes_either_spelling_and_only_the_least_size():
    spare = [entry for entry in AMANDA.entries if entry.count > 1 for _ in range(entry.count - 1)]
    small = AMANDA.plus(DeckEntry(-1, entry.name) for entry in spare[: AMANDA.size - 44])
    lean = {"deck": small, "variant": "lean-and-mean", "cards": [taught("Lean and Mean")], "approved_only": True}
    six = DeckEntry(2, "Lean & Mean"), DeckEntry(4, "Lean and Mean")
    assert checked(*six, **lean) == ([], [])
    assert "the deck has 5" in checked(DeckEntry(5, "Lean & Mean"), "Thrust", **lean).faults[0]
    assert "Take out 1 of your 51" in checked(*six, "Thrust", **lean).faults[0]
    assert "of your 60" in checked(*six, **lean, rules=Rules("classic", table=True), size=60).faults[0]


def test_at_the_table_the_real_size_counts():
    table = Rules("classic", table=True)
    assert "needs 50" in checked(rules=table, size=20).faults[0]
    assert "cannot see your real cards" in checked(rules=table, size=60).notes[0]


async def test_a_deck_is_admitted_or_refused(database, tmp_path):
    decks = Decks(database, tmp_path, 1)
    assert len((await admit(decks, AMANDA, DeckRules(CLASSIC))).deck.cards) == AMANDA.size
    with pytest.raises(UserError, match="banned Amanda"):
        await admit(decks, AMANDA, DeckRules(CLASSIC, banned=await read_banned(decks, "amanda")))
