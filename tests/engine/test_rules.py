"""The rules, each as a duel. In duels/, a line that starts with `## ` names the duel below it."""

from pathlib import Path

import pytest

from tests.support.duels import check_duel, titled_duels

DUELS = list(titled_duels(Path(__file__).parent / "duels"))


@pytest.mark.parametrize("duel", [pytest.param(duel, id=title) for title, duel in DUELS])
def test_rule(duel):
    assert "#=>" in duel
    check_duel(duel)


@pytest.mark.parametrize("wrong", ["B.pending=2", "refused defense-phase", "said=misses", "B.holds=Thrust"])
def test_a_wrong_expectation_fails(wrong):
    with pytest.raises(AssertionError):
        check_duel(f"A hand: Thrust\nA: attack Thrust\nA: end\nB: take #=> {wrong}")
