"""Trying a card in a scratch position."""

import pytest

from bot.service.teaching.trial import try_card
from tests.support.teaching import blank


def by_its_text(trial):
    return " ".join(line.text for line in trial.lines if line.by_its_text)


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("e", {"effects": ("me heal 2",), "needs": ("behind",)}, "due to gain 2"),
        ("e", {"effects": ("me rearm",), "needs": ("disarmed",)}, "weapon"),
        ("e", {"effects": ("me avoid 1",), "needs": ("pending ranged",)}, "Player avoids Sample"),
        ("e", {"effects": ("me draw 1",), "needs": ('has "Old Map"', 'facing "Amanda"')}, "draws 1"),
        ("e", {"effects": ("opponent remove 1 ally",)}, "Sample Ally"),
        ("e", {"effects": ("opponent burn 2 if prone",)}, "Burns 2"),
        ("e", {"effects": ("this head-shot",), "traits": ("with-attack",)}, "takes Opponent's head"),
        ("u", {"effects": ("on spend opponent counter 1 event",)}, "Sample Event"),
        ("u", {"effects": ("while opponent restrict block",)}, "would be refused “Defend with Sample Block”"),
        ("b", {"effects": ("on defend me draw 1",), "grid": "LL"}, "draws 1"),
        ("a", {"effects": ("on hit opponent burn 1",), "grid": "UL", "for_weapon": "Mace"}, "Burns 1"),
        ("a", {"effects": ("on hit me draw 1",), "grid": "UL"}, "Player draws 1"),
        ("i", {"effects": ("opponent lose 1",)}, "loses 1"),
        ("P", {"effects": ("while me allow just-blocked",)}, "may now choose"),
        ("W", {"effects": ("on use me draw 1",)}, "draws 1"),
    ],
)
def test_the_position_suits_the_card(kind, fields, shown):
    trial = try_card(blank(kind, **fields))
    assert shown in by_its_text(trial) and not trial.remark


def test_a_card_that_cannot_be_played_says_why():
    trial = try_card(blank("e", needs=("ahead", "behind")))
    assert not trial.lines and "only if they have the higher Ability" in trial.remark


def test_an_effect_that_does_nothing_is_not_shown_as_working():
    trial = try_card(blank("e", effects=("on hit me draw 1",)))
    assert by_its_text(trial) == "" and "changed nothing" in trial.remark
