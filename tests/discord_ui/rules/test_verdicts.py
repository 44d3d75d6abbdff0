"""Verdicts in Discord, and their controls."""

import pytest

pytestmark = pytest.mark.features("rules", "house_rulings", "cards", "whatif")

BLOW = "I power blow Thrust and he blocks, how much does he take?"


def title(answer):
    return answer.embeds[0]["title"]


async def test_the_figure_leads_then_the_sum_and_the_rule(sim):
    answer = await sim.user("alice").slash("rule", query=BLOW)
    assert title(answer) == "Your opponent takes 2 damage"
    places = [answer.text.index(words) for words in ("2 (blocked Power Blow)", "I read this as…", "Rule: Power Blocks")]
    assert places == sorted(places)
    assert {"Change", "Step through", "Power Blocks", "Not what I asked"} <= set(answer.buttons)


async def test_a_block_is_shown_with_both_grids(sim):
    answer = await sim.user("alice").slash("rule", query="Can Upper Left Block stop a middle center attack?")
    assert title(answer) == "Yes"
    assert "⬜⬜⬜\n⬜🟥⬜\n⬜⬜⬜" in answer.text and "🟦🟦⬜\n🟦🟦⬜\n⬜⬜⬜" in answer.text


async def test_change_is_filled_in_and_works_the_question_out_again(sim):
    alice = sim.user("alice")
    public = await alice.slash("rule", query=BLOW)
    form = await alice.click(public, "Change")
    menus = {part["label"]: part["component"]["options"] for part in form.modal["components"]}
    assert [one["label"] for one in menus["Your attack"] if one["default"]] == ["Thrust"]
    yes = next(one["value"] for one in menus["Your opponent: Exert for a Power Block"] if one["label"] == "Yes")
    changed = await alice.submit(form, {"Your opponent: Exert for a Power Block": [yes]})
    assert changed.private and title(changed) == "Your opponent takes 0 damage"
    assert "as a Power Block" in changed.text and "Power Block" in (await alice.click(changed, "Step through")).text


async def test_a_missing_fact_is_a_row_of_buttons_that_outlive_a_restart(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="I blocked, can I attack middle right?", private=True)
    assert title(answer) == "That depends on your defense" and "No: Upper Right Block, Lower Right Block" in answer.text
    await sim.restart()
    assert title(await alice.click(answer, "Upper Right Block")) == "No"


async def test_a_missing_figure_is_a_menu(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="I have 9 cards in hand, how many can I draw?", private=True)
    assert title(await alice.select(answer, "12")) == "Up to 3 cards"


async def test_step_through_ends_on_the_refused_move(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="I blocked with lower right block, can I thrust?")
    steps = await alice.click(answer, "Step through")
    assert steps.private and title(steps).startswith("What if") and "Your last block covers" in steps.text


async def test_a_forged_change_is_passed_over(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query=BLOW)
    assert title(await alice.forge(answer, "rule:fact:classic:c0.99,z9.1,")) == "Your opponent takes 2 damage"


async def test_a_named_card_comes_before_the_general_rule(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="why would connor care about hidden attacks")
    assert title(answer) == "Connor MacLeod" and answer.embeds[0]["description"].startswith("**Connor MacLeod")
    assert title(await alice.click(answer, "Card: Connor MacLeod")).startswith("Connor MacLeod")


async def test_a_card_that_only_a_rulebook_has_shows_its_erratum_and_page(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="is there an erratum for mongol horde?")
    assert "Type Two erratum, page 36" in answer.text
    assert "Mongol Horde" in title(await alice.click(answer, "Card: Mongol Horde"))


async def test_a_word_that_is_not_known_is_named_as_text(sim):
    answer = await sim.user("alice").slash("rule", query="can __Whirling__ Mist stop a thrust")
    assert "No verdict" in answer.text and "I do not know “Whirling Mist”" in answer.text


async def test_a_house_ruling_on_the_deciding_rule_stands_under_the_verdict(sim):
    judge = await sim.judge("Joan")
    await judge.slash("ruling add", title="Blocked Power Blows", text="In our league a blocked Power Blow does 1.")
    answer = await judge.slash("rule", query=BLOW)
    assert "In our league" in answer.text and not title(answer).endswith("takes 2 damage")
