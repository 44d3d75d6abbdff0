from pathlib import Path

import pytest

from bot.service.learning import whatif
from tests.support.duels import check_duel

pytestmark = pytest.mark.features("whatif", "rules")


async def ask(user, position, **options):
    return await user.submit(await user.slash("whatif", **options), {"Position": position})


async def test_the_example_in_the_empty_form_is_told_step_by_step(sim):
    alice = sim.user("alice")
    form = await alice.slash("whatif")
    assert "A hand: Upper Left Attack" in str(form.modal)
    answer = await alice.submit(form, {"Position": whatif.EXAMPLE})
    assert answer.private
    for told in ("would deal 4: 4 (Power Blow)", "Refused: ", "2 more damage pending (blocked Power Blow)"):
        assert told in answer.text
    assert "B: Ability 13" in answer.text
    assert "*(Pending Attack Damage)*" in answer.text
    assert "becomes pending at once" in (await alice.click(answer, "Pending Attack Damage")).text


def test_the_manual_shows_that_example():
    manual = (Path(__file__).parents[3] / "docs" / "learning.md").read_text(encoding="utf-8")
    shown = manual.partition("```duel\n")[2].partition("\n```")[0]
    assert [line.partition("#")[0].rstrip() for line in shown.split("\n")] == whatif.EXAMPLE.split("\n")
    check_duel(shown)


async def test_a_position_pasted_from_a_phone_gives_the_same_answer(sim):
    alice = sim.user("alice")
    pasted = "```duel\r\n" + whatif.EXAMPLE.replace(": ", ":\u00a0").replace("\n", " \r\n") + "\r\n```"
    assert (await ask(alice, pasted)).embeds == (await ask(alice, whatif.EXAMPLE)).embeds


async def test_every_worked_example_plays_and_fits(sim):
    alice = sim.user("alice")
    assert list((await alice.autocomplete("whatif", "example", "head sh")).values()) == ["head-shot"]
    for entry in whatif.worked_examples():
        answer = await alice.slash("whatif", example=entry.title)
        assert answer.embeds[0]["title"].startswith("What if"), answer
        assert "#=>" not in answer.text
    assert "Pick one from the list" in (await alice.slash("whatif", example="nothing")).text


async def test_a_long_answer_pages_across_a_restart_and_a_reader_turns_only_their_own_copy(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    turns = "".join(f"{seat}: exert nothing\n{seat}: end\n" for seat in "AB" * 15)
    first = await ask(alice, f"A endurance: 999 Thrust\nB endurance: 999 Thrust\n{turns}", private=False)
    assert not first.private
    await sim.restart()
    page, read = first, first.text
    while "Next" in page.buttons:
        page = await bob.click(page, "Next")
        assert page.private
        read += page.text
    assert all(f"**{number}. " in read for number in range(1, 61))
    assert "**Result**" in page.text
    assert first.now().text == first.text


@pytest.mark.parametrize(
    ("position", "told"),
    [
        ("A hand: Thrust\nA: attack Thurst", "line 2: No card is called"),
        ("A hand: Thrust", "Give 1 to 60 moves"),
        ("A: take\n" * 61, "Give 1 to 60 moves"),
        ("@everyone **look**", "line 1"),
    ],
)
async def test_a_fault_is_private_and_hands_the_position_back(sim, position, told):
    alice = sim.user("alice")
    answer = await ask(alice, position, private=False)
    assert answer.private
    assert told in answer.text
    assert not answer.pings
    form = await alice.click(answer, "Fix it")
    assert repr(position.strip()) in str(form.modal)
    assert not (await alice.submit(form, {"Position": whatif.EXAMPLE})).private


async def test_it_stops_when_its_time_is_up(sim, monkeypatch):
    monkeypatch.setattr(whatif, "MOST_SECONDS", -1)
    assert "takes too long" in (await ask(sim.user("alice"), whatif.EXAMPLE)).text
