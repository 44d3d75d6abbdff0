import pytest

from bot.judge.entries import load_rulebook
from bot.service.learning import tutorial
from bot.service.learning.lessons import SCRIPTS
from bot.service.servers import change_settings

pytestmark = pytest.mark.features("tutorial", "rules", "practice", "match")


async def take_lessons(user, scene, lessons, text_only):
    """Taps every move of every lesson. Returns the last scene, and the refusals by lesson."""
    refusals = {}
    for number, lesson in enumerate(lessons, 1):
        assert scene.private
        assert f"{number} of {len(lessons)}: {lesson.title}" in scene.text
        assert bool(scene.files) != text_only
        answers = [await user.click(scene, label) for label in lesson.moves]
        (scene,) = (answer for answer in answers if "Not that one" not in answer.text)
        refusals.update((lesson.title, answer) for answer in answers if answer is not scene)
    assert all("Why?" in refusal.buttons for refusal in refusals.values())
    return scene, refusals


@pytest.mark.parametrize("text_only", [False, True])
async def test_the_whole_tutorial_with_every_wrong_tap(sim, text_only):
    await change_settings(sim.database, sim.server.id, text_only=text_only)
    alice = sim.user("alice")
    scene, refusals = await take_lessons(alice, await alice.slash("tutorial"), SCRIPTS[0].lessons, text_only)
    assert "alice takes The Tutor's head" in scene.text and "Practice now" in scene.buttons
    assert "Primary Attack" in refusals["Just blocked"].text
    scene = await alice.click(scene, "Next: dodges and Guards")
    scene, refusals = await take_lessons(alice, scene, SCRIPTS[1].lessons, text_only)
    assert "Your Guard covers" in refusals["Behind a Guard"].text
    assert "Drop your Guard" in refusals["Dropping a Guard"].text
    assert "only Exert for a defense or take the hit" in refusals["A wrong guess"].text
    assert "You win" in scene.text and scene.buttons == ["Practice now"]
    panel = await alice.click(scene, "Practice now")
    (match,) = await sim.bot.app.matches.open_matches(alice.id)
    assert panel.private and match.private and "A practice duel" in panel.text
    assert not sim.messages(sim.channel)


@pytest.mark.parametrize("duel", range(len(SCRIPTS)))
def test_the_learner_wins_each_duel_by_the_rules(duel):
    assert tutorial.scene(duel, len(SCRIPTS[duel].lessons)).view.outcome.winner == "A"


async def test_practice_now_begins_one_duel_however_often_it_is_tapped(sim):
    alice = sim.user("alice").dm
    end = await alice.forge(await alice.slash("tutorial"), "tutorial:99:0:9")
    await sim.restart()
    await alice.double_click(end, "Practice now")
    assert "goes on" in (await alice.click(end, "Practice now")).text
    assert len(await sim.bot.app.matches.open_matches(alice.id)) == 1


async def test_the_first_duel_can_be_skipped(sim):
    alice = sim.user("alice")
    scene = await alice.click(await alice.slash("tutorial"), "Skip to dodges and Guards")
    await sim.restart()
    assert "Lower Left Attack is dodged" in (await alice.click(scene, "Left Side Step")).text


@pytest.mark.parametrize(
    ("released", "shown"),
    [
        ("tutorial:2:0", "Upper Center Block does not cover"),
        ("tutorial:2:1", "4 of 10: Just blocked"),
        ("tutorial:9:1", "takes The Tutor's head"),
    ],
)
async def test_a_released_button_keeps_its_meaning(sim, released, shown):
    alice = sim.user("alice")
    assert shown in (await alice.forge(await alice.slash("tutorial"), released)).text


async def test_it_goes_on_after_a_restart_and_in_direct_messages(sim):
    alice = sim.user("alice").dm
    scene = await alice.slash("tutorial")
    await sim.restart()
    scene = await alice.click(scene, "Upper Left Attack")
    assert "2 of" in scene.text
    assert (await alice.click(scene, "The full rule")).embeds[0]["title"] == load_rulebook().get("turn-sequence").title
    assert "You win" in (await alice.forge(scene, "tutorial:99:9")).text


@pytest.mark.parametrize("lessons", [script.lessons for script in SCRIPTS])
def test_it_cites_real_entries_and_reads_in_minutes(lessons):
    assert all(load_rulebook().get(lesson.rule) for lesson in lessons)
    assert sum(len(lesson.text.split()) for lesson in lessons) < 400
