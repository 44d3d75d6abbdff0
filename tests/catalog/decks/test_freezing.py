import pytest

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.errors import UserError
from bot.render.deck import readiness
from tests.support.decks import basics, check, read


def frozen(text, format="classic"):
    return freeze(read(basics(4) + text).deck, format, shipped_catalog())


def test_each_copy_is_a_card_and_the_persona_starts_in_play():
    deck = frozen("Persona: Richie\n2 Dodge\n1 Dodge (Luther)")
    names = [card.name for card in deck.cards]
    assert (len(names), names.count("Dodge"), names.count("Dodge [Luther]")) == (63, 2, 1)
    assert [card.name for card in deck.pregame] == [deck.persona] == ["Richie Ryan"]


def test_type_two_gets_no_first_edition_power():
    assert frozen("Persona: Amanda", "type2").pregame == ()


def test_an_unknown_limit_does_not_stop_a_duel():
    assert len(frozen("Persona: Slan\n1 Master").cards) == 61


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 Thrust", "Remove 1"),
        ("1 Holy Ground", "Say which"),
        ("1 Feynt", "Did you mean"),
        ("Persona: Duncun", "Did you mean Duncan"),
    ],
)
def test_a_fault_or_an_unclear_name_does(text, words):
    with pytest.raises(UserError, match=words):
        frozen(text)


def test_a_card_known_only_by_its_cost_waits_to_be_declared():
    rage = next(card for card in frozen("Persona: Kern\n2 Rage").cards if card.name == "Rage")
    assert (rage.kind, rage.automation) == ("unknown", "manual")


@pytest.mark.parametrize(
    ("text", "shown", "accepted"),
    [
        ("", "legal", True),
        ("Persona: Slan\n1 Master", "not certain, 1 open question, but it can be played", True),
        ("2 Holy Ground\n2 Watcher", "not ready, 2 questions to answer before a duel", False),
        ("Persona: Methos\n1 Dodge", "not certain, 1 open question, but it can be played", True),
        ("3 Thrust", "not legal, 1 fault", False),
    ],
)
def test_what_is_shown_agrees_with_what_a_duel_accepts(text, shown, accepted):
    assert readiness(check(basics(4) + text)) == f"Classic: {shown}"
    if accepted:
        assert frozen(text).cards
    else:
        with pytest.raises(UserError, match=r"Answer here\.$"):
            freeze(read(basics(4) + text).deck, "classic", shipped_catalog(), "Answer here.")
