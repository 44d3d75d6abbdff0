import pytest

from bot.catalog.imports.card_list import read_card_list
from bot.catalog.imports.stored import remove_list, save_list
from bot.judge.entries import load_rulebook

pytestmark = pytest.mark.features("cards", "rules")


def add_cards(sim, text):
    save_list(sim.settings.data, "mine", read_card_list(text.encode(), "Mine").cards)


async def test_a_card_is_private_and_shows_its_grid_cost_and_rulings(sim):
    shown = await sim.user("alice").slash("card", name="duncan’s jump")
    assert shown.private
    for text in ("Jump (Duncan MacLeod)", "⬜⬜⬜\n🟩🟩🟩\n🟩🟩🟩", "2 Agility"):
        assert text in shown.text
    assert "Dodges" in shown.buttons


async def test_a_ruling_opens_from_its_card(sim):
    alice = sim.user("alice")
    guards = load_rulebook().get("guards")
    ruling = await alice.click(await alice.slash("card", name="left guard"), guards.title)
    assert ruling.private
    assert guards.ruling[:40] in ruling.text


async def test_another_version_is_picked_from_a_menu_even_after_a_restart(sim):
    alice = sim.user("alice")
    shown = await alice.slash("card", name="battle rage")
    await sim.restart()
    await alice.select(shown, "Battle Rage (Richie Ryan)")
    assert "2 Strength" in shown.now().text


async def test_a_shared_card_stays_as_it_is_when_someone_picks_another(sim):
    shown = await sim.user("alice").slash("card", name="police", private=False)
    other = await sim.user("bob").select(shown, "Police: Counter")
    assert (shown.private, other.private) == (False, True)
    assert "TS-051" in shown.now().text
    assert "TS-052" in other.text


async def test_autocomplete_tells_namesakes_apart(sim):
    alice = sim.user("alice")
    choices = await alice.autocomplete("card", "name", "sedu")
    assert "TS-134" in (await alice.slash("card", name=choices["Seduce (Nefertiri)"])).text
    assert len(await alice.autocomplete("card", "name", "")) == 25


async def test_a_miss_is_private_even_when_shared(sim):
    shown = await sim.user("alice").slash("card", name="@everyone lightning bolt", private=False)
    assert shown.private
    assert "Check the spelling" in shown.text


async def test_imported_text_stays_text_and_fits(sim):
    title = "*" * 10 + "L" * 70
    add_cards(sim, f"Name,Set,Type,Text\n{title},{'S' * 80},Event,@everyone [x](https://a.example) {'_' * 1960}END\n")
    alice = sim.user("alice")
    (value,) = (await alice.autocomplete("card", "name", "LLLL")).values()
    shown = await alice.slash("card", name=value, private=False)
    assert "END" in shown.text
    assert "Manual" in shown.text
    assert "@everyone" not in shown.text
    assert "[x](" not in shown.text


async def test_a_menu_for_a_removed_card_says_so(sim):
    add_cards(sim, "Name,Type\nZig (One),Event\nZig (Two),Event\n")
    alice = sim.user("alice")
    shown = await alice.slash("card", name="zig")
    remove_list(sim.settings.data, "mine")
    assert "No card has" in (await alice.select(shown, "Zig: Two (Mine)")).text


async def test_a_persona_shows_attributes_points_and_cards(sim):
    alice = sim.user("alice")
    shown = await alice.slash("persona", name="richie")
    assert "Agility 4: 12 points" in shown.text
    assert "TS-143" in (await alice.select(shown, "Luck (Richie Ryan)")).text
    assert "Limit unknown" in (await alice.slash("persona", name="slan")).text
    assert list(await alice.autocomplete("persona", "name", "kur")) == ["The Kurgan"]


async def test_a_persona_with_hundreds_of_cards_fits(sim):
    add_cards(sim, "Name,Set,Persona\n" + "".join(f"A long title {n},Set {n % 40},Methos\n" for n in range(600)))
    assert "more than fits" in str((await sim.user("alice").slash("persona", name="methos")).embeds)


async def test_a_generic_immortal_is_checked(sim):
    alice = sim.user("alice")
    assert "Strength 9: 27 points" in (await alice.slash("persona", name="9 1 4 4 4")).text
    assert "take away 3" in (await alice.slash("persona", name="5 5 5 5 5")).text


async def test_many_matches_are_paged_even_after_a_restart(sim):
    alice = sim.user("alice")
    shown = await alice.slash("card", name="Series Edition")
    await sim.restart()
    listed = []
    while True:
        listed += [option["value"] for control in shown.now().controls for option in control.get("options", ())]
        if "Next" not in shown.now().buttons:
            break
        await alice.click(shown.now(), "Next")
    assert "TS-001" in shown.now().text and "Previous" in shown.now().buttons
    assert listed[:172] == [f"TS-{number:03}" for number in range(2, 174)]


async def test_a_card_says_what_an_erratum_changed(sim):
    alice = sim.user("alice")
    dodge = (await alice.slash("card", name="back away richie")).text
    assert "page 36" in dodge and "Our reading" in dodge and "Counts as Evade" in dodge
    assert "page 41" in (await alice.slash("persona", name="nefertiri")).text
    assert "Changed by an erratum" not in (await alice.slash("card", name="thrust")).text
